"""How a ranking fares against an answer key."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from essgui.data.arrays import NO_PROTEINS, Floats, Indices, Mask
from essgui.data.dataset import AnswerKey, Status
from essgui.data.ranking import Ranking


@dataclass(frozen=True, eq=False)
class Outcome:
    """The judged proteins in rank order, which of them are essential, and their tie levels."""

    proteins: Indices
    hits: Mask
    level: Indices

    @cached_property
    def cumulative_hits(self) -> Indices:
        return np.cumsum(self.hits)

    @cached_property
    def precision(self) -> Floats:
        """The share of essential proteins among the first 1, 2, 3 and so on."""
        return self.cumulative_hits / np.arange(1, len(self.hits) + 1)

    def precision_at(self, cutoffs: Sequence[int]) -> Floats:
        """NaN for a cut-off past the end of the ranking."""
        last = len(self.hits)
        return np.array([self.precision[k - 1] if 0 < k <= last else np.nan for k in cutoffs])

    @cached_property
    def _at_thresholds(self) -> tuple[Indices, Indices]:
        """True and false positives before any protein and after each group of ties."""
        ends = np.flatnonzero(np.diff(self.level, append=self.level[-1:] + 1))
        true = self.cumulative_hits[ends]
        return np.r_[0, true], np.r_[0, ends + 1 - true]

    @cached_property
    def roc(self) -> tuple[Floats, Floats]:
        """False and true positive rates. Ties make a diagonal segment."""
        true, false = self._at_thresholds
        return _share(false, false[-1]), _share(true, true[-1])

    @cached_property
    def precision_recall(self) -> tuple[Floats, Floats]:
        """Recall and precision after each group of ties."""
        true, false = self._at_thresholds
        return _share(true[1:], true[-1]), true[1:] / (true + false)[1:]

    @cached_property
    def auc(self) -> float:
        """NaN unless both essential and other proteins were judged."""
        false_rate, true_rate = self.roc
        return float(np.trapezoid(true_rate, false_rate)) if len(self.hits) else np.nan

    @cached_property
    def aupr(self) -> float:
        """Average precision: the step sum under the precision-recall curve."""
        recall, precision = self.precision_recall
        return float(np.sum(np.diff(recall, prepend=0) * precision)) if len(self.hits) else np.nan

    def at_cutoff(self, cutoff: int) -> dict[str, float]:
        """The confusion measures when the first `cutoff` proteins are called essential."""
        called, others = self.hits[:cutoff], self.hits[cutoff:]
        tp, fn = int(called.sum()), int(others.sum())
        fp, tn = len(called) - tp, len(others) - fn
        spread = float((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
        fractions = {
            "sn": (tp, tp + fn),
            "sp": (tn, tn + fp),
            "fpr": (fp, tn + fp),
            "ppv": (tp, tp + fp),
            "npv": (tn, tn + fn),
            "f": (2 * tp, 2 * tp + fp + fn),
            "acc": (tp + tn, len(self.hits)),
            "mcc": (tp * tn - fp * fn, spread),
        }
        return {name: part / whole if whole else 0.0 for name, (part, whole) in fractions.items()}


def _share(parts: Indices, whole: int) -> Floats:
    return parts / whole if whole else np.full(len(parts), np.nan)


def judge(
    ranking: Ranking,
    key: AnswerKey,
    seeds: Indices = NO_PROTEINS,
    *,
    include_seeds: bool = False,
    skip_unknown: bool = False,
    leave_out: Indices = NO_PROTEINS,
) -> Outcome:
    """Mark a ranking. By default `seeds` are removed from it and from the positives.

    With `include_seeds` a seeded ranking gets its seeds first, which flatters it, and any other
    ranking keeps them where they fall. `leave_out` removes further proteins, such as hand picks.
    """
    order, level = ranking.order, ranking.level
    kept = key.status != Status.UNKNOWN if skip_unknown else np.ones(len(key.status), bool)
    kept[leave_out] = False
    if include_seeds:
        order = np.r_[ranking.seeds, order]
        level = np.r_[np.full(len(ranking.seeds), -1), level]
    else:
        kept[seeds] = False
    stays = kept[order]
    return Outcome(order[stays], key.essential[order[stays]], level[stays])
