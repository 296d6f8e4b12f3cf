"""The diagonal of a Laplacian's inverse, by sparse elimination down to a small dense core.

Proteins with few neighbours are eliminated first, which is cheap and joins their neighbours to
one another. The core that remains is inverted as a dense matrix, and the entries of the inverse
that belong to the eliminated proteins follow from it in reverse order (Takahashi's equations).
"""

from typing import NamedTuple

import numpy as np

from essgui.data.arrays import NO_PROTEINS, Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.errors import EssguiError
from essgui.data.progress import Progress
from essgui.methods.centrality.parts import Part, batches
from essgui.methods.centrality.triangle import Triangle

# The triangle of a core this size takes 2.9 GB.
LARGEST_CORE = 26_500
# A protein with more neighbours than this, or than this share of the core, is cheaper left in it.
_MOST_NEIGHBOURS, _CORE_SHARE = 400, 1 / 16
_BATCH = 128


class _Factor(NamedTuple):
    """What elimination has done so far.

    An eliminated protein u has a `pivot` above 0, and its entries `start[u]` to `end[u]` say
    which `share` of its current goes to each `target`. The entries that name one target are
    chained from `latest[target]` through `earlier`; `owner` is the u of each.
    """

    pivot: Floats
    start: Indices
    end: Indices
    latest: Indices
    target: Indices
    share: Floats
    owner: Indices
    earlier: Indices


def grounded_inverse(part: Part, progress: Progress) -> tuple[Floats, Floats]:
    """The diagonal and row sums of the inverse of D - A, with 1 added for the first protein."""
    diagonal = part.degree.astype(float)
    diagonal[0] += 1
    factor, order = _eliminate(part, diagonal, progress)
    core = np.flatnonzero(factor.pivot == 0)
    if len(core) > LARGEST_CORE:
        raise EssguiError(
            "Exact information centrality needs more than 4 GB of memory on this network. "
            "Choose the sampled version, ic-sampled."
        )
    matrix, place = Triangle(len(core)), np.full(part.size, -1)
    place[core] = np.arange(len(core))
    dense = (place, matrix.offset, matrix.values)
    for rows in batches(core, _BATCH):
        progress.check()
        _fill_core(part.indptr, part.indices, diagonal, factor, rows, *dense)
    matrix.invert(progress.part(0.05, 0.95))

    inverse_diagonal, inverse_entries = np.zeros(part.size), np.zeros(len(factor.target))
    inverse_diagonal[core] = matrix.values[matrix.offset[:-1] + place[core]]
    for rows in batches(order[::-1].copy(), _BATCH):
        progress.check()
        _extend_inverse(factor, rows, *dense, inverse_diagonal, inverse_entries)

    row_sums = np.ones(part.size)
    _pass_on(factor, order, row_sums)
    row_sums[core] = matrix.times(row_sums[core])
    _take_back(factor, order, row_sums)
    return inverse_diagonal, row_sums


def _eliminate(part: Part, diagonal: Floats, progress: Progress) -> tuple[_Factor, Indices]:
    n = part.size
    entries = np.empty(0, np.uint32), np.empty(0), np.empty(0, np.uint32), np.empty(0, np.int32)
    factor = _Factor(
        np.zeros(n), np.zeros(n, np.int64), np.zeros(n, np.int64), np.full(n, -1), *entries
    )
    # Each protein's number of neighbours when it was last looked at; it seldom falls.
    neighbours = part.degree
    order, remaining, used, limit = [NO_PROTEINS], n, 0, 1
    while limit <= min(_MOST_NEIGHBOURS, _CORE_SHARE * remaining + 2):
        waiting = np.flatnonzero((factor.pivot == 0) & (neighbours <= limit))
        for rows in batches(waiting[np.argsort(neighbours[waiting], kind="stable")], 8 * _BATCH):
            progress.check()
            if (needed := used + len(rows) * limit) > len(factor.target):
                grown = (np.resize(old, 2 * needed) for old in factor[4:])
                factor = _Factor._make([*factor[:4], *grown])
            used = _eliminate_rows(*part[1:], diagonal, factor, rows, limit, neighbours, used)
            order.append(rows[factor.pivot[rows] > 0])
            remaining -= len(order[-1])
        limit += 1 + limit // 4
    return factor, np.concatenate(order)


