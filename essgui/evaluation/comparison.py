"""Several methods side by side on one set of seeds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from essgui.data.arrays import Indices
from essgui.data.dataset import Dataset
from essgui.data.defaults import CUTOFFS, RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.metrics import Outcome
from essgui.data.progress import SILENT, Progress
from essgui.data.ranking import Ranking
from essgui.evaluation.recovery import Recovery, recover
from essgui.methods.method import Method

CUTOFF = 100
# Each measure's column, its usual abbreviation and its meaning.
MEASURES = {
    "auc": ("AUC", "Area under the ROC curve: 0.5 is chance, 1 is perfect."),
    "aupr": ("AUPR", "Area under the precision-recall curve (average precision)."),
    "sn": ("SN", "Sensitivity: the share of the essential proteins that are above the cut-off."),
    "sp": ("SP", "Specificity: the share of the other proteins that are below the cut-off."),
    "fpr": ("FPR", "False positive rate: the share of the other proteins above the cut-off."),
    "ppv": ("PPV", "Positive predictive value (precision): the share essential above the cut-off."),
    "npv": ("NPV", "Negative predictive value: the share not essential below the cut-off."),
    "f": ("F", "F-measure: the harmonic mean of SN and PPV."),
    "acc": ("ACC", "Accuracy: the share of all proteins on the right side of the cut-off."),
    "mcc": ("MCC", "Matthews correlation coefficient: 0 is chance, 1 is perfect."),
}
NO_KEY = (
    "There is no complete answer key, so this is seed recovery and not precision: known essential "
    "proteins are hidden in turn, to see how early each method finds them."
)


def seeds_note(count: int, include_seeds: bool) -> str:
    if include_seeds:
        return f"Seeds included ({count:,}): they count as hits, which flatters the seeded methods."
    return f"The seeds ({count:,}) are removed from every ranking."


def reasons(problems: Mapping[str, str]) -> str:
    """Why methods were left out. A reason that several share is given once."""
    return " ".join(dict.fromkeys(problems.values()))


class Ranked(NamedTuple):
    """The rankings that could be made, and by key why each other method has none."""

    rankings: dict[Method, Ranking]
    problems: dict[str, str]

    def require(self) -> dict[Method, Ranking]:
        """The rankings, of which there must be at least one."""
        if not self.rankings:
            raise EssguiError(reasons(self.problems) or "Choose at least one method.")
        return self.rankings


class Recovered(NamedTuple):
    """Where each method ranked the hidden seeds, and by key why each other method could not."""

    places: dict[Method, Indices]
    problems: dict[str, str]

    def recovery(self, size: int, known: Indices, methods: Sequence[Method]) -> Recovery:
        """Of these methods, as far as they are done."""
        done = {method: self.places[method] for method in methods if method in self.places}
        planned = sum(method.key not in self.problems for method in methods)
        by_key = {method.key: places for method, places in done.items()}
        return Recovery(size, known, tuple(done), by_key, planned)


def rank_each(
    evidence: Evidence, seeds: Indices, methods: Sequence[Method], progress: Progress = SILENT
) -> Ranked:
    """A method that cannot run or gives up is set aside. A partial result follows each method."""
    rankings, problems = {}, {}
    for done, method in enumerate(methods):
        part = progress.part(done / len(methods), (done + 1) / len(methods))
        part.update(0, method.name)
        try:
            rankings[method] = method.rank(evidence, seeds, part)
        except EssguiError as error:
            problems[method.key] = str(error)
        progress.partial(Ranked(dict(rankings), dict(problems)))
    return Ranked(rankings, problems)


def recover_each(
    evidence: Evidence,
    known: Indices,
    methods: Sequence[Method],
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> Recovered:
    """Seed recovery in place of precision, a method at a time so that none can sink the rest."""
    places, problems = {}, {}
    for done, method in enumerate(methods):
        part = progress.part(done / len(methods), (done + 1) / len(methods))
        try:
            found = recover(evidence, known, [method], random_state=random_state, progress=part)
            places[method] = found.places[method.key]
        except EssguiError as error:
            problems[method.key] = str(error)
        progress.partial(Recovered(dict(places), dict(problems)))
    return Recovered(places, problems)


def measures_table(
    outcomes: Mapping[Method, Outcome], cutoff: int = CUTOFF, tops: Sequence[int] = CUTOFFS
) -> pd.DataFrame:
    """A row for each method: precision at `tops`, AUC, AUPR and the measures at `cutoff`."""
    rows = []
    for method, outcome in outcomes.items():
        reached = [top for top in tops if top <= len(outcome.hits)]
        precision = zip(reached, outcome.precision_at(reached), strict=True)
        rows.append(
            {"method": method.key}
            | {f"precision_{top}": value for top, value in precision}
            | {"auc": outcome.auc, "aupr": outcome.aupr, "cutoff": min(cutoff, len(outcome.hits))}
            | outcome.at_cutoff(cutoff)
        )
    return pd.DataFrame(rows)


class TopLists:
    """Each method's first `cutoff` proteins, to see where the methods agree."""

    def __init__(self, outcomes: Mapping[Method, Outcome], cutoff: int) -> None:
        self.lists = {method: outcome.proteins[:cutoff] for method, outcome in outcomes.items()}
        size = 1 + max((top.max(initial=0) for top in self.lists.values()), default=0)
        self._listed = np.zeros((len(self.lists), size), np.float32)
        for row, top in zip(self._listed, self.lists.values(), strict=True):
            row[top] = 1
        self._times = self._listed.sum(axis=0)

    def overlap(self) -> Indices:
        """How many proteins each pair of lists shares."""
        return (self._listed @ self._listed.T).astype(np.int64)

    def overlap_table(self) -> pd.DataFrame:
        keys = [method.key for method in self.lists]
        shared = pd.DataFrame(self.overlap(), pd.Index(keys, name="method"), keys)
        return shared.reset_index(allow_duplicates=True)

    def unique_table(self, dataset: Dataset) -> pd.DataFrame:
        """The proteins that are in one list alone."""
        described = (dataset.network.proteins, dataset.names.name, dataset.key.words)
        rows = [
            (method.key, rank, *(column[protein] for column in described))
            for method in self.lists
            for rank, protein in zip(*self.only_in(method), strict=True)
        ]
        return pd.DataFrame(rows, columns=["method", "rank", "protein", "name", "status"])

    def only_in(self, method: Method, rival: Method | None = None) -> tuple[Indices, Indices]:
        """The ranks and proteins of one list that a rival's lacks, or that every other lacks."""
        top = self.lists[method]
        elsewhere = self._listed[list(self.lists).index(rival)] if rival else self._times - 1
        places = np.flatnonzero(elsewhere[top] == 0)
        return places + 1, top[places]
