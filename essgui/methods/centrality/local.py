"""Scores that look no further than a protein's neighbours."""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.evidence import Evidence
from essgui.data.network import Network
from essgui.data.parallel import parallel_map
from essgui.data.progress import Progress
from essgui.methods.centrality.parts import batches, hubs_first, part_of, towards_hubs
from essgui.methods.weights import triangle_share

_DENSITY_EXPONENT = 1.7


def degree(evidence: Evidence, progress: Progress) -> Indices:
    return evidence.network.degree


def local_average_connectivity(evidence: Evidence, progress: Progress) -> Floats:
    """LAC: the mean number of neighbours that a protein shares with each of its neighbours."""
    network = evidence.network
    return network.sum_over_edges(network.common_neighbours) / np.maximum(network.degree, 1)


def network_centrality(evidence: Evidence, progress: Progress) -> Floats:
    """NC: the sum of ECC0 over a protein's interactions."""
    return evidence.network.sum_over_edges(triangle_share(evidence.network))


def clustering_coefficient(network: Network) -> Floats:
    """The share of the pairs of a protein's neighbours that interact."""
    ordered_pairs = network.degree * (network.degree - 1)
    return network.sum_over_edges(network.common_neighbours) / np.maximum(ordered_pairs, 1)


def neighbourhood_component(evidence: Evidence, progress: Progress) -> Indices:
    """MNC: the size of the largest connected group among a protein's neighbours."""
    return _largest_groups(evidence, progress)[0]


def neighbourhood_density(evidence: Evidence, progress: Progress) -> Floats:
    """DMNC: that group's interactions / its size^1.7."""
    size, interactions = _largest_groups(evidence, progress)
    return interactions / np.maximum(size, 1) ** _DENSITY_EXPONENT


def _largest_groups(evidence: Evidence, progress: Progress) -> Indices:
    def compute() -> Indices:
        part = part_of(evidence.network, hubs_first(evidence.network))
        upward = towards_hubs(part)
        found = np.zeros((2, part.size), np.int64)

        def fill(rows: Indices) -> None:
            found[:, part.proteins[rows]] = _groups(*part[1:], *upward[1:], rows)

        list(parallel_map(fill, batches(np.arange(part.size), 256), progress))
        return found

    return evidence.remember("neighbourhood components", compute, progress)


@kernel
def _groups(
    indptr: Indices, indices: Indices, up_indptr: Indices, up_indices: Indices, rows: Indices
) -> Indices:
    n = len(indptr) - 1
    best = np.zeros((2, len(rows)), np.int64)
    is_neighbour = np.zeros(n, np.uint8)
    parent, partners = np.empty(n, np.uint32), np.empty(n + 1, np.uint32)
    size, edges = np.empty(n, np.int64), np.empty(n, np.int64)
    for i, u in enumerate(rows):
        neighbours = indices[indptr[u] : indptr[u + 1]]
        for v in neighbours:
            is_neighbour[v], parent[v], size[v], edges[v] = 1, v, 1, 0
        for v in neighbours:
            count = 0
            for slot in range(up_indptr[v], up_indptr[v + 1]):
                partners[count] = up_indices[slot]
                count += is_neighbour[up_indices[slot]]
            a = _root(parent, v)
            edges[a] += count
            for j in range(count):
                b = _root(parent, partners[j])
                if a != b:
                    a, b = min(a, b), max(a, b)
                    parent[b], size[a], edges[a] = a, size[a] + size[b], edges[a] + edges[b]
        for v in neighbours:
            is_neighbour[v] = 0
            if (size[v], edges[v]) > (best[0, i], best[1, i]):
                best[0, i], best[1, i] = size[v], edges[v]
    return best


@kernel(inline="always")
def _root(parent: Indices, v: int) -> int:
    while parent[v] != v:
        parent[v] = parent[parent[v]]
        v = parent[v]
    return v
