"""The one expansion engine (Li et al. 2014).

The set K starts as the seeds. A candidate is a protein outside K with a neighbour in K, and its
score is the sum of the weights of its interactions with K. The best candidate joins K, and so on.
Scores equal to 9 decimals tie, and the smaller identifier wins.
"""

from weakref import WeakKeyDictionary

import numpy as np

from essgui.data.arrays import Floats, Indices, Mask
from essgui.data.compiled import kernel
from essgui.data.network import Network
from essgui.methods.run import UNSTEERED, Joined, Run, Steering

_TIE_SCALE = 1e9
_FREE, _SKIP, _HELD = 0, 1, 2
_PICKED, _BY_HAND, _SKIPPED = (int(how) for how in Joined)
# The picture, its table and the job that made the run all ask what is next in line.
_ASKED: WeakKeyDictionary[Run, dict[tuple[int, int], tuple[Indices, Floats]]] = WeakKeyDictionary()
_MOST_ASKED = 500


def expand(
    network: Network,
    weights: Floats,
    seeds: Indices,
    steering: Steering = UNSTEERED,
    steps: int | None = None,
    quota: tuple[Indices, int] | None = None,
) -> Run:
    """Expand until no candidate is left, or for `steps` picks.

    `quota` is each protein's group and the most picks that a group may have. The rest of a full
    group never join, unless by hand.
    """
    group, most = quota or (np.zeros(network.size, np.int64), network.size)
    seeds = np.unique(seeds).astype(np.int64)
    added = np.array(steering.added, np.int64).reshape(-1, 2)
    role = np.full(network.size, _FREE, np.int8)
    role[steering.skipped] = _SKIP
    role[np.r_[seeds, steering.rejected, added[:, 1]]] = _HELD
    limit = network.size if steps is None else min(steps, network.size)
    rows = (network.indptr, network.indices, network.slot_edge)
    joined, scores, how = _expand(*rows, weights, seeds, role, added, limit, group, most)
    return Run(network.size, seeds, steering, joined, scores, how, weights)


def next_in_line(network: Network, run: Run, step: int, count: int) -> tuple[Indices, Floats]:
    """The best candidates at a step, with their scores at that step. The next pick leads."""
    known = _ASKED.setdefault(run, {})
    if (best := known.get((step, count))) is None:
        if len(known) > _MOST_ASKED:
            known.clear()
        best = known[step, count] = _best_candidates(network, run, step, count)
    return best


def _best_candidates(network: Network, run: Run, step: int, count: int) -> tuple[Indices, Floats]:
    upcoming = run.picks[step : step + count]
    if run.weights is None or not len(upcoming):
        return upcoming, run.scores[step : step + count]
    members = np.r_[run.seeds, run.joined[: run.joined_before(step)]]
    score, reached = _gather(
        network.indptr, network.indices, network.slot_edge, run.weights, members
    )
    reached[np.r_[members, run.steering.touched, upcoming[0]]] = False
    others = np.flatnonzero(reached)
    key = -np.rint(score[others] * _TIE_SCALE)
    if len(others) > count:
        near = key <= np.partition(key, count)[count]
        others, key = others[near], key[near]
    best = np.r_[upcoming[0], others[np.argsort(key, kind="stable")]][:count]
    return best, score[best]


@kernel
def _gather(
    indptr: Indices, indices: Indices, slot_edge: Indices, weights: Floats, members: Indices
) -> tuple[Floats, Mask]:
    score = np.zeros(len(indptr) - 1)
    reached = np.zeros(len(indptr) - 1, np.bool_)
    for member in members:
        for slot in range(indptr[member], indptr[member + 1]):
            score[indices[slot]] += weights[slot_edge[slot]]
            reached[indices[slot]] = True
    return score, reached


@kernel
def _expand(
    indptr: Indices,
    indices: Indices,
    slot_edge: Indices,
    weights: Floats,
    seeds: Indices,
    role: Indices,
    added: Indices,
    limit: int,
    group: Indices,
    most: int,
) -> tuple[Indices, Floats, Indices]:
    n = len(role)
    score = np.zeros(n)
    # A tournament tree: protein p is leaf `leaves + p`, and each node holds the better of its
    # children, the left one on a tie. The root is the best candidate.
    leaves = 1
    while leaves < n:
        leaves *= 2
    key = np.full(leaves, -np.inf)
    winner = np.zeros(2 * leaves, np.int64)
    for p in range(leaves):
        winner[leaves + p] = p
    for node in range(leaves - 1, 0, -1):
        winner[node] = winner[2 * node]

    joined, joined_scores, how = np.empty(n, np.int64), np.empty(n), np.empty(n, np.int8)
    taken = np.zeros(n, np.int64)
    count = picks = seeded = by_hand = 0
    while picks < limit:
        if seeded < len(seeds):
            protein = seeds[seeded]
            seeded += 1
        else:
            protein = winner[1]
            exhausted = key[protein] == -np.inf
            if by_hand < len(added) and (added[by_hand, 0] <= picks or exhausted):
                protein, how[count] = added[by_hand, 1], _BY_HAND
                by_hand += 1
            elif exhausted:
                break
            elif role[protein] == _FREE and taken[group[protein]] >= most:
                role[protein] = _HELD
                _set_key(key, winner, protein, -np.inf)
                continue
            else:
                how[count] = _SKIPPED if role[protein] == _SKIP else _PICKED
            joined[count], joined_scores[count] = protein, score[protein]
            picks += how[count] != _SKIPPED
            taken[group[protein]] += how[count] != _SKIPPED
            count += 1
            role[protein] = _HELD
            _set_key(key, winner, protein, -np.inf)
        for slot in range(indptr[protein], indptr[protein + 1]):
            other = indices[slot]
            score[other] += weights[slot_edge[slot]]
            if role[other] != _HELD:
                _set_key(key, winner, other, np.rint(score[other] * _TIE_SCALE))
    return joined[:count], joined_scores[:count], how[:count]


@kernel(inline="always")
def _set_key(key: Floats, winner: Indices, protein: int, value: float) -> None:
    key[protein] = value
    node = (len(key) + protein) // 2
    while node:
        left, right = winner[2 * node], winner[2 * node + 1]
        best = left if key[left] >= key[right] else right
        if best == winner[node] and best != protein:
            break
        winner[node] = best
        node //= 2
