"""Connected components, and parts of a network renumbered for fast sweeps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.network import Network, connected_parts


class Part(NamedTuple):
    """Some proteins and the interactions among them. Row `i` is protein `proteins[i]`.

    The rows are unsigned, which spares compiled loops the test for a negative index.
    """

    proteins: Indices
    indptr: Indices
    indices: Indices

    @property
    def size(self) -> int:
        return len(self.proteins)

    @property
    def degree(self) -> Indices:
        return np.diff(self.indptr).astype(np.int64)

    def spread(self, values: Floats) -> Floats:
        """For each row, the sum of its neighbours' values: the adjacency matrix times a vector."""
        return _spread(self.indptr, self.indices, values)


def part_of(network: Network, proteins: Indices) -> Part:
    """Numbered as given. Each row keeps its neighbours in identifier order."""
    return Part(proteins, *_induce(network.indptr, network.indices, proteins))


def hubs_first(network: Network) -> Indices:
    """In this order the rows read most stay in the cache, and loop lengths are predictable."""
    return np.argsort(-network.degree, kind="stable")


def towards_hubs(part: Part) -> Part:
    """Each interaction once, in the row of its later end. With hubs first, no row is long."""
    row = np.repeat(np.arange(part.size, dtype=np.uint32), part.degree)
    upward = part.indices < row
    ends = np.cumsum(np.bincount(row[upward], minlength=part.size))
    return Part(part.proteins, np.r_[0, ends].astype(np.uint32), part.indices[upward])


def component_labels(network: Network) -> Indices:
    """Components are numbered in the order of their smallest identifiers."""
    return connected_parts(network.indptr, network.indices, np.zeros(network.size, np.int64))


def component_sizes(network: Network) -> Indices:
    """For each protein, the size of its component."""
    label = component_labels(network)
    return np.bincount(label)[label]


def components(network: Network) -> Iterator[Part]:
    """Each component, the largest first, with its hubs first."""
    label = component_labels(network)
    sizes = np.bincount(label)
    whole = part_of(network, np.lexsort((-network.degree, label, -sizes[label])))
    start = 0
    for size in sorted(sizes.tolist(), reverse=True):
        indptr = whole.indptr[start : start + size + 1]
        indices = whole.indices[indptr[0] : indptr[-1]] - np.uint32(start)
        yield Part(whole.proteins[start : start + size], indptr - indptr[0], indices)
        start += size


def batches(items: Indices, size: int) -> list[Indices]:
    size = max(1, size)
    return [items[start : start + size] for start in range(0, len(items), size)]


@kernel
def _induce(indptr: Indices, indices: Indices, proteins: Indices) -> tuple[Indices, Indices]:
    row_of = np.full(len(indptr) - 1, -1)
    for row, protein in enumerate(proteins):
        row_of[protein] = row
    new_indptr = np.zeros(len(proteins) + 1, np.uint32)
    new_indices = np.empty(len(indices), np.uint32)
    filled = 0
    for row, protein in enumerate(proteins):
        for slot in range(indptr[protein], indptr[protein + 1]):
            if row_of[indices[slot]] >= 0:
                new_indices[filled] = row_of[indices[slot]]
                filled += 1
        new_indptr[row + 1] = filled
    return new_indptr, new_indices[:filled]


@kernel(fastmath={"reassoc"})
def _spread(indptr: Indices, indices: Indices, values: Floats) -> Floats:
    result = np.empty(len(values))
    for u in range(len(values)):
        total = 0.0
        for slot in range(indptr[u], indptr[u + 1]):
            total += values[indices[slot]]
        result[u] = total
    return result
