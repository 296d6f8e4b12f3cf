"""The whole evaluation of the CPPK paper (Li et al. 2014), on its network or any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from essgui.data.arrays import Floats
from essgui.data.dataset import Dataset, Status
from essgui.data.defaults import RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.metrics import judge
from essgui.data.progress import SILENT, Progress
from essgui.evaluation import cppk_published as published
from essgui.evaluation.choices import choices, runnable
from essgui.evaluation.cppk_published import TOPS
from essgui.evaluation.findings import Findings
from essgui.evaluation.paper_data import is_papers_data
from essgui.evaluation.protocols import Protocol
from essgui.evaluation.studies import PAPER_METHODS, run_study
from essgui.methods.registry import BASELINES, METHODS, default_method, find_method

FIGURE_11_RIVALS = ("epc", "pec", "coewc", "orfl")
FIGURE_11_SEEDS = 50
_EXPANSIONS = ("cppk", "ceppk")


@dataclass(frozen=True, eq=False)
class PaperStudies:
    """The five studies behind Tables 1 and 2 and Figures 3 to 11."""

    dataset: Dataset
    repeats: Findings
    seed_count: Findings
    cross_validation: Findings
    robustness: Findings
    other_features: Findings

    @property
    def comparable(self) -> bool:
        return is_papers_data(self.dataset)

    def table(self, include_seeds: bool) -> pd.DataFrame:
        """Table 1 with the seeds included, Table 2 without."""
        theirs = published.TABLE_1 if include_seeds else published.TABLE_2
        rows = pd.DataFrame(
            [(key, *cell) for key, row in theirs.items() for cell in zip(TOPS, row, strict=True)],
            columns=["method", "top", "published"],
        )
        ours = self.repeats.table(include_seeds).rename(
            columns={"precision": "ours", "precision_low": "low", "precision_high": "high"}
        )
        table = ours[["method", "top", "ours", "low", "high"]].merge(rows, "left")
        table = table[table["top"].isin(TOPS) & ~table["method"].isin(("ceppk", "cdpk"))]
        table = table[["method", "top", "published", "ours", "low", "high"]].reset_index(drop=True)
        table["difference"] = table["ours"] - table["published"]
        if not include_seeds:
            missed = {key: self._seeds_as_misses(key) for key in set(table["method"])}
            cells = zip(table["method"], table["top"], strict=True)
            table["seeds_as_misses"] = [missed[key][TOPS.index(top)] for key, top in cells]
        table = table.round(4)
        return table if self.comparable else table.drop(columns=["published", "difference"])

    def _seeds_as_misses(self, key: str) -> Floats:
        """A baseline's mean precision if the seeds keep their places but earn nothing."""
        method, dataset = find_method(key), self.dataset
        if method.uses_seeds:
            return np.full(len(TOPS), np.nan)
        outcome = judge(method.rank(dataset.evidence), dataset.key)
        marked = (
            replace(outcome, hits=outcome.hits & ~np.isin(outcome.proteins, trial.seeds))
            for trial in self.repeats.trials
        )
        return np.mean([one.precision_at(TOPS) for one in marked], axis=0)

    def statements(self) -> pd.DataFrame:
        """The figures in the paper's text."""
        network, essential = self.dataset.network, self.dataset.key.essential
        u, v = network.edge_ends
        accompanied = network.sum_over_edges(1.0 * (essential[u] & essential[v])) > 0
        ceppk, epc, orfl = (self._figure_11(key) for key in ("ceppk", "epc", "orfl"))
        ours = [network.size, network.edge_count, essential.sum(), accompanied[essential].mean()]
        ours += [self._auc(True), self._auc(False), ceppk.loc[:300].min(), ceppk.min()]
        ours += [epc.mean(), orfl.max()]
        table = pd.DataFrame(published.STATEMENTS.items(), columns=["statement", "published"])
        table = table.assign(ours=np.round(ours, 4)).dropna(ignore_index=True)
        return table if self.comparable else table.drop(columns="published")

    def _auc(self, include_seeds: bool) -> float:
        table = self.repeats.table(include_seeds)
        return table["auc"][table["method"] == "cppk"].max()

    def _figure_11(self, key: str) -> pd.Series:
        table = self.other_features.table(include_seeds=True)
        table = table[(table["method"] == key) & table["top"].isin(TOPS)]
        return table.set_index("top")["precision"]


def run_paper(
    dataset: Dataset,
    seed_draws: tuple[tuple[int, ...], ...] = (),
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> PaperStudies:
    """Run the studies. A method that lacks its inputs or would take minutes is left out."""
    evidence, key = dataset.evidence, dataset.key
    if not key.complete:
        raise EssguiError(
            "The paper measures precision, which needs a complete answer key. With a partial "
            "list, compare the methods or run a study: both report seed recovery instead."
        )

    def study(protocol: Protocol, keys: Sequence[str], start: float, end: float) -> Findings:
        protocol = replace(protocol, random_state=random_state)
        methods = runnable(choices(evidence, (METHODS[key] for key in keys)))
        return run_study(evidence, key, methods, protocol, progress.part(start, end))

    fewer = Protocol("repeats", (min(FIGURE_11_SEEDS, key.count(Status.ESSENTIAL) // 2),))
    everyone = (*PAPER_METHODS, *BASELINES)
    return PaperStudies(
        dataset,
        study(Protocol("repeats", seed_draws=seed_draws), everyone, 0, 0.35),
        study(Protocol("seed-count"), _EXPANSIONS, 0.35, 0.45),
        study(Protocol("cross-validation"), _EXPANSIONS, 0.45, 0.5),
        study(Protocol("robustness", seed_draws=seed_draws), _EXPANSIONS, 0.5, 0.95),
        study(fewer, (default_method(evidence).key, *FIGURE_11_RIVALS), 0.95, 1),
    )
