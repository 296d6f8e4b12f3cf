"""The network picture at one step, described for the window and the exporter alike."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.figures.legend import Mark
from essgui.figures.ties import Lines


@dataclass(frozen=True)
class Label:
    """A name beside a protein, or a cluster's term beside its members."""

    text: str
    x: float
    y: float
    reach: float = 0.5  # the radius of what it names
    style: str = "name"  # or "focus" or "cluster"


@dataclass(frozen=True, eq=False)
class Picture:
    """`positions` covers the whole network, with y running down; `proteins` are those drawn.

    `shapes`, `colours` (red, green and blue from 0 to 255, or -1 for the renderer's text colour)
    and `sizes` go with `proteins`. A protein of size 1 is about 0.9 units across. Each entry of
    `lines` is a list and how many of its first interactions are drawn. `focus` is the selected
    or newest protein, or -1, and `supporters` get highlighted lines to it.
    """

    positions: Floats
    proteins: Indices
    shapes: Indices
    colours: Indices
    sizes: Floats
    lines: tuple[tuple[Lines, int], ...]
    focus: int
    supporters: Indices
    selected: Indices
    labels: tuple[Label, ...]
    legend: tuple[Mark, ...]
    caption: str

    @property
    def points(self) -> Floats:
        return self.positions[self.proteins]

    def edges(self) -> tuple[Indices, Indices, Floats]:
        """Both ends and the opacity of every line that is drawn."""
        parts = [(each.u[:n], each.v[:n], each.opacity[:n]) for each, n in self.lines]
        u, v, opacity = (np.concatenate(column) for column in zip(*parts, strict=True))
        return u, v, opacity
