"""The shortlist being drawn up, and those that have been saved for the bench."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

import pandas as pd

from essgui.data.defaults import BENCH_BUDGET
from essgui.data.errors import EssguiError
from essgui.evaluation.shortlist import PER_CLUSTER, Shortlist, draw_up
from essgui.workspace.clusters import Clusters
from essgui.workspace.plan import Decision
from essgui.workspace.section import Section, State


@dataclass(frozen=True)
class SavedShortlist:
    """A list as it stood when it was saved. Later seeds, methods and data never change it."""

    title: str
    origin: str
    rows: list[dict[str, Any]]

    def table(self, decisions: Iterable[Decision]) -> pd.DataFrame:
        """The frozen rows, with today's lab results and notes."""
        said = {decision.protein: decision for decision in decisions}
        table = pd.DataFrame(self.rows).astype({"score": float})
        own = [said.get(protein, Decision(protein)) for protein in table["protein"]]
        table.insert(3, "lab_result", [decision.result_words for decision in own])
        table.loc[table["status"].eq("untested") & table["lab_result"].ne(""), "status"] = "tested"
        return table.assign(note=[decision.note for decision in own])

    def tally(self, decisions: Iterable[Decision]) -> str:
        """How the list has fared at the bench. Picks made by hand are counted apart."""
        results = {d.protein: d.essential for d in decisions if d.essential is not None}
        tested = [row for row in self.rows if row["protein"] in results]
        if not tested:
            return f"None of the {len(self.rows):,} has been tested yet."

        def score(rows: list[dict[str, Any]]) -> str:
            return f"{sum(results[row['protein']] for row in rows):,} of {len(rows):,}"

        text = f"{score(tested)} tested were essential"
        if by_hand := [row for row in tested if row["picked_by"] == "hand"]:
            picked = [row for row in tested if row["picked_by"] != "hand"]
            text += f" (the method's picks: {score(picked)}; picks by hand: {score(by_hand)})"
        waiting = len(self.rows) - len(tested)
        return f"{text}; {waiting:,} still to test." if waiting else f"{text}."


class Shortlists(Section):
    key = "shortlists"

    def restore(self, state: State) -> None:
        kept = state.get("kept", {})
        self.size: int = kept.get("size", BENCH_BUDGET)
        self.per_cluster: int = kept.get("per_cluster", PER_CLUSTER)
        self.novel: bool = kept.get("novel", False)
        self.saved = tuple(SavedShortlist(**fields) for fields in kept.get("saved", ()))
        self.changed.emit()

    def save(self) -> State:
        saved = [asdict(shortlist) for shortlist in self.saved]
        limits = {"size": self.size, "per_cluster": self.per_cluster, "novel": self.novel}
        return {"kept": limits | {"saved": saved}}

    def draft(self) -> Shortlist | None:
        """The list that the current run gives; None until the run and `Clusters` are there."""
        run, clusters = self.workspace.run, self.workspace.section(Clusters)
        if run is None or clusters.cluster is None or clusters.terms is None:
            return None
        network = self.workspace.dataset.network
        limits = (self.size, self.per_cluster, self.workspace.key.essential if self.novel else None)
        return draw_up(network, run, clusters.cluster, clusters.terms, *limits)

    def set_limits(self, size: int, per_cluster: int) -> None:
        if (size, per_cluster) != (self.size, self.per_cluster):
            self.size, self.per_cluster = size, per_cluster
            self._note_change()

    def set_novel(self, novel: bool) -> None:
        self.novel = novel
        self._note_change()

    def freeze(self) -> SavedShortlist:
        """Save the draft."""
        workspace, draft = self.workspace, self.draft()
        if draft is None or not len(draft.proteins):
            raise EssguiError("There is no shortlist to save yet. Choose some seeds first.")
        table = draft.table(workspace.dataset, workspace.method.key)
        limit = f", at most {self.per_cluster} from a cluster" if self.per_cluster else ""
        taken = {saved.title for saved in self.saved}
        titles = (f"Shortlist {number}" for number in range(len(taken) + 1, 2 * len(taken) + 2))
        frozen = SavedShortlist(
            next(title for title in titles if title not in taken),
            f"Saved on {date.today():%Y-%m-%d} from {workspace.method.name} with "
            f"{len(workspace.seeds):,} seeds on {workspace.dataset.title}{limit}.",
            table.astype(object).where(table.notna(), None).to_dict("records"),
        )
        self.saved += (frozen,)
        self._note_change()
        return frozen

    def discard(self, shortlist: SavedShortlist) -> None:
        """Its proteins keep their lab results."""
        self.saved = tuple(saved for saved in self.saved if saved is not shortlist)
        self._note_change()

    def _note_change(self) -> None:
        self.workspace.touch()
        self.changed.emit()
