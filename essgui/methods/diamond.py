"""DIAMOnD (Ghiassian et al. 2015), with seed weight 1.

K starts as the seeds. The candidate whose number of links into K would be least likely by chance
(the smallest hypergeometric tail) joins K, and so on. On a tie the smaller identifier wins.

Enrichment uses the same tail. It is here because kernels that call each other share a file.
"""

import math

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.evidence import Evidence
from essgui.data.progress import Progress
from essgui.data.ranking import Ranking

_STEPS_BETWEEN_CHECKS = 1000
_TIE = 1e-9
_JOINED = -1


def diamond(evidence: Evidence, seeds: Indices, progress: Progress) -> Ranking:
    network, n = evidence.network, evidence.network.size
    # Among candidates with equally many links the one of least degree is best. So there is a heap
    # for each number of links, with room for every protein whose degree allows that many.
    room = np.cumsum(np.bincount(network.degree)[::-1])[::-1]
    heaps = np.empty(room.sum(), np.int64), np.cumsum(room) - room, np.zeros(len(room), np.int64)
    log_factorial = _log_factorials(n)
    links, members = np.zeros(n, np.int64), np.empty(n, np.int64)
    members[: len(seeds)], links[seeds] = seeds, _JOINED
    count = limit = 0
    while count == limit < n:
        progress.update(count / n)
        limit = min(n, limit + _STEPS_BETWEEN_CHECKS)
        rows = network.indptr, network.indices
        count = _grow(*rows, *heaps, log_factorial, links, members, len(seeds), count, limit)
    return Ranking.from_order(members[len(seeds) : count], n, seeds)


@kernel
def _grow(
    indptr: Indices,
    indices: Indices,
    heaps: Indices,
    base: Indices,
    size: Indices,
    log_factorial: Floats,
    links: Indices,
    members: Indices,
    seed_count: int,
    count: int,
    limit: int,
) -> int:
    n = len(links)
    while count < limit:
        if count >= seed_count:
            best, best_tail, least_degree = -1, 0.0, n
            for k in range(len(size) - 1, 0, -1):
                while size[k] and links[heaps[base[k]] % n] != k:
                    size[k] -= 1
                    _replace_top(heaps, base[k], size[k])
                # Fewer links can only win with a smaller degree.
                if size[k] and heaps[base[k]] < least_degree * n:
                    least_degree, protein = divmod(heaps[base[k]], n)
                    tail = _log_tail(log_factorial, count, least_degree, k)
                    tied = abs(tail - best_tail) <= _TIE * abs(tail)
                    if best < 0 or (protein < best if tied else tail < best_tail):
                        best, best_tail = protein, tail
            if best < 0:
                break
            members[count], links[best] = best, _JOINED
        for slot in range(indptr[members[count]], indptr[members[count] + 1]):
            v = indices[slot]
            if links[v] != _JOINED:
                links[v] += 1
                _push(heaps, base[links[v]], size[links[v]], (indptr[v + 1] - indptr[v]) * n + v)
                size[links[v]] += 1
        count += 1
    return count


@kernel
def log_tail(overlap: Indices, term_size: Indices, group_size: Indices, total: int) -> Floats:
    """log P(X >= overlap), which stays finite where the probability itself would round to 0."""
    result, log_factorial = np.zeros(len(overlap)), _log_factorials(total)
    for i in range(len(overlap)):
        if overlap[i] > max(0, term_size[i] + group_size[i] - total):  # or else it is certain
            result[i] = min(_log_tail(log_factorial, term_size[i], group_size[i], overlap[i]), 0.0)
    return result


@kernel
def _log_factorials(last: int) -> Floats:
    return np.array([math.lgamma(k + 1) for k in range(last + 1)])


@kernel(error_model="numpy")
def _log_tail(log_factorial: Floats, inside: int, degree: int, links: int) -> float:
    """The log of the chance that `links` or more of `degree` random proteins are among `inside`."""
    f, n = log_factorial, len(log_factorial) - 1
    outside = n - inside
    # The sum runs away from the mean, where its terms fall; below the mean it is the complement.
    upper = links * n > degree * inside
    k = links if upper else links - 1
    first = f[inside] - f[k] - f[inside - k] + f[outside] - f[degree - k] - f[outside - degree + k]
    first -= f[n] - f[degree] - f[n - degree]
    term = total = 1.0
    while term > 1e-13 * total:
        if upper:
            term *= (inside - k) * (degree - k) / ((k + 1) * (outside - degree + k + 1))
            k += 1
        else:
            term *= k * (outside - degree + k) / ((inside - k + 1) * (degree - k + 1))
            k -= 1
        total += term
    return first + math.log(total) if upper else math.log1p(-math.exp(first) * total)


@kernel(inline="always")
def _push(heaps: Indices, base: int, at: int, value: int) -> None:
    while at and heaps[base + (at - 1) // 2] > value:
        heaps[base + at] = heaps[base + (at - 1) // 2]
        at = (at - 1) // 2
    heaps[base + at] = value


@kernel(inline="always")
def _replace_top(heaps: Indices, base: int, size: int) -> None:
    """Drop the smallest value; the one just past the heap's new size takes a place in it."""
    value, at = heaps[base + size], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and heaps[base + child + 1] < heaps[base + child]
        if heaps[base + child] >= value:
            break
        heaps[base + at], at = heaps[base + child], child
    heaps[base + at] = value
