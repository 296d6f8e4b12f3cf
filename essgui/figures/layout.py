"""Where each protein is drawn.

The seeds and the next several hundred picks get a force layout in which interactions inside a
complex pull hardest. Every other protein then takes the nearest free place to its closest
partner. So all positions exist before the first step, and stepping or steering moves nothing.
Neighbouring proteins are about one unit apart.
"""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.data.defaults import RANDOM_STATE, STEPS
from essgui.data.progress import SILENT, Progress
from essgui.figures.ties import Ties
from essgui.methods.expansion import next_in_line
from essgui.methods.run import Run

NEXT_SHOWN = 5
_MOST_FORCED = 1800  # the force layout is quadratic
_DENSITY = 0.2  # proteins to a square unit, were they spread evenly
_ASPECT = 2.0
_PULL = 5.0
_TETHER = 8.0
_ROUNDS = 240


def arrange(
    ties: Ties, run: Run, start: Floats | None = None, progress: Progress = SILENT
) -> Floats:
    """An (x, y) for every protein. Given earlier positions, the picture changes little."""
    network = ties.network
    horizon = run.joined_by(min(STEPS, len(run)))
    waiting = []
    for step in range(0, min(STEPS, len(run)) + 1, 8):
        progress.check()
        waiting.append(next_in_line(network, run, step, NEXT_SHOWN)[0])
    core = _distinct(run.seeds, run.joined[:horizon], *waiting)[:_MOST_FORCED]
    positions = np.full((network.size, 2), np.nan)
    positions[core] = _settle(ties, core, None if start is None else start[core], progress)

    beside_seeds = [network.neighbours(seed) for seed in run.seeds]
    rest = _distinct(core, run.seeds, *beside_seeds, run.joined, np.arange(network.size))
    _place_rest(network.indptr, ties.closest_first, positions, core, rest[len(core) :])
    return positions


def _distinct(*parts: Indices) -> Indices:
    joined = np.concatenate(parts).astype(np.int64)
    return joined[np.sort(np.unique(joined, return_index=True)[1])]


def _settle(ties: Ties, core: Indices, start: Floats | None, progress: Progress) -> Floats:
    local = np.full(ties.network.size, -1)
    local[core] = np.arange(len(core))
    u, v = (local[ends] for ends in ties.network.edge_ends)
    inside = (u >= 0) & (v >= 0)
    u, v, pull = u[inside], v[inside], ties.strength[inside]
    if len(pull):
        # Scaled for the average protein, so that dense networks don't collapse to a point.
        pull = pull * (_PULL * min(5 * len(core), len(pull)) / pull.sum())
        # Even a loosely tied protein keeps to its closest partner, or it would drift as dust.
        strongest = np.argsort(-pull, kind="stable")
        closest = np.unique(np.c_[u[strongest], v[strongest]], return_index=True)[1] // 2
        pull[strongest[closest]] = np.maximum(pull[strongest[closest]], _TETHER)
    radius = np.sqrt(len(core) / _DENSITY / np.pi)
    scatter = np.random.default_rng(RANDOM_STATE).normal(0, 1, (len(core), 2))
    points = scatter * radius / 3 if start is None else start + scatter / 100
    x, y = (np.ascontiguousarray(axis, np.float32) for axis in points.T)
    drift = np.zeros((len(core), 2))
    first = 0 if start is None else _ROUNDS // 3
    for done in range(first, _ROUNDS):
        progress.update(done / _ROUNDS)
        left = 1 - done / _ROUNDS
        # Complexes gather first, under an exaggerated pull, and spread out afterwards.
        _force_round(x, y, drift, u, v, pull * (1 + 3 * left**4), 0.1 + radius * left**2 / 4)
    for _ in range(150):
        progress.check()
        if not _part_overlaps(x, y, np.argsort(x)):
            break
    return np.c_[x, y]


