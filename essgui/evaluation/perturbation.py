"""Networks with a share of their interactions removed, added or shuffled at random."""

from collections.abc import Callable

import numpy as np

from essgui.data.arrays import Indices, Mask
from essgui.data.errors import EssguiError
from essgui.data.network import Network

_SHUFFLE_ROUNDS = 200


def remove_interactions(network: Network, share: float, random: np.random.Generator) -> Network:
    """Mimic interactions that the experiments missed."""
    u, v = network.edge_ends
    kept = np.ones(network.edge_count, bool)
    kept[random.choice(network.edge_count, _count(network, share), replace=False)] = False
    return network.with_edges(u[kept], v[kept])


def add_interactions(network: Network, share: float, random: np.random.Generator) -> Network:
    """Mimic false interactions: every pair that does not interact is equally likely."""
    n, wanted = network.size, network.edge_count + _count(network, share)
    if wanted > n * (n - 1) // 2:
        raise EssguiError(f"This network is too dense to add {share:.0%} more interactions.")
    pairs = _pairs(*network.edge_ends, n)
    while missing := wanted - len(pairs):
        a, b = random.integers(0, n, (2, missing + 256))
        drawn = _pairs(a, b, n)
        pairs = np.sort(np.r_[pairs, drawn[(a != b) & _fresh(drawn, pairs)][:missing]])
    return network.with_edges(*np.divmod(pairs, n))


def shuffle_interactions(network: Network, share: float, random: np.random.Generator) -> Network:
    """Swap ends between interactions (A-B and C-D become A-D and C-B), so degrees are kept.

    No interaction is swapped twice and no old one is made again, so the share is exact.
    """
    n, (u, v) = network.size, (ends.copy() for ends in network.edge_ends)
    taken, untouched = _pairs(u, v, n), np.ones(network.edge_count, bool)
    missing = _count(network, share) // 2
    for _ in range(_SHUFFLE_ROUNDS):
        if not missing:
            return network.with_edges(u, v)
        free = np.flatnonzero(untouched)
        tries = min(len(free) // 2, missing + 256)
        first, second = random.choice(free, (2, tries), replace=False)
        flip = random.random(tries) < 0.5
        a, b = u[first], v[first]
        c, d = np.where(flip, v[second], u[second]), np.where(flip, u[second], v[second])
        made = np.c_[_pairs(a, d, n), _pairs(c, b, n)]
        allowed = (a != d) & (c != b) & _fresh(made.ravel(), taken).reshape(-1, 2).all(axis=1)
        swaps = np.flatnonzero(allowed)[:missing]
        v[first[swaps]], u[second[swaps]], v[second[swaps]] = d[swaps], c[swaps], b[swaps]
        untouched[np.r_[first[swaps], second[swaps]]] = False
        taken = np.sort(np.r_[taken, made[swaps].ravel()])
        missing -= len(swaps)
    raise EssguiError(
        f"Cannot shuffle {share:.0%} of this network's interactions and keep every degree."
    )


CHANGES: dict[str, Callable[[Network, float, np.random.Generator], Network]] = {
    "remove": remove_interactions,
    "add": add_interactions,
    "shuffle": shuffle_interactions,
}


def _count(network: Network, share: float) -> int:
    return round(share * network.edge_count)


def _pairs(a: Indices, b: Indices, size: int) -> Indices:
    """One number for each unordered pair of proteins."""
    return np.minimum(a, b).astype(np.int64) * size + np.maximum(a, b)


def _fresh(pairs: Indices, taken: Indices) -> Mask:
    """Which pairs are neither in the sorted array `taken` nor repeats of an earlier one."""
    distinct, first = np.unique(pairs, return_index=True)
    known = np.searchsorted(taken, distinct) < np.searchsorted(taken, distinct, "right")
    fresh = np.zeros(len(pairs), bool)
    fresh[first[~known]] = True
    return fresh
