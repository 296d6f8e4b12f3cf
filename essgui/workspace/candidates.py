"""The table of candidates that the window, the command line and Python all export."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from essgui.data.dataset import Dataset
from essgui.data.defaults import RANDOM_STATE
from essgui.data.progress import SILENT, Progress
from essgui.data.text import counted
from essgui.io.table_writer import labelled
from essgui.methods.method import Method
from essgui.methods.run import Run
from essgui.methods.support import support
from essgui.workspace.plan import Decision


@dataclass(frozen=True, eq=False)
class Candidates:
    """A run and what is needed to describe it. It never changes, so a job can take it along."""

    dataset: Dataset
    method: Method
    run: Run
    decisions: tuple[Decision, ...] = ()

    def table(
        self,
        steps: int,
        *,
        novel: bool = False,
        stability: int | None = None,
        random_state: int = RANDOM_STATE,
        progress: Progress = SILENT,
    ) -> pd.DataFrame:
        """The first picks with their evidence. `attrs["note"]` says if the run ended sooner."""
        dataset, run = self.dataset, self.run
        picks, names = run.picks[:steps], dataset.names.name
        table = pd.DataFrame(
            {
                "rank": np.arange(1, len(picks) + 1),
                "protein": dataset.network.proteins[picks],
                "name": names[picks],
                "score": run.scores[:steps],
                "status": dataset.key.words[picks],
                "description": dataset.names.description[picks],
            }
        )
        supports = []
        for protein in picks:
            progress.check()
            supports.append(support(dataset.network, run, protein))
        for source, is_seed in (("seeds", True), ("picks", False)):
            parts = [(s, s.from_seed == is_seed) for s in supports]
            if run.weights is not None:
                table[f"score_from_{source}"] = [s.weights[own].sum() for s, own in parts]
            table[f"supporting_{source}"] = [
                "; ".join(names[s.neighbours[own]]) for s, own in parts
            ]
        table["picked_by"] = np.where(run.by_hand[:steps], "hand", self.method.key)
        if stability:
            from essgui.evaluation.stability import stability as measure

            shares = measure(
                dataset.evidence,
                self.method,
                run.seeds,
                stability,
                run.steering,
                random_state=random_state,
                progress=progress,
            )
            table[f"stability_top_{stability}"] = np.where(
                run.by_hand[:steps], np.nan, shares[picks]
            )
        if notes := {d.protein: d.note for d in self.decisions if d.note}:
            table["note"] = [notes.get(protein, "") for protein in table["protein"]]
        if novel:
            table = table[~dataset.key.essential[picks]].reset_index(drop=True)
        table = labelled(table, dataset)
        table.attrs["note"] = self.ending if steps > len(run) else ""
        return table

    @property
    def ending(self) -> str:
        """What to say when there is no next pick."""
        picks = counted(len(self.run), "pick")
        if self.run.weights is None:
            return (
                f"The ranking ends after {picks}: {self.method.name} has no score "
                "for any other candidate."
            )
        if not len(self.run):
            return "There is no candidate: the seeds have no other neighbour. Add more seeds."
        return f"The expansion ends after {picks}: no other protein can be reached."