@kernel(fastmath=True, error_model="numpy")
def _force_round(
    x: Floats, y: Floats, drift: Floats, u: Indices, v: Indices, pull: Floats, longest: float
) -> None:
    n = len(x)
    force, mass = np.zeros((n, 2)), np.full(n, 3.0)
    # Against a 1 / distance repulsion, this gravity spreads proteins evenly over an ellipse.
    gravity = 2 * np.pi * _DENSITY / (1 + _ASPECT)
    for i in range(n):
        fx = fy = np.float32(0)
        xi, yi = x[i], y[i]
        for j in range(n):
            dx, dy = xi - x[j], yi - y[j]
            square = dx * dx + dy * dy
            contact = max(np.float32(1.3) - square, np.float32(0)) * np.float32(2.5)
            push = (np.float32(1) + contact) / (square + np.float32(0.1))
            fx += dx * push
            fy += dy * push
        force[i, 0], force[i, 1] = fx - gravity * xi, fy - gravity * _ASPECT * yi
    for e in range(len(u)):
        a, b = u[e], v[e]
        dx, dy = x[b] - x[a], y[b] - y[a]
        distance = np.sqrt(dx * dx + dy * dy) + 1e-6
        tension = pull[e] * np.log1p(max(distance - 0.8, 0.0)) / distance
        for end, sign in ((a, 1.0), (b, -1.0)):
            force[end, 0] += sign * tension * dx
            force[end, 1] += sign * tension * dy
            mass[end] += tension
    for i in range(n):
        sx = 0.7 * drift[i, 0] + 0.5 * force[i, 0] / mass[i]
        sy = 0.7 * drift[i, 1] + 0.5 * force[i, 1] / mass[i]
        limit = min(1.0, longest / (np.sqrt(sx * sx + sy * sy) + 1e-9))
        drift[i, 0], drift[i, 1] = sx * limit, sy * limit
        x[i] += drift[i, 0]
        y[i] += drift[i, 1]


@kernel
def _part_overlaps(x: Floats, y: Floats, order: Indices) -> bool:
    """One sweep from left to right. True if anything still overlapped."""
    crowded = False
    for place, i in enumerate(order):
        for j in order[place + 1 :]:
            dx, dy = x[j] - x[i], y[j] - y[i]
            if dx > 1.5:
                break
            square = dx * dx + dy * dy
            if square < 1:
                crowded = crowded or square < 0.9
                distance = np.sqrt(square)
                if distance < 1e-4:
                    dx = distance = 1e-4
                shift = 0.7 * (1.02 - distance) / distance
                x[i], y[i] = x[i] - dx * shift, y[i] - dy * shift
                x[j], y[j] = x[j] + dx * shift, y[j] + dy * shift
    return crowded


@kernel
def _place_rest(
    indptr: Indices, closest_first: Indices, positions: Floats, core: Indices, rest: Indices
) -> None:
    """Walk a spiral from each protein's closest placed partner to the first free place."""
    reach = 2.0 * np.sqrt(len(positions)) + 8
    for protein in core:
        reach = max(reach, abs(positions[protein, 0]) + 8, abs(positions[protein, 1]) + 8)
    taken = np.zeros((int(12 * reach), int(12 * reach)), np.bool_)
    for protein in core:
        _occupy(taken, positions[protein, 0], positions[protein, 1], 1.15)
    for protein in rest:
        home_x = home_y = 0.0
        for partner in closest_first[indptr[protein] : indptr[protein + 1]]:
            if not np.isnan(positions[partner, 0]):
                home_x, home_y = positions[partner, 0], positions[partner, 1]
                break
        attempt = 0
        while True:
            attempt += 1
            # Near places are all tried; far ones more and more sparsely.
            distance = 1 + 0.3 * np.sqrt(attempt) + attempt * attempt / 30000
            distance %= 3 * reach
            angle = 2.39996 * attempt + protein
            px = np.rint(3 * (home_x + distance * np.cos(angle)))
            py = np.rint(3 * (home_y + distance * np.sin(angle) / 1.4))
            row, column = int(px) + len(taken) // 2, int(py) + len(taken) // 2
            if min(row, column) >= 6 and max(row, column) < len(taken) - 6:  # noqa: SIM102
                if not taken[row, column]:
                    break
        positions[protein, 0], positions[protein, 1] = px / 3, py / 3
        _occupy(taken, px / 3, py / 3, 1.15)


@kernel
def _occupy(taken: Indices, x: float, y: float, radius: float) -> None:
    """The grid has three cells to a unit, and the origin in its middle."""
    middle = len(taken) // 2
    for i in range(int(np.floor(3 * (x - radius))), int(np.ceil(3 * (x + radius))) + 1):
        for j in range(int(np.floor(3 * (y - radius))), int(np.ceil(3 * (y + radius))) + 1):
            if (i / 3 - x) ** 2 + (j / 3 - y) ** 2 < radius * radius:
                taken[middle + i, middle + j] = True
