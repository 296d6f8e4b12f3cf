"""Single entries of the diagonal of exp(A), 16 at a time, between bounds that meet.

Lanczos steps from protein u give a small tridiagonal matrix T with the same short closed walks.
exp(T)[0, 0] is a lower bound on exp(A)[u, u] (Gauss's rule), and one more row that puts an
eigenvalue above all of A's gives an upper bound (the Gauss-Radau rule).
"""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.progress import Progress
from essgui.methods.centrality.lanes import WIDTH, blank, load, repeat, store
from essgui.methods.centrality.parts import Part

_GAP = 1e-12
_FIRST_STEPS = 10


def log_closed_walks(part: Part, radius: float, rows: Indices, progress: Progress) -> Floats:
    """log exp(A)[u, u] for up to 16 rows. No eigenvalue of A may exceed `radius`."""
    # Gauss's rule is exact to twice its steps, which this many puts past the whole series.
    most = series_length(radius)
    vectors = blank(part.size), blank(part.size)
    vectors[0][rows, np.arange(len(rows))] = 1
    diagonal, beside = blank(most + 3), blank(most + 3)
    beside[0] = 1
    steps, target = 0, min(_FIRST_STEPS, part.size)
    while True:
        for step in range(steps, target):
            progress.check()
            current, previous = vectors[step % 2], vectors[1 - step % 2]
            _lanczos_step(part.indptr, part.indices, current, previous, diagonal, beside, step)
        steps, target = target, target + 2
        lower, upper = _bounds(diagonal[:steps], beside[1 : steps + 1], radius, len(rows))
        if steps >= most or np.all(upper - lower < _GAP):
            return lower


@kernel
def series_length(radius: float) -> int:
    """The terms of exp(A / 2) that matter. Their sizes follow a Poisson distribution."""
    return int(radius / 2 + 7 * np.sqrt(radius / 2)) + 12


@kernel
def _lanczos_step(
    indptr: Indices,
    indices: Indices,
    current: Floats,
    previous: Floats,
    diagonal: Floats,
    beside: Floats,
    step: int,
) -> None:
    """The next vector replaces `previous`. Vector k is left with length `beside[k]`, not 1."""
    tiny = repeat(1e-150)
    shrink = repeat(1.0) / (load(beside, step) + tiny)
    back = load(beside, step) / (load(beside, max(step - 1, 0)) + tiny)
    overlap = repeat(0.0)
    for u in range(len(current)):
        walks = repeat(0.0)
        for slot in range(indptr[u], indptr[u + 1]):
            walks = walks + load(current, indices[slot])
        walks = walks * shrink - back * load(previous, u)
        store(previous, u, walks)
        overlap = overlap + walks * load(current, u)
    store(diagonal, step, overlap * shrink)
    along, length = overlap * shrink * shrink, repeat(0.0)
    for u in range(len(current)):
        rest = load(previous, u) - along * load(current, u)
        store(previous, u, rest)
        length = length + rest * rest
    store(beside, step + 1, length)
    for lane in range(WIDTH):
        beside[step + 1, lane] = np.sqrt(beside[step + 1, lane])


@kernel
def _bounds(diagonal: Floats, beside: Floats, radius: float, lanes: int) -> Floats:
    steps, ceiling = len(diagonal), radius * (1 + 1e-6)
    bounds, last = np.empty((2, lanes)), np.empty(steps + 1)
    for lane in range(lanes):
        # The pivots of (ceiling - T); the added row makes the last of them 0.
        taken = 0.0
        for k in range(steps):
            last[k] = diagonal[k, lane]
            taken = beside[k, lane] ** 2 / (ceiling - last[k] - taken)
        last[steps] = max(ceiling - taken, -ceiling)
        couplings = beside[:, lane].copy()
        bounds[0, lane] = _log_corner(last[:steps], couplings, ceiling)
        bounds[1, lane] = _log_corner(last, couplings, ceiling)
    return bounds


@kernel
def _log_corner(diagonal: Floats, beside: Floats, radius: float) -> float:
    """log exp(T)[0, 0], from a series that a shift has freed of negative terms."""
    size, shift = len(diagonal), -diagonal.min()
    term, total, spare = np.zeros(size), np.zeros(size), np.zeros(size)
    term[0] = total[0] = 1
    log_scale = 0.0
    for k in range(1, series_length(radius + shift)):
        factor = 0.5 / k
        for i in range(size):
            spare[i] = (diagonal[i] + shift) * term[i]
        for i in range(size - 1):
            spare[i] += beside[i] * term[i + 1]
        for i in range(size - 1):
            spare[i + 1] += beside[i] * term[i]
        for i in range(size):
            term[i] = spare[i] * factor
            total[i] += term[i]
        if k % 16 == 0:
            largest = total.max()
            term /= largest
            total /= largest
            log_scale += np.log(largest)
    return np.log(np.sum(total * total)) + 2 * log_scale - shift
