"""Scores that need no seeds: made to tie where they should, and kept on disk."""

from collections.abc import Callable

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.evidence import Evidence
from essgui.io.cache import cached, is_cached

_ROUNDING_ERROR = 1e-11


def settle_ties(scores: Floats | Indices) -> Floats:
    """Give one value to scores that differ by rounding error alone.

    Rounding each score would not do: two that are almost equal can lie either side of a digit.
    """
    settled = np.array(scores, float)
    order = np.argsort(settled)
    ordered = settled[order]
    with np.errstate(invalid="ignore"):
        same = np.diff(ordered, prepend=np.nan) < _ROUNDING_ERROR * np.abs(ordered)
    settled[order] = ordered[np.maximum.accumulate(np.arange(len(order)) * ~same)]
    return settled


def stored_scores(
    function: str, needs: tuple[str, ...], evidence: Evidence, compute: Callable[[], Floats]
) -> Floats:
    if evidence.throwaway:
        return compute()
    return cached(_key(function, needs, evidence), compute, np.ndarray.tobytes, np.frombuffer)


def is_stored(function: str, needs: tuple[str, ...], evidence: Evidence) -> bool:
    return not evidence.throwaway and is_cached(_key(function, needs, evidence))


def _key(function: str, needs: tuple[str, ...], evidence: Evidence) -> tuple[str, ...]:
    """Only what the method reads, so that a new expression file leaves betweenness in the cache."""
    inputs = Evidence(evidence.network, **{need: getattr(evidence, need) for need in needs})
    return "scores", function, evidence.remember(("fingerprint", needs), lambda: inputs.fingerprint)
