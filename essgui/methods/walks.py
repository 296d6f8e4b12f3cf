"""Scores that spread along interactions until they settle."""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.evidence import Evidence
from essgui.data.network import Network
from essgui.data.progress import Progress
from essgui.methods.weights import triangle_share

# The error halves with each round, so after this many it is below the smallest float.
_MOST_ROUNDS = 1100
_SETTLED = 1e-13


def random_walk(evidence: Evidence, seeds: Indices, progress: Progress) -> Floats:
    """RWR: p = e / 2 + A D^-1 p / 2, with e uniform on the seeds."""
    network = evidence.network
    restart = np.zeros(network.size)
    restart[seeds] = 1 / len(seeds)
    leaving = 1 / np.maximum(network.degree, 1)
    return _fixed_point(network, leaving[network.indices], restart, progress)


def ion(evidence: Evidence, progress: Progress) -> Floats:
    """p = (o + H p) / 2: o is the ortholog count over its maximum, H is ECC0 with row sums 1."""
    assert evidence.orthology is not None
    network, orthologs = evidence.network, np.nan_to_num(evidence.orthology)
    weights = triangle_share(network)
    row_sums = network.sum_over_edges(weights)
    row_sums[row_sums == 0] = 1
    shares = weights[network.slot_edge] / np.repeat(row_sums, network.degree)
    return _fixed_point(network, shares, orthologs / (np.abs(orthologs).max() or 1), progress)


def _fixed_point(network: Network, matrix: Floats, start: Floats, progress: Progress) -> Floats:
    """Solve p = (start + M p) / 2, where M has a value for each slot of the network's rows."""
    scores, rows = start / 2, (network.indptr.view(np.uint64), network.indices.view(np.uint32))
    for _ in range(_MOST_ROUNDS):
        progress.check()
        if _round(*rows, matrix, start, scores):
            break
    return scores


@kernel(fastmath={"reassoc"})
def _round(indptr: Indices, indices: Indices, matrix: Floats, start: Floats, p: Floats) -> bool:
    """Update in place, and say whether every score, however small, has stopped changing."""
    settled = True
    for u in range(len(p)):
        total = start[u]
        for slot in range(indptr[u], indptr[u + 1]):
            total += matrix[slot] * p[indices[slot]]
        settled &= abs(total / 2 - p[u]) <= _SETTLED * abs(p[u])
        p[u] = total / 2
    return settled