@kernel
def _eliminate_rows(
    indptr: Indices,
    indices: Indices,
    diagonal: Floats,
    factor: _Factor,
    rows: Indices,
    limit: int,
    neighbours: Indices,
    used: int,
) -> int:
    pivot, start, end, latest, target, share, owner, earlier = factor
    conductance, touched = np.zeros(len(pivot)), np.empty(len(pivot) + 1, np.uint32)
    last_row = np.full(len(pivot), -1, np.int32)
    for u in rows:
        count = 0
        for slot in range(indptr[u], indptr[u + 1]):
            touched[count], conductance[indices[slot]], last_row[indices[slot]] = (
                indices[slot],
                1,
                u,
            )
            count += 1
        entry = latest[u]
        while entry >= 0:
            k = owner[entry]
            through = share[entry] * pivot[k]
            for other in range(start[k], end[k]):
                v = target[other]
                touched[count] = v
                count += last_row[v] != u
                last_row[v] = u
                conductance[v] += through * share[other]
            entry = earlier[entry]
        neighbours[u] = 0
        for v in touched[:count]:
            neighbours[u] += pivot[v] == 0 and v != u
        if neighbours[u] <= limit:
            pivot[u], start[u] = diagonal[u] - conductance[u], used
            for v in touched[:count]:
                if pivot[v] == 0:
                    target[used], share[used], owner[used] = v, conductance[v] / pivot[u], u
                    earlier[used], latest[v] = latest[v], used
                    used += 1
            end[u] = used
        for v in touched[:count]:
            conductance[v] = 0
    return used


@kernel
def _fill_core(
    indptr: Indices,
    indices: Indices,
    diagonal: Floats,
    factor: _Factor,
    rows: Indices,
    place: Indices,
    offset: Indices,
    matrix: Floats,
) -> None:
    pivot, start, end, latest, target, share, owner, earlier = factor
    row = np.zeros(len(pivot))
    core = np.flatnonzero(place >= 0)
    for u in rows:
        row.fill(0)
        row[u] = diagonal[u]
        for slot in range(indptr[u], indptr[u + 1]):
            row[indices[slot]] = -1
        entry = latest[u]
        while entry >= 0:
            k = owner[entry]
            through = share[entry] * pivot[k]
            for other in range(start[k], end[k]):
                row[target[other]] -= through * share[other]
            entry = earlier[entry]
        for j in range(place[u] + 1):
            matrix[offset[place[u]] + j] = row[core[j]]


@kernel
def _extend_inverse(
    factor: _Factor,
    rows: Indices,
    place: Indices,
    offset: Indices,
    matrix: Floats,
    diagonal: Floats,
    entries: Floats,
) -> None:
    """G[u, v] is the sum over u's targets t of share[t] G[t, v]; the diagonal adds 1 / pivot."""
    pivot, start, end, _, target, share, _, _ = factor
    weight, row = np.zeros(len(pivot)), np.zeros(len(pivot))
    for u in rows:
        targets = target[start[u] : end[u]]
        for i, t in enumerate(targets):
            weight[t] = share[start[u] + i]
            row[t] = weight[t] * diagonal[t]
        in_core = np.sort(targets[place[targets] >= 0])
        for i, t in enumerate(in_core):
            total = 0.0
            for v in in_core[:i]:
                value = matrix[offset[place[t]] + place[v]]
                total += weight[v] * value
                row[v] += weight[t] * value
            row[t] += total
        for t in targets:
            total = 0.0
            for entry in range(start[t], end[t]):
                total += weight[target[entry]] * entries[entry]
                row[target[entry]] += weight[t] * entries[entry]
            row[t] += total
        diagonal[u] = 1 / pivot[u]
        for i, t in enumerate(targets):
            entries[start[u] + i] = row[t]
            diagonal[u] += weight[t] * row[t]
            weight[t] = 0


@kernel
def _pass_on(factor: _Factor, order: Indices, current: Floats) -> None:
    for u in order:
        for entry in range(factor.start[u], factor.end[u]):
            current[factor.target[entry]] += factor.share[entry] * current[u]


@kernel
def _take_back(factor: _Factor, order: Indices, voltage: Floats) -> None:
    for u in order[::-1]:
        voltage[u] /= factor.pivot[u]
        for entry in range(factor.start[u], factor.end[u]):
            voltage[u] += factor.share[entry] * voltage[factor.target[entry]]
