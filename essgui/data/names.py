"""What the proteins of a network are called."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from essgui.data.arrays import Texts


@dataclass(frozen=True, eq=False)
class Names:
    """One entry for each protein. `name` falls back on the identifier, so it is never empty.

    `outside` holds the proteins that the files name but that have no interaction, each as
    (identifier, name, *aliases). Knowing them tells a typing error from an unrankable protein, and
    stops a name of theirs from being taken for another protein's.
    """

    name: Texts
    description: Texts
    aliases: tuple[tuple[str, ...], ...]
    outside: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def bare(cls, proteins: Texts) -> Names:
        return cls(proteins, np.full(len(proteins), "", object), ((),) * len(proteins))
