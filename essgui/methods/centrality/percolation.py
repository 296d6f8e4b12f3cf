"""Edge percolated component: how much stays joined to a protein when interactions fail."""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.defaults import RANDOM_STATE
from essgui.data.evidence import Evidence
from essgui.data.parallel import parallel_map
from essgui.data.progress import Progress
from essgui.methods.centrality.parts import batches, part_of

COPIES = 1000


def percolated_component(evidence: Evidence, progress: Progress) -> Floats:
    """The mean size of u's component over 1,000 copies that keep half the interactions."""
    network = evidence.network
    part = part_of(network, np.arange(network.size))
    hub = int(network.degree.argmax())

    def sizes(copies: Indices) -> Indices:
        # Bit c of an interaction's word says whether copy c keeps it.
        random = np.random.default_rng([RANDOM_STATE, copies[0]])
        kept = random.bit_generator.random_raw(network.edge_count)[network.slot_edge]
        return _component_sizes(part.indptr, part.indices, kept, hub, len(copies))

    return np.sum(list(parallel_map(sizes, batches(np.arange(COPIES), 64), progress)), 0) / COPIES


@kernel
def _component_sizes(
    indptr: Indices, indices: Indices, kept: Indices, hub: int, copies: int
) -> Indices:
    n = len(indptr) - 1
    # The hub's component holds most of the network, so it is flooded in all copies at once.
    flooded = np.zeros(n, np.uint64)
    flooded[hub] = ~np.uint64(0)
    rising = True
    while rising:
        rising = False
        for u in range(n):
            reached = flooded[u]
            for slot in range(indptr[u], indptr[u + 1]):
                reached |= flooded[indices[slot]] & kept[slot]
            rising |= reached != flooded[u]
            flooded[u] = reached

    total = np.zeros(n, np.int64)
    seen, queue, starts = (
        np.empty(n, np.int64),
        np.empty(n + 1, np.uint32),
        np.empty(n + 1, np.uint32),
    )
    for copy in range(copies):
        shift, outside = np.uint64(copy), 0
        for u in range(n):
            seen[u], starts[outside] = (flooded[u] >> shift) & np.uint64(1), u
            outside += 1 - seen[u]
        for u in range(n):
            total[u] += seen[u] * (n - outside)
        for start in starts[:outside]:
            if seen[start]:
                continue
            queue[0], seen[start], head, tail = start, 1, 0, 1
            while head < tail:
                for slot in range(indptr[queue[head]], indptr[queue[head] + 1]):
                    v = indices[slot]
                    joins = np.int64(kept[slot] >> shift) & 1 & ~seen[v]
                    queue[tail] = v
                    tail += joins
                    seen[v] |= joins
                head += 1
            for i in range(tail):
                total[queue[i]] += tail
    return total
