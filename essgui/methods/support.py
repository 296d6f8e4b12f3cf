"""Why a protein scores as it does: the members of the set that it interacts with."""

from dataclasses import dataclass

import numpy as np

from essgui.data.arrays import Floats, Indices, Mask
from essgui.data.network import Network
from essgui.methods.run import Run


@dataclass(frozen=True, eq=False)
class Support:
    """Supporting neighbours, strongest first. In an expansion, `weights` sum to the score."""

    neighbours: Indices
    edges: Indices
    weights: Floats
    from_seed: Mask

    @property
    def shares(self) -> Floats:
        """Each part over the sum of the parts' sizes, so a negative part has a negative share."""
        total = np.abs(self.weights).sum()
        return self.weights / total if total else self.weights


def support(network: Network, run: Run, protein: int, step: int | None = None) -> Support:
    """What supports a protein when it joins, or at `step` if it has not joined by then.

    A seed is supported by the rest of the set at that step.
    """
    turn = run.turn[protein]
    if step is not None and not 0 <= turn < run.joined_by(step):
        turn = run.joined_before(step)
    slots = network.slots(protein)
    inside = run.turn[network.indices[slots]] < turn
    neighbours, edges = network.indices[slots][inside], network.slot_edge[slots][inside]
    weights = np.ones(len(edges)) if run.weights is None else run.weights[edges]
    order = np.argsort(-weights, kind="stable")
    neighbours = neighbours[order]
    return Support(neighbours, edges[order], weights[order], run.turn[neighbours] < 0)
