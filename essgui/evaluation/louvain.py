"""Groups of proteins about the size of a complex, found from the interactions alone.

Each interaction is weighed by how alike its two ends' neighbourhoods are,

    similarity(u, v) = (common neighbours + 2) / sqrt((degree u + 1) * (degree v + 1)),

and the Louvain method (Blondel et al. 2008) then maximises the constant Potts quality (Traag et
al. 2011): the similarity inside clusters, less `RESOLUTION` for each pair of proteins in a
cluster. Modularity would let clusters grow with the network; this quality asks the same density
of a cluster in any network. In a dense region that is too little to part one complex from the
next, so a cluster of over `LARGE` proteins is divided again at `FINE_RESOLUTION`. The fragments
that this leaves rejoin the nearest part: as clusters of their own they would slip past a
shortlist's limit.
"""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.network import Network, connected_parts
from essgui.data.progress import SILENT, Progress

RESOLUTION = 0.01
LARGE, FINE_RESOLUTION = 100, 0.1
_SMALLEST_PART = 20
_GAIN = 1e-12
_ROUNDS = 2


def similarity(network: Network) -> Floats:
    """For each interaction, the cosine of its ends' neighbourhoods, themselves included."""
    u, v = network.edge_ends
    reach = np.sqrt(network.degree + 1.0)
    return (network.common_neighbours + 2) / (reach[u] * reach[v])


def complex_sized(network: Network, progress: Progress = SILENT) -> Indices:
    """Each protein's cluster, numbered from 0 by falling size. A protein may be alone in one."""
    progress.update(0.0, "Finding clusters")
    weights = similarity(network)
    cluster = partition(network, weights, RESOLUTION, progress.part(0, 0.8))
    large = np.bincount(cluster)[cluster] > LARGE
    if large.any():
        u, v = network.edge_ends
        inside = large[u] & (cluster[u] == cluster[v])
        within = network.with_edges(u[inside], v[inside])
        weights = weights[inside]
        finer = partition(within, weights, FINE_RESOLUTION, progress.part(0.8, 1))
        cores = np.where(np.bincount(finer)[finer] >= _SMALLEST_PART, finer, -1)
        parts = _grow(within.indptr, within.indices, weights[within.slot_edge], cores)
        cluster = np.where(parts >= 0, network.size + parts, cluster)
    _, cluster, sizes = np.unique(cluster, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[cluster]


def partition(
    network: Network, weights: Floats, resolution: float, progress: Progress = SILENT
) -> Indices:
    """Connected clusters at one resolution."""
    proteins = network.indptr, network.indices, weights[network.slot_edge]
    cluster = np.arange(network.size)
    # The second round starts from the first one's clusters, and frees proteins that were merged
    # too early.
    for done in range(_ROUNDS):
        size: Floats = np.ones(network.size)
        graph = proteins
        node_of, start = np.arange(network.size), cluster
        while True:
            progress.update((done + 1) / (_ROUNDS + 1))
            group = connected_parts(*graph[:2], _move_nodes(*graph, size, start, resolution))
            node_of = group[node_of]
            count = group.max(initial=-1) + 1
            if count == len(size):
                break
            graph, size = _merge(*graph, group, count), np.bincount(group, size).astype(float)
            start = np.arange(count)
        cluster = node_of
    return cluster


@kernel
def _move_nodes(
    indptr: Indices, indices: Indices, weight: Floats, size: Floats, start: Indices, cost: float
) -> Indices:
    """Move each node to its best group, and look again at the neighbours of any that moved."""
    n = len(size)
    group = start.copy()
    group_size = np.zeros(n)
    for node in range(n):
        group_size[group[node]] += size[node]
    empty = np.flatnonzero(group_size == 0)
    spare, spares = np.empty(n, np.int64), len(empty)
    spare[:spares] = empty
    pull, near = np.zeros(n), np.empty(n + 1, np.int64)
    queue, queued = np.arange(n), np.ones(n, np.bool_)
    head, waiting = 0, n
    while waiting:
        node = queue[head]
        head, waiting, queued[node] = (head + 1) % n, waiting - 1, False
        found = 0
        # Unsigned indices and no branch: this loop is most of the time.
        for slot in range(np.uint64(indptr[node]), np.uint64(indptr[node + 1])):
            theirs = np.uint32(group[np.uint32(indices[slot])])
            near[np.uint32(found)] = theirs
            found += pull[theirs] == 0
            pull[theirs] += weight[slot]
        old = best = group[node]
        group_size[old] -= size[node]
        best_gain = pull[old] - cost * size[node] * group_size[old]
        for other in near[:found]:
            gain = pull[other] - cost * size[node] * group_size[other]
            if gain > best_gain + _GAIN:
                best, best_gain = other, gain
            pull[other] = 0
        if best_gain < -_GAIN:
            spares -= 1
            best = spare[spares]
        group[node] = best
        group_size[best] += size[node]
        if best == old:
            continue
        if group_size[old] == 0:
            spare[spares] = old
            spares += 1
        for slot in range(np.uint64(indptr[node]), np.uint64(indptr[node + 1])):
            neighbour = np.uint32(indices[slot])
            if not queued[neighbour] and group[neighbour] != best:
                queue[(head + waiting) % n], queued[neighbour] = neighbour, True
                waiting += 1
    return group


@kernel
def _merge(
    indptr: Indices, indices: Indices, weight: Floats, group: Indices, count: int
) -> tuple[Indices, Indices, Floats]:
    """The graph whose nodes are the groups, with the weights between them summed."""
    first, following = np.full(count, -1), np.empty(len(group), np.int64)
    for node in range(len(group) - 1, -1, -1):
        following[node], first[group[node]] = first[group[node]], node
    starts = np.zeros(count + 1, np.int64)
    targets, sums = np.empty(len(indices) + 1, indices.dtype), np.empty_like(weight)
    pull, filled = np.zeros(count), 0
    for here in range(count):
        node = first[here]
        pull[here] = 1  # so that it never counts as newly found
        while node >= 0:
            for slot in range(np.uint64(indptr[node]), np.uint64(indptr[node + 1])):
                there = np.uint32(group[np.uint32(indices[slot])])
                targets[np.uint64(filled)] = there
                filled += pull[there] == 0
                pull[there] += weight[slot]
            node = following[node]
        for slot in range(starts[here], filled):
            sums[slot], pull[targets[slot]] = pull[targets[slot]], 0
        starts[here + 1], pull[here] = filled, 0
    return starts, targets[:filled], sums[:filled]


@kernel
def _grow(indptr: Indices, indices: Indices, weight: Floats, cores: Indices) -> Indices:
    """Ring by ring, each node that has no part (-1) takes the one that pulls it hardest."""
    pull, part, grown = np.zeros(len(cores)), cores.copy(), cores.copy()
    while True:
        for node in np.flatnonzero(part < 0):
            hardest = 0.0
            for slot in range(indptr[node], indptr[node + 1]):
                theirs = part[indices[slot]]
                if theirs >= 0:
                    pull[theirs] += weight[slot]
                    if pull[theirs] > hardest:
                        grown[node], hardest = theirs, pull[theirs]
            for other in indices[indptr[node] : indptr[node + 1]]:
                pull[part[other]] = 0
        if (grown == part).all():
            return part
        part[:] = grown
