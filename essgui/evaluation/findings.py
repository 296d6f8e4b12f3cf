"""What a study measured in each trial, and the means and intervals over the trials."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from essgui.data.arrays import Floats, Indices
from essgui.data.metrics import Outcome
from essgui.evaluation.protocols import ALL_REPEATS, Protocol, Setting, Trial
from essgui.methods.method import Method

# The false positive rates at which the trials' ROC curves are averaged.
ROC_RATES = np.linspace(0, 1, 51)
AUC, AUPR, ROC, CURVE = 0, 1, slice(2, 2 + len(ROC_RATES)), slice(2 + len(ROC_RATES), None)
_CURVE_POINTS = 60
PARTIAL_KEY = (
    "The answer key is partial, so this is seed recovery and not precision: the share of the "
    "other known essentials that are found."
)


def measure(outcome: Outcome, ranks: Indices, complete: bool) -> Floats:
    """One trial's figures for one method, in the order AUC, AUPR, ROC, CURVE.

    The curve is precision, or without a complete key the share of the hidden essentials found.
    """
    values = np.full(CURVE.start + len(ranks), np.nan)
    reached = ranks[ranks <= len(outcome.hits)]
    if len(reached) and (positives := outcome.cumulative_hits[-1]):
        found = outcome.cumulative_hits[reached - 1]
        values[CURVE][: len(reached)] = found / (reached if complete else positives)
        if complete:
            values[AUC], values[AUPR] = outcome.auc, outcome.aupr
            values[ROC] = np.interp(ROC_RATES, *outcome.roc)
    return values


def curve_ranks(cutoffs: tuple[int, ...], size: int) -> Indices:
    """The ranks at which trials are measured: the cut-offs, and even steps up to the last."""
    last = max(1, min(max(cutoffs), size))
    steps = np.ceil(np.linspace(0, last, _CURVE_POINTS + 1)[1:]).astype(np.int64)
    return np.union1d(steps, [cutoff for cutoff in cutoffs if cutoff <= last] or [last])


class Summary(NamedTuple):
    """Over some trials: the mean, its 95% Student interval, and the standard deviation."""

    mean: Floats
    low: Floats
    high: Floats
    sd: Floats
    trials: int


@dataclass(frozen=True, eq=False)
class Findings:
    """A study, finished or so far.

    `values[trial, method, seeds included]` is what `measure` gave, for the trials done. It is NaN
    where a method gave up, and `problems` then has its reason.
    """

    protocol: Protocol
    complete_key: bool
    methods: tuple[Method, ...]
    trials: tuple[Trial, ...]
    ranks: Indices
    values: Floats
    problems: Mapping[str, str]

    @property
    def finished(self) -> bool:
        return len(self.values) == len(self.trials)

    @property
    def measure(self) -> str:
        return "precision" if self.complete_key else "recovery"

    @property
    def caveat(self) -> str:
        return "" if self.complete_key else PARTIAL_KEY

    @property
    def tops(self) -> Indices:
        """The cut-offs that the network is large enough for, or else the longest list it gives."""
        fitting = self.ranks[np.isin(self.ranks, self.protocol.cutoffs)]
        return fitting if len(fitting) else self.ranks[-1:]

    @cached_property
    def _members(self) -> dict[Setting, list[int]]:
        members: dict[Setting, list[int]] = {setting: [] for setting in self.protocol.settings}
        for number, trial in enumerate(self.trials[: len(self.values)]):
            members[trial.setting].append(number)
            members.get(Setting(ALL_REPEATS), []).append(number)
        return {setting: numbers for setting, numbers in members.items() if numbers}

    @property
    def settings(self) -> list[Setting]:
        """Those with a trial done."""
        return list(self._members)

    def summary(self, setting: Setting, method: Method, include_seeds: bool = False) -> Summary:
        from scipy.special import stdtrit

        values = self._of(method, include_seeds)[self._members[setting]]
        count, mean = len(values), values.mean(axis=0)
        sd = values.std(axis=0, ddof=1) if count > 1 else np.full_like(mean, np.nan)
        reach = stdtrit(max(count - 1, 1), 0.975) * sd / np.sqrt(count)
        return Summary(mean, np.clip(mean - reach, 0, 1), np.clip(mean + reach, 0, 1), sd, count)

    def table(self, include_seeds: bool = False) -> pd.DataFrame:
        """A row for each method, setting and cut-off."""
        tops, at = self._cutoffs
        name, rows = self.measure, []
        for method in self.methods:
            for setting in self.settings:
                mean, low, high, sd, count = self.summary(setting, method, include_seeds)
                areas = [v[a] for a in self._areas.values() for v in (mean, low, high)]
                rows += [
                    (method.key, setting.label, top, mean[i], low[i], high[i], sd[i], *areas, count)
                    for top, i in zip(tops, at, strict=True)
                ]
        columns = ["method", "setting", "top", name, f"{name}_low", f"{name}_high", f"{name}_sd"]
        columns += [area + end for area in self._areas for end in ("", "_low", "_high")]
        return self._labelled(pd.DataFrame(rows, columns=[*columns, "trials"]), include_seeds)

    def trial_table(self, include_seeds: bool = False) -> pd.DataFrame:
        """A row for each method, trial and cut-off: what `table` averages."""
        tops, at = self._cutoffs
        done = [
            (trial.setting.label, trial.repeat, trial.fold, len(trial.seeds))
            for trial in self.trials[: len(self.values)]
        ]
        trials = pd.DataFrame(done, columns=["setting", "repeat", "fold", "seed_count"])
        if self.protocol.study != "cross-validation":
            del trials["fold"]
        keys = pd.DataFrame({"method": [method.key for method in self.methods]})
        table = keys.merge(trials, "cross").merge(pd.DataFrame({"top": tops}), "cross")
        values = np.concatenate([self._of(method, include_seeds) for method in self.methods])
        table[self.measure] = values[:, at].ravel()
        for area, position in self._areas.items():
            table[area] = values[:, position].repeat(len(tops))
        return self._labelled(table, include_seeds)

    def _of(self, method: Method, include_seeds: bool) -> Floats:
        return self.values[:, self.methods.index(method), int(include_seeds and self.complete_key)]

    @property
    def _areas(self) -> dict[str, int]:
        return {"auc": AUC, "aupr": AUPR} if self.complete_key else {}

    @property
    def _cutoffs(self) -> tuple[Indices, Indices]:
        """`tops`, and their places among the values."""
        return self.tops, CURVE.start + np.searchsorted(self.ranks, self.tops)

    def _labelled(self, table: pd.DataFrame, include_seeds: bool) -> pd.DataFrame:
        table = table.dropna(subset=self.measure, ignore_index=True)
        table.insert(0, "study", self.protocol.study)
        return table.assign(seeds="included" if include_seeds and self.complete_key else "excluded")
