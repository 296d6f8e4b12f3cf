"""Information centrality, which treats the network as a circuit of unit resistors.

With L+ the pseudo-inverse of the Laplacian of the largest component and m that component's size,
Stephenson and Zelen's score is 1 / (L+[u, u] + trace(L+) / m). Other proteins score 0.
"""

from collections.abc import Callable

import numpy as np

from essgui.data.arrays import Floats
from essgui.data.defaults import RANDOM_STATE
from essgui.data.evidence import Evidence
from essgui.data.network import Network
from essgui.data.parallel import parallel_map
from essgui.data.progress import Progress
from essgui.methods.centrality.elimination import grounded_inverse
from essgui.methods.centrality.parts import Part, components

_BLOCKS, _SAMPLES_IN_BLOCK = 8, 16
_RESIDUAL = 1e-3


def information(evidence: Evidence, progress: Progress) -> Floats:
    return _information(evidence.network, _exact_diagonal, progress)


def sampled_information(evidence: Evidence, progress: Progress) -> Floats:
    """An estimate from the voltages that 128 random patterns of current set up."""
    return _information(evidence.network, _sampled_diagonal, progress)


def _information(
    network: Network, diagonal_of: Callable[[Part, Progress], Floats], progress: Progress
) -> Floats:
    scores, part = np.zeros(network.size), next(components(network))
    if part.size > 1:
        diagonal = diagonal_of(part, progress)
        scores[part.proteins] = 1 / (diagonal + diagonal.mean())
    return scores


def _exact_diagonal(part: Part, progress: Progress) -> Floats:
    """Centring the rows and columns of the inverse of a grounded Laplacian gives L+."""
    diagonal, row_sums = grounded_inverse(part, progress)
    return diagonal - 2 * row_sums / part.size + row_sums.sum() / part.size**2


def _sampled_diagonal(part: Part, progress: Progress) -> Floats:
    """Random currents along the interactions set up voltages whose covariance is L+.

    Most of a protein's variance is its own, given its neighbours' voltages, and is known exactly.
    Only the remainder is sampled.
    """
    from scipy.sparse import csr_array, diags_array, triu

    m, degree = part.size, part.degree[:, None].astype(float)
    adjacency = csr_array((np.ones(len(part.indices)), part.indices, part.indptr), (m, m))
    laplacian = diags_array(degree[:, 0]).tocsr() - adjacency
    u, v = triu(adjacency).coords

    def variance(block: int) -> Floats:
        random = np.random.default_rng([RANDOM_STATE, block])
        residual = np.empty((m, _SAMPLES_IN_BLOCK))
        for column in residual.T:
            progress.check()
            flow = 2.0 * random.integers(0, 2, len(u), np.int8) - 1
            column[:] = np.bincount(u, flow, m) - np.bincount(v, flow, m)
        # Conjugate gradients on all the columns together, preconditioned by the degrees.
        voltage, direction = np.zeros_like(residual), residual / degree
        size = first_size = np.vdot(residual, direction)
        while size > _RESIDUAL**2 * first_size:
            progress.check()
            current = laplacian @ direction
            step = size / np.vdot(direction, current)
            voltage += step * direction
            residual -= step * current
            size, last_size = np.vdot(residual, residual / degree), size
            direction = residual / degree + size / last_size * direction
        voltage -= voltage.mean(axis=0)
        expected = (1 - 1 / m) * (adjacency @ voltage) / degree + voltage / m
        return np.mean(expected**2, axis=1)

    sampled = np.mean(list(parallel_map(variance, range(_BLOCKS), progress)), axis=0)
    return (1 - 1 / m) ** 2 / degree[:, 0] + sampled
