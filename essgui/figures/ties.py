"""How closely each interaction binds its two proteins, which the picture draws and lays out by."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.evidence import Evidence
from essgui.data.network import Network
from essgui.data.progress import SILENT, Progress

# A dense network would be a grey fog: each protein keeps only its closest ties to earlier ones.
_MOST_LINES = 400_000
_FEWEST_EACH = 8


@dataclass(frozen=True, eq=False)
class Lines:
    """Interactions in the order that they appear. The first `upto[i]` join the first i proteins."""

    u: Indices
    v: Indices
    opacity: Floats
    upto: Indices
    thinned: bool


@dataclass(frozen=True, eq=False)
class Ties:
    """strength = ((common neighbours + 1) / sqrt(degree u * degree v))^2

    `closest_first` and `closest_edge` are the network's `indices` and `slot_edge`, with each
    protein's neighbours ordered by strength.
    """

    network: Network
    strength: Floats
    closest_first: Indices
    closest_edge: Indices

    @classmethod
    def of(cls, evidence: Evidence, progress: Progress = SILENT) -> Ties:
        def compute() -> Ties:
            network = evidence.network
            u, v = network.edge_ends
            strength = (network.common_neighbours + 1.0) ** 2 / (
                network.degree[u] * network.degree[v]
            )
            owner = np.repeat(np.arange(network.size), network.degree)
            # No strength exceeds 1, so one sort orders the proteins and the ties within each.
            order = np.argsort(2.0 * owner - strength[network.slot_edge], kind="stable")
            return cls(network, strength, network.indices[order], network.slot_edge[order])

        return evidence.remember("ties", compute, progress)

    def lines(self, proteins: Indices, partners: int | None = None) -> Lines:
        """The interactions among proteins that appear in this order.

        With `partners`, only those that reach one of the first so many proteins.
        """
        network = self.network
        dense = network.edge_count > _MOST_LINES // 4
        each = max(_FEWEST_EACH, _MOST_LINES // 2 // network.size) if dense else network.size
        reach = len(proteins) if partners is None else partners
        u, v, edges, upto, thinned = _earlier_ties(
            network.indptr, self.closest_first, self.closest_edge, proteins, reach, each
        )
        return Lines(u, v, 0.07 + 0.6 * np.sqrt(self.strength[edges]), upto, thinned)


@kernel
def _earlier_ties(
    indptr: Indices, partner: Indices, edge: Indices, proteins: Indices, reach: int, each: int
) -> tuple[Indices, Indices, Indices, Indices, bool]:
    shown = np.zeros(len(indptr) - 1, np.bool_)
    found = np.empty((3, min(len(edge) // 2, each * len(proteins))), np.int32)
    upto = np.zeros(len(proteins) + 1, np.int64)
    count, thinned = 0, False
    for place, protein in enumerate(proteins):
        for slot in range(indptr[protein], indptr[protein + 1]):
            if shown[partner[slot]]:
                if count - upto[place] == each:
                    thinned = True
                    break
                found[0, count], found[1, count], found[2, count] = (
                    protein,
                    partner[slot],
                    edge[slot],
                )
                count += 1
        shown[protein] = place < reach
        upto[place + 1] = count
    return found[0, :count].copy(), found[1, :count].copy(), found[2, :count].copy(), upto, thinned
