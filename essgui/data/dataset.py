"""A loaded organism: the evidence, the answer key, the names and where they came from."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np

from essgui.data.arrays import Indices, Mask, Texts
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence, Groups
from essgui.data.names import Names
from essgui.data.network import Network
from essgui.data.provenance import Provenance

# Without negatives, a list that covers this share of the network is taken for a whole screen.
COMPLETE_SHARE = 0.05


class Status(IntEnum):
    UNKNOWN = 0
    ESSENTIAL = 1
    NON_ESSENTIAL = 2


@dataclass(frozen=True, eq=False)
class AnswerKey:
    """What is known about essentiality.

    A complete key is a screen of the genome, so unlisted proteins count as not essential. A
    partial one is only what is known so far, and no precision can be measured against it.
    """

    status: Indices
    complete: bool

    @classmethod
    def from_status(cls, status: Indices) -> AnswerKey:
        """Complete if it comes with negatives or covers 5% of the network."""
        essential = int((status == Status.ESSENTIAL).sum())
        screened = (status == Status.NON_ESSENTIAL).any() or (
            essential >= COMPLETE_SHARE * len(status)
        )
        return cls(status.astype(np.int8), bool(essential and screened))

    @cached_property
    def essential(self) -> Mask:
        return self.status == Status.ESSENTIAL

    @cached_property
    def words(self) -> Texts:
        """Each protein's status as tables show it."""
        unlisted = "unknown" if self.complete else "untested"
        return np.array([unlisted, "essential", "non-essential"], object)[self.status]

    def count(self, status: Status) -> int:
        return int((self.status == status).sum())

    def draw_seeds(self, count: int, random: np.random.Generator) -> Indices:
        """Known essential proteins at random, in index order."""
        known = np.flatnonzero(self.essential)
        if not len(known):
            raise EssguiError(
                "Random seeds are drawn from the known essential proteins, and this dataset has "
                "none. Add a list of essential proteins, or name the seeds."
            )
        if not 0 < count <= len(known):
            raise EssguiError(
                f"Cannot draw {count:,} seeds: the network has {len(known):,} known essential "
                f"proteins. Choose a number from 1 to {len(known):,}."
            )
        return np.sort(random.choice(known, count, replace=False))


@dataclass(frozen=True, eq=False)
class Dataset:
    """`name` is the catalogue key or the file's name; `title` is what the window shows."""

    name: str
    title: str
    evidence: Evidence
    key: AnswerKey
    names: Names
    gene_sets: Groups | None = None
    simulated: bool = False
    provenance: Provenance = field(default_factory=Provenance)

    @classmethod
    def of(cls, network: Network, name: str = "network") -> Dataset:
        """A bare network: no labels, names or annotations."""
        key = AnswerKey.from_status(np.zeros(network.size, np.int8))
        return cls(name, name, Evidence(network), key, Names.bare(network.proteins))

    @property
    def network(self) -> Network:
        return self.evidence.network

    def __repr__(self) -> str:
        network = self.network
        return f"<{self.title}: {network.size:,} proteins, {network.edge_count:,} interactions>"
