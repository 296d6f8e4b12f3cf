"""The four studies of the CPPK paper, as lists of trials. The defaults are the paper's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from essgui.data.arrays import Indices
from essgui.data.dataset import AnswerKey, Status
from essgui.data.defaults import CUTOFFS, EXAMPLE_SEEDS, RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.network import Network
from essgui.evaluation.perturbation import CHANGES

STUDIES = {
    "repeats": "How much does the result depend on which seeds you happen to know?",
    "seed-count": "How many seeds are enough?",
    "cross-validation": "Seeded with one fold of the essential proteins, are the others found?",
    "robustness": "Does the result survive missing, false or misplaced interactions?",
}
SEED_COUNTS = (10, 20, 40, 50, 100, 150, 200, 250)
PERCENTS = (5.0, 10.0, 15.0, 20.0, 25.0)
REPEATS, FOLD_REPEATS, FOLDS = 20, 5, 10
MOST_TRIALS = 5000
UNCHANGED, ALL_REPEATS = "unchanged", "all repeats"
# Each use of randomness has a stream of its own, so one setting never shifts another's draws.
_SEEDS, _FOLDS, _NETWORKS = range(3)


class Setting(NamedTuple):
    """What a group of trials has in common. A study reports a mean for each."""

    label: str
    change: str = ""
    percent: float = 0.0


class Trial(NamedTuple):
    """One seed set on one network. `repeat` and `fold` count from 1; 0 means no fold."""

    setting: Setting
    repeat: int
    seeds: Indices
    fold: int = 0


@dataclass(frozen=True)
class Protocol:
    """A study's settings. Those left as None take the paper's value, as far as the data allows.

    `seed_draws` replaces the random seed sets of the repeats and robustness studies.
    """

    study: str
    seed_counts: tuple[int, ...] | None = None
    repeats: int | None = None
    folds: int = FOLDS
    changes: tuple[str, ...] = tuple(CHANGES)
    percents: tuple[float, ...] = PERCENTS
    cutoffs: tuple[int, ...] = CUTOFFS
    seed_draws: tuple[tuple[int, ...], ...] = ()
    skip_unknown: bool = False
    random_state: int = RANDOM_STATE

    def fitted(self, key: AnswerKey) -> Protocol:
        """With every default filled in and every value checked."""
        if self.study not in STUDIES:
            raise EssguiError(
                f"There is no study called {self.study!r}. Choose from: {', '.join(STUDIES)}."
            )
        known = key.count(Status.ESSENTIAL)
        if known < 2:
            raise EssguiError(
                "A study seeds each method with some essential proteins and looks for the others, "
                f"and {known} are known in this network. Add a list of essential proteins."
            )
        fitted = self.with_defaults(key)
        fitted._check(known)
        _require(
            all(key.essential[list(draw)].sum() < known for draw in self.seed_draws),
            "A seed set holds every known essential protein, which leaves none to find.",
        )
        return fitted

    def with_defaults(self, key: AnswerKey) -> Protocol:
        folded = self.study == "cross-validation"
        repeats = len(self.seed_draws) or (FOLD_REPEATS if folded else REPEATS)
        counts = self.seed_counts or self._usual_counts(key.count(Status.ESSENTIAL))
        return replace(
            self,
            seed_counts=tuple(sorted(set(counts))),
            repeats=repeats if self.repeats is None else self.repeats,
            changes=tuple(dict.fromkeys(self.changes)),
            percents=tuple(sorted(set(self.percents))),
            cutoffs=tuple(sorted(set(self.cutoffs))),
            skip_unknown=self.skip_unknown and key.complete,
        )

    def _usual_counts(self, known: int) -> list[int]:
        """At most half of the known essentials are seeds, so that enough are left to find."""
        if self.seed_draws or self.study == "cross-validation":
            return []
        if self.study == "seed-count":
            return [count for count in SEED_COUNTS if count <= known // 2] or [known // 2]
        return [min(EXAMPLE_SEEDS, known // 2)]

    def _check(self, known: int) -> None:
        counts, repeats, draws = self.seed_counts or (), self.repeats or 0, len(self.seed_draws)
        folded, perturbed = self.study == "cross-validation", self.study == "robustness"
        _require(repeats >= 1, "A study needs at least one repeat.")
        _require(self.random_state >= 0, "The random state cannot be negative.")
        _require(min(self.cutoffs, default=0) >= 1, "Give cut-offs of 1 or more.")
        _require(
            all(0 < count < known for count in counts),
            f"The network has {known:,} known essential proteins and some must be left to find. "
            f"Choose seed counts from 1 to {known - 1:,}.",
        )
        if draws:
            _require(
                self.study in ("repeats", "robustness") and not counts,
                "Given seed sets serve the repeats and robustness studies, with no seed count.",
            )
            _require(repeats <= draws, f"{draws:,} seed sets allow at most {draws:,} repeats.")
        if folded:
            _require(not counts, "In cross-validation the folds decide the number of seeds.")
            _require(
                2 <= self.folds <= known,
                f"Each fold needs an essential protein. Choose from 2 to {known:,} folds.",
            )
        if self.study != "seed-count":
            _require(len(counts) <= 1, "Only the seed-count study takes several seed counts.")
        if perturbed:
            _require(
                bool(self.changes) and set(self.changes) <= set(CHANGES),
                f"Choose the changes to the network from: {', '.join(CHANGES)}.",
            )
            _require(
                bool(self.percents) and all(0 < percent < 100 for percent in self.percents),
                "Give the shares of interactions to change as percentages between 0 and 100.",
            )
        _require(
            self.trial_count <= MOST_TRIALS,
            f"That makes {self.trial_count:,} trials, and the limit is {MOST_TRIALS:,}. "
            "Choose fewer repeats or settings.",
        )

    @property
    def trial_count(self) -> int:
        each = self.folds if self.study == "cross-validation" else len(self.settings)
        return (self.repeats or 0) * each

    @property
    def settings(self) -> list[Setting]:
        if self.study == "cross-validation":
            repeats = (Setting(f"repeat {r + 1}") for r in range(self.repeats or 0))
            return [Setting(ALL_REPEATS), *repeats]
        if self.study == "robustness":
            changed = (Setting(f"{c} {p:g}%", c, p) for c in self.changes for p in self.percents)
            return [Setting(UNCHANGED), *changed]
        if self.seed_draws:
            sizes = {len(draw) for draw in self.seed_draws}
            return [Setting(f"{sizes.pop()} seeds" if len(sizes) == 1 else "given seeds")]
        return [Setting(f"{count} seeds") for count in self.seed_counts or ()]

    def trials(self, key: AnswerKey) -> Iterator[Trial]:
        """Repeat by repeat, so that every setting has a curve early on."""
        settings = self.settings
        for repeat in range(1, (self.repeats or 0) + 1):
            if self.study == "cross-validation":
                shuffled = self._random(_FOLDS, repeat).permutation(np.flatnonzero(key.essential))
                for fold, seeds in enumerate(np.array_split(shuffled, self.folds), 1):
                    yield Trial(settings[repeat], repeat, np.sort(seeds), fold)
                continue
            seed_sets = [
                key.draw_seeds(count, self._random(_SEEDS, repeat, count))
                for count in self.seed_counts or ()
            ] or [np.unique(self.seed_draws[repeat - 1])]
            if self.study == "robustness":
                seed_sets *= len(settings)
            for setting, seeds in zip(settings, seed_sets, strict=True):
                yield Trial(setting, repeat, seeds)

    def changed(self, network: Network, trial: Trial) -> Network:
        """The network that every method sees in a trial of the robustness study."""
        _, change, percent = trial.setting
        stream = (_NETWORKS, trial.repeat, list(CHANGES).index(change), round(1000 * percent))
        return CHANGES[change](network, percent / 100, self._random(*stream))

    def _random(self, *stream: int) -> np.random.Generator:
        return np.random.default_rng([self.random_state, *stream])


def whole_numbers(text: str, what: str) -> tuple[int, ...]:
    """From a typed list such as "50, 100 150". `what` names it in the error."""
    words = _words(text)
    _require(
        bool(words) and all(word.isdecimal() and len(word) < 10 for word in words),
        f"Give the {what} as whole numbers separated by commas, not {text!r}.",
    )
    return tuple(map(int, words))


def percentages(text: str) -> tuple[float, ...]:
    """From a typed list such as "5, 12.5%"."""
    try:
        return tuple(map(float, _words(text.replace("%", " "))))
    except ValueError:
        raise EssguiError(
            f"Give the percentages as numbers separated by commas, not {text!r}."
        ) from None


def _words(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise EssguiError(otherwise)
