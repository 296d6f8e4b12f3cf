"""Bottleneck: in how many breadth-first trees a protein carries over a quarter of the nodes."""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.evidence import Evidence
from essgui.data.network import Network
from essgui.data.parallel import parallel_map
from essgui.data.progress import Progress
from essgui.methods.centrality.parts import batches, component_sizes, part_of
from essgui.methods.centrality.paths import SAMPLED_SOURCES, sample_of


def bottleneck(evidence: Evidence, progress: Progress) -> Floats:
    """A tree takes neighbours in identifier order, and its root does not count."""
    return _bottleneck(evidence.network, evidence.network.size, progress)


def sampled_bottleneck(evidence: Evidence, progress: Progress) -> Floats:
    """An unbiased estimate from the trees of a random sample of roots."""
    return _bottleneck(evidence.network, 2 * SAMPLED_SOURCES, progress)


def _bottleneck(network: Network, root_count: int, progress: Progress) -> Floats:
    part, size = part_of(network, np.arange(network.size)), component_sizes(network)
    roots = sample_of(network.size, root_count)
    # A leaf's tree is its neighbour's tree, with that neighbour carrying all but the leaf.
    folded = (network.degree[roots] == 1) & (size[roots] > 4)
    roots[folded] = network.indices[network.indptr[roots[folded]]]
    copies = np.bincount(roots, minlength=network.size)

    def counts(chunk: Indices) -> Indices:
        return _count_bottlenecks(part.indptr, part.indices, chunk, copies, size)

    total = np.bincount(roots[folded], minlength=network.size)
    total += sum(parallel_map(counts, batches(np.flatnonzero(copies), 64), progress))
    return total * (network.size / len(roots))


@kernel
def _count_bottlenecks(
    indptr: Indices, indices: Indices, roots: Indices, copies: Indices, sizes: Indices
) -> Indices:
    n = len(sizes)
    total = np.zeros(n, np.int64)
    unseen = np.ones(n, np.uint8)
    queue = np.empty(n + 1, np.uint32)
    # The children of the protein at place i in the queue are at places first[i] to first[i + 1].
    first, after = np.empty(n + 1, np.uint32), np.empty(n + 1, np.int64)
    for root in roots:
        size, quarter = sizes[root], sizes[root] // 4
        queue[0], unseen[root] = root, 0
        head, tail, missing = 0, np.uint64(1), size // 6
        undecided = True
        while undecided:
            while size - np.int64(tail) > missing:
                first[head] = tail
                for slot in range(indptr[queue[head]], indptr[queue[head] + 1]):
                    v = indices[slot]
                    if unseen[v]:
                        queue[tail], unseen[v] = v, 0
                        tail += np.uint64(1)
                head += 1
            # after[i] is the number of nodes in the subtrees of places i and later.
            found = np.int64(tail)
            first[head] = tail
            missing = size - found
            undecided = False
            after[head] = found - head
            for i in range(head - 1, 0, -1):
                a, b = first[i], first[i + 1]
                below = (after[a] if a < head else found - a) - (
                    after[b] if b < head else found - b
                )
                after[i] = after[i + 1] + 1 + below
                undecided |= quarter - missing < 1 + below <= quarter
            # The search stops once the missing nodes could not lift any subtree over a quarter.
            undecided |= quarter - missing < 1 <= quarter
            missing //= 3
        for i in range(1, head):
            if after[i] - after[i + 1] > quarter:
                total[queue[i]] += copies[root]
        if quarter == 0:
            for i in range(max(head, 1), found):
                total[queue[i]] += copies[root]
        if 16 * found > n:
            unseen.fill(1)
        else:
            for i in range(found):
                unseen[queue[i]] = 1
    return total
