"""A simple undirected interaction network, held as compressed sparse rows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from essgui.data.arrays import Floats, Indices, Texts
from essgui.data.compiled import kernel

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Network:
    """Proteins are sorted by code point, so the smaller index is the smaller identifier.

    Interaction `e` joins `edge_ends[0][e] < edge_ends[1][e]`; interactions are sorted. The
    neighbours of `u` are `indices[indptr[u]:indptr[u + 1]]`, in order, and the same slice of
    `slot_edge` holds the number of each of those interactions.
    """

    proteins: Texts
    edge_ends: tuple[Indices, Indices]
    indptr: Indices
    indices: Indices
    slot_edge: Indices

    @classmethod
    def from_indices(cls, proteins: Sequence[str] | Texts, a: Indices, b: Indices) -> Network:
        """From distinct identifiers in any order and pairs of positions among them.

        Self-loops and repeats are dropped; proteins without an interaction are kept.
        """
        names = np.array(proteins, dtype=object)
        order = np.argsort(names, kind="stable")
        position = np.empty(len(names), np.int32)
        position[order] = np.arange(len(names))
        return cls.from_sorted(names[order], position[a], position[b])

    @classmethod
    def from_pairs(cls, pairs: Iterable[tuple[str, str]], alone: Iterable[str] = ()) -> Network:
        """From pairs of identifiers, and any further proteins that have no interaction."""
        number = {name: i for i, name in enumerate(dict.fromkeys(alone))}
        ends = [number.setdefault(name, len(number)) for pair in pairs for name in pair]
        flat = np.array(ends, np.int64)
        return cls.from_indices(list(number), flat[0::2], flat[1::2])

    def with_edges(self, a: Indices, b: Indices) -> Network:
        """The same proteins, at the same positions, with other interactions."""
        return self.from_sorted(self.proteins, a.astype(np.int32), b.astype(np.int32))

    @classmethod
    def from_sorted(cls, proteins: Texts, a: Indices, b: Indices) -> Network:
        """From identifiers in order and pairs of positions, which are not checked."""
        pairs = _packed(a, b)
        pairs.sort()
        u, v = _distinct(pairs)
        return cls(proteins, (u, v), *_rows(len(proteins), u, v))

    @property
    def size(self) -> int:
        return len(self.proteins)

    @property
    def edge_count(self) -> int:
        return len(self.edge_ends[0])

    @cached_property
    def degree(self) -> Indices:
        return np.diff(self.indptr)

    @cached_property
    def position(self) -> dict[str, int]:
        """Each identifier's index."""
        return {name: i for i, name in enumerate(self.proteins)}

    @cached_property
    def common_neighbours(self) -> Indices:
        """For each interaction, the number of proteins that interact with both of its ends."""
        return _count_common(self.indptr, self.indices, self.slot_edge)

    def slots(self, protein: int) -> slice:
        """Where one protein's interactions lie in `indices` and `slot_edge`."""
        return slice(self.indptr[protein], self.indptr[protein + 1])

    def neighbours(self, protein: int) -> Indices:
        return self.indices[self.slots(protein)]

    def sum_over_edges(self, values: Floats | Indices) -> Floats:
        """For each protein, the sum of a value over its interactions."""
        u, v = self.edge_ends
        total = np.bincount(u, values, self.size) + np.bincount(v, values, self.size)
        return total.astype(float)

    def adjacency(self, weights: Floats | None = None) -> csr_array:
        """The symmetric matrix of one weight for each interaction (1 by default)."""
        from scipy.sparse import csr_array

        values = np.ones(len(self.indices)) if weights is None else weights[self.slot_edge]
        rows = (values, self.indices.copy(), self.indptr.astype(np.int32))
        return csr_array(rows, shape=(self.size, self.size))


@kernel
def connected_parts(indptr: Indices, indices: Indices, group: Indices) -> Indices:
    """The connected parts within each group of nodes, numbered in the order of their first."""
    part, stack = np.empty(len(group), np.int64), np.empty(len(group), np.uint32)
    unseen, parts = group.copy(), 0  # a node's group, or -1 once it has its part
    for first in range(len(group)):
        if unseen[first] < 0:
            continue
        unseen[first], stack[0], depth = -1, first, 1
        while depth:
            depth -= 1
            node = stack[depth]
            part[node], own = parts, group[node]
            for slot in range(np.uint64(indptr[node]), np.uint64(indptr[node + 1])):
                other = np.uint32(indices[slot])
                if unseen[other] == own:
                    unseen[other], stack[depth] = -1, other
                    depth += 1
        parts += 1
    return part


@kernel
def _packed(a: Indices, b: Indices) -> Indices:
    """Each pair as one number, with its smaller end in the upper half."""
    pairs = np.empty(len(a), np.int64)
    for e in range(len(a)):
        pairs[e] = np.int64(min(a[e], b[e])) << 32 | max(a[e], b[e])
    return pairs


@kernel
def _distinct(pairs: Indices) -> tuple[Indices, Indices]:
    """The ends of sorted pairs, less repeats and self-loops."""
    u, v = np.empty(len(pairs), np.int32), np.empty(len(pairs), np.int32)
    count, last = 0, -1
    for pair in pairs:
        u[count], v[count] = pair >> 32, pair & 0xFFFFFFFF
        count += (pair != last) & (u[count] != v[count])
        last = pair
    return u[:count], v[:count]


@kernel
def _rows(n: int, u: Indices, v: Indices) -> tuple[Indices, Indices, Indices]:
    indptr = np.zeros(n + 1, np.int64)
    for e in range(len(u)):
        indptr[u[e] + 1] += 1
        indptr[v[e] + 1] += 1
    for p in range(n):
        indptr[p + 1] += indptr[p]
    free = indptr.copy()
    indices = np.empty(2 * len(u), np.int32)
    slot_edge = np.empty(2 * len(u), np.int32)
    # The interactions are sorted, so each row fills in order.
    for e in range(len(u)):
        for here, there in ((u[e], v[e]), (v[e], u[e])):
            indices[free[here]] = there
            slot_edge[free[here]] = e
            free[here] += 1
    return indptr, indices, slot_edge


@kernel
def _count_common(indptr: Indices, indices: Indices, slot_edge: Indices) -> Indices:
    n = len(indptr) - 1
    counts = np.zeros(len(indices) // 2, np.int32)
    marked = np.zeros(n, np.uint8)
    for u in range(n):
        degree = indptr[u + 1] - indptr[u]
        for slot in range(indptr[u], indptr[u + 1]):
            marked[indices[slot]] = 1
        for slot in range(indptr[u], indptr[u + 1]):
            v = indices[slot]
            # Each interaction is counted once, by walking its end with fewer neighbours.
            if (indptr[v + 1] - indptr[v], v) < (degree, u):
                shared = 0
                for w in indices[indptr[v] : indptr[v + 1]]:
                    shared += marked[np.uint32(w)]
                counts[slot_edge[slot]] = shared
        for slot in range(indptr[u], indptr[u + 1]):
            marked[indices[slot]] = 0
    return counts
