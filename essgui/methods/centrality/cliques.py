"""Maximal clique centrality, by Bron and Kerbosch's search with pivots on sets of bits."""

from math import factorial, log
from typing import NamedTuple

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.parallel import parallel_map
from essgui.data.progress import Progress
from essgui.methods.centrality.lanes import count_bits
from essgui.methods.centrality.parts import hubs_first, part_of, towards_hubs

# Work is counted in operations on a word of bits, so a network gives up on every machine or none.
WORK_LIMIT = 20_000_000_000
_WORK_BETWEEN_CHECKS = 20_000_000
_SEARCHES = 8
_ONE = np.uint64(1)


class _Search(NamedTuple):
    """A search that can be paused. It finds the cliques whose last protein is the current root.

    The root's neighbours are numbered from 0, those before it in the network first: only they can
    join the clique. `links` holds each neighbour's interactions with them. At each depth,
    `candidates` can still join, `untried` are the branches left, and the first `excluded_count`
    of `excluded` could join but had their cliques found elsewhere.
    """

    local: Indices
    links: Indices
    candidates: Indices
    untried: Indices
    excluded: Indices
    excluded_count: Indices
    clique: Indices
    counts: Indices


def maximal_cliques(evidence: Evidence, progress: Progress) -> Floats:
    """MCC: the sum of (size - 1)! over the maximal cliques that hold a protein.

    If any score is too large for a floating-point number, all are given as natural logarithms.
    """
    part = part_of(evidence.network, hubs_first(evidence.network))
    upward = towards_hubs(part)
    deepest, widest = int(upward.degree.max()) + 2, int(part.degree.max()) + 1
    work, reached = np.zeros(_SEARCHES, np.int64), np.zeros(_SEARCHES, np.int64)

    def count_cliques(share: int) -> Indices:
        words = deepest // 64 + 1
        search = _Search(
            np.full(part.size, -1, np.int32),
            np.zeros((widest, words), np.uint64),
            np.zeros((deepest, words), np.uint64),
            np.zeros((deepest, words), np.uint64),
            np.empty((deepest, widest), np.uint32),
            np.zeros(deepest, np.int64),
            np.zeros(deepest, np.int64),
            np.zeros((deepest, part.size), np.int64),
        )
        root, depth = share, -1
        while root < part.size:
            root, depth, done = _continue(*part[1:], *upward[1:], search, root, depth)
            work[share] += done
            reached[share] = root
            progress.update(max(reached.mean() / part.size, work.sum() / WORK_LIMIT))
            if work.sum() > WORK_LIMIT:
                raise EssguiError(
                    "MCC gave up: this network has too many maximal cliques to count. Raise the "
                    "confidence threshold to thin it out, or choose another method."
                )
        return search.counts

    counts = np.zeros((deepest, part.size), np.int64)
    for found in parallel_map(count_cliques, range(_SEARCHES)):
        counts += found
    totals = np.zeros(part.size, object)
    for size in np.flatnonzero(counts.any(axis=1)):
        rows = np.flatnonzero(counts[size])
        totals[part.proteins[rows]] += counts[size, rows].astype(object) * factorial(size - 1)
    if totals.max() > 10**300:
        return np.array([log(total) for total in totals])
    return totals.astype(float)


@kernel
def _continue(
    indptr: Indices,
    indices: Indices,
    up_indptr: Indices,
    up_indices: Indices,
    search: _Search,
    root: int,
    depth: int,
) -> tuple[int, int, int]:
    """Search on for a while. Returns the root and depth to go on from, and the work done."""
    _, links, candidates, untried, excluded, excluded_count, clique, counts = search
    work = 0
    while root < len(indptr) - 1 and work < _WORK_BETWEEN_CHECKS:
        words = (np.int64(up_indptr[root + 1]) - up_indptr[root] + 63) // 64
        if depth < 0:
            work += _begin(indptr, indices, up_indptr, up_indices, search, root)
        else:
            word = 0
            while word < words and not untried[depth, word]:
                word += 1
            if word == words:
                depth -= 1
                root += _SEARCHES * (depth < 0)
                continue
            bit = untried[depth, word] & (~untried[depth, word] + _ONE)
            chosen = 64 * word + count_bits(bit - _ONE)
            clique[depth + 1] = up_indices[up_indptr[root] + chosen]
            untried[depth, word] ^= bit
            candidates[depth, word] ^= bit
            for w in range(words):
                candidates[depth + 1, w] = candidates[depth, w] & links[chosen, w]
            kept = 0
            for i in range(excluded_count[depth]):
                excluded[depth + 1, kept] = excluded[depth, i]
                kept += (links[excluded[depth, i], word] & bit) != 0
            excluded[depth, excluded_count[depth]] = chosen
            excluded_count[depth] += 1
            excluded_count[depth + 1] = kept
            work += excluded_count[depth] + 10
        depth += 1

        # The pivot is linked to most candidates; only the others need a branch of their own.
        size = 0
        for w in range(words):
            size += count_bits(candidates[depth, w])
        pivot, most = 0, -1
        for i in range(excluded_count[depth]):
            shared = 0
            for w in range(words):
                shared += count_bits(candidates[depth, w] & links[excluded[depth, i], w])
            work += words
            if shared > most:
                pivot, most = excluded[depth, i], shared
                if most == size:
                    break
        for word in range(words):
            bits = candidates[depth, word]
            while bits and most < size - 1:
                v = 64 * word + count_bits(~bits & (bits - _ONE))
                bits &= bits - _ONE
                shared = 0
                for w in range(words):
                    shared += count_bits(candidates[depth, w] & links[v, w])
                work += words
                if shared > most:
                    pivot, most = v, shared
        for w in range(words):
            untried[depth, w] = candidates[depth, w] & ~links[pivot, w]
        if size == 0 and excluded_count[depth] == 0:
            for i in range(depth + 1):
                counts[depth + 1, clique[i]] += 1
            work += depth
    return root, depth, work


@kernel
def _begin(
    indptr: Indices,
    indices: Indices,
    up_indptr: Indices,
    up_indices: Indices,
    search: _Search,
    root: int,
) -> int:
    local, links, candidates, _, excluded, excluded_count, clique, _ = search
    earlier = up_indices[up_indptr[root] : up_indptr[root + 1]]
    candidates[0] = 0
    for i, v in enumerate(earlier):
        local[v], links[i] = i, 0
        candidates[0, i // 64] |= _ONE << np.uint64(i % 64)
    clique[0], later, work = root, 0, 0
    for v in indices[indptr[root] : indptr[root + 1]]:
        row = local[v]
        if v > root:
            row = excluded[0, later] = len(earlier) + later
            links[row] = 0
            later += 1
        work += up_indptr[v + 1] - up_indptr[v]
        for slot in range(up_indptr[v], up_indptr[v + 1]):
            other = local[up_indices[slot]]
            if other >= 0:
                links[row, other // 64] |= _ONE << np.uint64(other % 64)
                if v < root:
                    links[other, row // 64] |= _ONE << np.uint64(row % 64)
    excluded_count[0] = later
    for v in earlier:
        local[v] = -1
    return work
