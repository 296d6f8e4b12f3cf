"""Enrichment of the candidates, the selection, the shortlist or the seeds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from essgui.data.arrays import NO_PROTEINS, Indices, Texts
from essgui.data.defaults import BENCH_BUDGET
from essgui.data.progress import Progress
from essgui.evaluation.enrichment import (
    NO_TERMS,
    Enrichment,
    available_sources,
    default_sources,
    enrich,
)
from essgui.figures.enrichment import TERMS_SHOWN, enrichment_plot
from essgui.figures.plot import Plot
from essgui.workspace.section import Section, State

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace

SCOPES = CANDIDATES, SELECTION, SEEDS = ("candidates", "selection", "seeds")
_NOTHING_TO_TEST = {
    CANDIDATES: "There are no candidates to test yet. Choose some seeds.",
    SELECTION: "Select some proteins in the network or in a table to see what they share.",
    SEEDS: "There are no seeds to test yet.",
}


@dataclass(frozen=True, eq=False)
class Finding:
    """`subject` names the proteins that were tested, as in "the first 30 candidates"."""

    subject: str
    enrichment: Enrichment
    table: pd.DataFrame
    labels: Texts

    def plot(self, count: int = TERMS_SHOWN) -> Plot:
        return enrichment_plot(self.enrichment, self.labels, self.subject, count)


class Enrichments(Section):
    """After `request`, either `finding` is there or on its way, or `problem` says why not."""

    key = "enrichment"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._lighting = False
        workspace.selection_changed.connect(self._follow_selection)

    def restore(self, state: State) -> None:
        kept = state.get("kept", {})
        self.scope: str = kept.get("scope", CANDIDATES)
        self.source: str = kept.get("source", "")
        self.finding: Finding | None = None
        self.problem = ""
        self._selected = self.workspace.selection
        self._asked: tuple[object, ...] = ()
        self.changed.emit()

    def save(self) -> State:
        return {"kept": {"scope": self.scope, "source": self.source}}

    def choose(self, scope: str, source: str) -> None:
        """An empty `source` stands for the dataset's default ones."""
        self.scope, self.source = scope, source
        self.request()

    @property
    def sources(self) -> tuple[str, ...]:
        dataset = self.workspace.dataset
        chosen = self.source in available_sources(dataset)
        return (self.source,) if chosen else default_sources(dataset)

    def request(self) -> None:
        """Bring the finding up to date, if it is not. `changed` follows."""
        workspace = self.workspace
        if not workspace.is_open:
            return
        dataset, sources, (proteins, subject) = workspace.dataset, self.sources, self._group()
        question = (self.scope, sources, proteins.tobytes())
        if question == self._asked:
            return
        self._asked, self.finding = question, None
        self.problem = (
            NO_TERMS if not sources else "" if len(proteins) else _NOTHING_TO_TEST[self.scope]
        )

        def work(progress: Progress) -> Finding:
            enrichment = enrich(dataset, proteins, sources, progress)
            return Finding(
                subject, enrichment, enrichment.table(dataset), enrichment.labels(dataset)
            )

        def arrive(finding: Finding) -> None:
            self.finding = finding

        def end() -> None:
            if self.finding is None and not self.problem:
                self._asked, self.problem = (), "Stopped. Choose what to test to start again."
            self.changed.emit()

        if self.problem:
            workspace.jobs.cancel(self.key)
        else:
            workspace.jobs.start(self.key, "Testing enrichment", work, arrive, on_end=end)
        self.changed.emit()

    def light_up(self, rows: list[int]) -> None:
        """Select these terms' members. The selection under test stays the one the user made."""
        if self.finding is None or not rows:
            return
        members = self.finding.enrichment.members
        self._lighting = True
        try:
            self.workspace.select(np.unique(np.concatenate([members[row] for row in rows])))
        finally:
            self._lighting = False

    def _follow_selection(self) -> None:
        if not self._lighting:
            self._selected = self.workspace.selection

    def _group(self) -> tuple[Indices, str]:
        workspace = self.workspace
        if self.scope == SELECTION:
            return self._selected, f"the selection of {len(self._selected):,}"
        if self.scope == SEEDS:
            return workspace.seeds, f"the {len(workspace.seeds):,} seeds"
        picks = NO_PROTEINS if workspace.run is None else workspace.run.picks[: depth(workspace)]
        return picks, f"the first {len(picks):,} candidates"


def depth(workspace: Workspace) -> int:
    """How many candidates to describe: the picks so far, or a bench's worth before the first."""
    return workspace.step or BENCH_BUDGET
