"""The one result that every method returns and every curve, table and export consumes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from essgui.data.arrays import NO_PROTEINS, Floats, Indices

# Scores that agree in this many leading bits (about 11 digits) differ only by rounding error.
_TIE_BITS = 36


@dataclass(frozen=True, eq=False)
class Ranking:
    """Proteins from most to least probably essential.

    `scores` has a value for every protein, higher being more essential, and NaN for the seeds of
    a method that uses seeds. `order` holds every protein but those seeds. `level` numbers the
    places along `order`: proteins that tie share a level, and stand in identifier order.
    """

    scores: Floats
    order: Indices
    level: Indices
    seeds: Indices

    @classmethod
    def from_scores(cls, scores: Floats | Indices, seeds: Indices = NO_PROTEINS) -> Ranking:
        values = np.array(scores, float)
        others = np.delete(np.arange(len(values)), seeds)
        mantissa, exponent = np.frexp(values[others])
        rounded = np.ldexp(np.round(np.ldexp(mantissa, _TIE_BITS)), exponent - _TIE_BITS)
        places = np.argsort(-rounded, kind="stable")
        level = np.zeros(len(others), np.int64)
        np.cumsum(rounded[places][1:] != rounded[places][:-1], out=level[1:])
        values[seeds] = np.nan
        return cls(values, others[places], level, seeds)

    @classmethod
    def from_order(cls, picks: Indices, size: int, seeds: Indices) -> Ranking:
        """From successive picks. Proteins never picked share the last rank, with score 0."""
        scores = np.zeros(size)
        scores[picks] = size - np.arange(len(picks))
        return cls.from_scores(scores, seeds)

    @cached_property
    def rank(self) -> Indices:
        """Each protein's place in `order`, from 1; 0 for a seed."""
        rank = np.zeros(len(self.scores), np.int64)
        rank[self.order] = np.arange(1, len(self.order) + 1)
        return rank
