"""How the current run compares with the ticked baselines and a pinned run.

With a complete answer key that is precision and ROC. Without one it is seed recovery.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import pandas as pd

from essgui.data.arrays import Indices
from essgui.data.defaults import STEPS
from essgui.data.metrics import Outcome
from essgui.data.progress import Progress
from essgui.data.ranking import Ranking
from essgui.evaluation.comparison import Ranked, Recovered, rank_each, recover_each
from essgui.evaluation.recovery import Recovery, recommend
from essgui.figures.curves import precision_plot, roc_plot
from essgui.figures.plot import Plot
from essgui.figures.recovery import lead_plot, recovery_plot
from essgui.methods.method import Method
from essgui.workspace.plan import locate
from essgui.workspace.section import Section, State
from essgui.workspace.workspace import Workspace

Result = TypeVar("Result")

DEFAULT_BASELINES = ("dc", "bc", "nc", "combined")
_PINNED_COLOUR = "#7A6FBE"
_JOB = "baselines"


@dataclass(frozen=True, eq=False)
class Pinned:
    """A run kept for comparison. `leave_out` are the proteins that the user had steered."""

    label: str
    picks: Indices
    seeds: Indices
    leave_out: Indices

    def ranking(self, size: int) -> Ranking:
        return Ranking.from_order(self.picks, size, self.seeds)


def plot_limit(rank: int) -> int | None:
    """How far a plot by rank runs to show this one. It grows in leaps; None is the whole way."""
    return next((limit for limit in (STEPS, 4 * STEPS) if rank <= limit), None)


class Performance(Section):
    key = "performance"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        for signal in (workspace.run_changed, workspace.judging_changed, workspace.methods_changed):
            signal.connect(self._refresh)

    def restore(self, state: State) -> None:
        evidence = self.workspace.dataset.evidence
        defaults = map(self.workspace.usable_method, DEFAULT_BASELINES)
        quick = [method.affordable(evidence).key for method in defaults if method]
        self.baselines: tuple[str, ...] = tuple(state.get("baselines", quick))
        self.pinned: Pinned | None = None
        if saved := state.get("kept"):
            network = self.workspace.dataset.network
            picks = saved["picks"]["protein"].map(network.position).dropna().to_numpy(np.int64)
            others = (locate(network, saved[name]) for name in ("seeds", "leave_out"))
            self.pinned = Pinned(saved["label"], picks, *others)
        self._rankings: dict[Method, Ranking] = {}
        self._recovery: Recovery | None = None
        self._obstacle = ""
        self._asked: object = None
        self._seeds = self.workspace.seeds
        self._refresh()

    def save(self) -> State:
        state: State = {"baselines": list(self.baselines)}
        if pinned := self.pinned:
            names = self.workspace.dataset.network.proteins
            state["kept"] = {
                "label": pinned.label,
                "picks": pd.DataFrame({"protein": names[pinned.picks]}),
                "seeds": list(names[pinned.seeds]),
                "leave_out": list(names[pinned.leave_out]),
            }
        return state

    def tick(self, key: str, ticked: bool) -> None:
        self.baselines = (*(k for k in self.baselines if k != key), *[key] * ticked)
        self._refresh()

    def pin(self) -> None:
        """Keep the current run to compare the next one with."""
        run = self.workspace.candidates().run
        label = f"Pinned {self.workspace.method.name}, {len(run.seeds):,} seeds"
        self._set_pinned(Pinned(label, run.picks, run.seeds, run.steering.touched))

    def unpin(self) -> None:
        self._set_pinned(None)

    @property
    def recommended(self) -> Method | None:
        """Another method, if seed recovery shows it clearly ahead."""
        if self._recovery is None or self.workspace.key.complete:
            return None
        return recommend(self._recovery, self.workspace.method).method

    def plots(self) -> tuple[Plot, Plot]:
        """The same two objects until something in them changes."""
        limit = plot_limit(self.workspace.step)
        if limit not in self._plots:
            self._plots[limit] = self._describe(limit)
        return self._plots[limit]

    def marks(self, step: int) -> tuple[int, tuple[float, float] | None]:
        """Where a step lies: its rank on the first plot, and its point on the ROC curve."""
        outcome = self._outcome
        if outcome is None:
            return step, None
        judged = int(self._judged[step])
        hits = int(outcome.cumulative_hits[judged - 1]) if judged else 0
        positives = int(outcome.cumulative_hits[-1]) if len(outcome.hits) else 0
        if not 0 < positives < len(outcome.hits):
            return judged, None
        return judged, ((judged - hits) / (len(outcome.hits) - positives), hits / positives)

    def spots(self, proteins: Indices) -> tuple[tuple[float, float], ...]:
        """Where these proteins lie on the current method's precision curve."""
        if self._outcome is None or not len(proteins):
            return ()
        places = np.flatnonzero(np.isin(self._outcome.proteins, proteins))[:200]
        return tuple(zip(places + 1.0, self._outcome.precision[places], strict=True))

    def step_at(self, rank: float) -> int:
        """The step that a rank on the first plot stands for."""
        if self._outcome is None:
            return round(rank)
        return int(np.searchsorted(self._judged, round(rank)))

    def _set_pinned(self, pinned: Pinned | None) -> None:
        self.pinned = pinned
        self.workspace.touch()
        self._redraw()

    def _rivals(self) -> list[Method]:
        usable = map(self.workspace.usable_method, self.baselines)
        return [method for method in usable if method and method != self.workspace.method]

    def _refresh(self) -> None:
        workspace = self.workspace
        if not np.array_equal(workspace.seeds, self._seeds):
            self._seeds = workspace.seeds
            self._rankings = {m: r for m, r in self._rankings.items() if not m.uses_seeds}
        known = workspace.seeds if workspace.key.complete else workspace.known_essential
        ready = workspace.run is not None
        asked = (workspace.key.complete, known.tobytes(), workspace.method, self._rivals(), ready)
        if asked != self._asked:
            workspace.jobs.cancel(_JOB)
            self._asked, self._recovery, self._obstacle = asked, None, ""
            if ready:
                self._rank_rivals() if workspace.key.complete else self._recover(known)
        self._redraw()

    def _rank_rivals(self) -> None:
        evidence, seeds = self.workspace.dataset.evidence, self.workspace.seeds
        missing = [method for method in self._rivals() if method not in self._rankings]

        def work(progress: Progress) -> Ranked:
            missing.sort(key=lambda method: (method.kind == "seeded", method.wait(evidence)))
            return rank_each(evidence, seeds, missing, progress)

        def arrive(ranked: Ranked) -> None:
            self._rankings |= ranked.rankings
            self._untick(ranked.problems)

        if missing:
            self._start("Computing baselines", work, arrive)

    def _recover(self, known: Indices) -> None:
        evidence = self.workspace.dataset.evidence
        methods = [self.workspace.method, *self._rivals()]

        def work(progress: Progress) -> Recovered:
            return recover_each(evidence, known, methods, progress=progress)

        def arrive(recovered: Recovered) -> None:
            if problem := recovered.problems.get(methods[0].key):
                self._obstacle = problem
                self._redraw()
            else:
                self._recovery = recovered.recovery(evidence.network.size, known, methods)
                self._untick(recovered.problems)

        self._start("Hiding seeds to test the methods", work, arrive)

    def _start(
        self, label: str, work: Callable[[Progress], Result], arrive: Callable[[Result], None]
    ) -> None:
        """`work` hands over all its results as partial ones."""
        finished: list[Result] = []

        def end() -> None:
            if not finished:
                self._asked, self._obstacle = None, "Stopped. Choose Expansion > Run again."
                self._redraw()

        self.workspace.jobs.start(_JOB, label, work, finished.append, on_partial=arrive, on_end=end)

    def _untick(self, problems: dict[str, str]) -> None:
        """A baseline that gives up holds up no other."""
        for key in problems.keys() & self.baselines:
            self.baselines = tuple(other for other in self.baselines if other != key)
            self.workspace.said.emit(problems[key])
        self._redraw()

    def _redraw(self) -> None:
        workspace, run = self.workspace, self.workspace.run
        self._plots: dict[int | None, tuple[Plot, Plot]] = {}
        self._outcome: Outcome | None = None
        if run is not None and workspace.key.complete:
            self._outcome = workspace.judge(run.ranking)
            place = np.zeros(run.size, np.int64)
            place[self._outcome.proteins] = np.arange(1, len(self._outcome.proteins) + 1)
            head_start = place[run.ranking.seeds].max(initial=0)
            self._judged = np.maximum.accumulate(np.r_[head_start, place[run.picks]])
        self.changed.emit()

    def _describe(self, limit: int | None) -> tuple[Plot, Plot]:
        workspace = self.workspace
        method, complete = workspace.method, workspace.key.complete
        if self._outcome is not None:
            rivals = [rival for rival in self._rivals() if rival in self._rankings]
            curves = {rival: workspace.judge(self._rankings[rival]) for rival in rivals}
            if pinned := self.pinned:
                stand_in = replace(method, key="pinned", name=pinned.label, colour=_PINNED_COLOUR)
                ranking = pinned.ranking(workspace.dataset.network.size)
                curves[stand_in] = workspace.judge(
                    ranking, seeds=pinned.seeds, leave_out=pinned.leave_out
                )
            curves[method] = self._outcome
            included = workspace.include_seeds
            return (
                precision_plot(curves, bold=method, limit=limit, include_seeds=included),
                roc_plot(curves, bold=method, include_seeds=included),
            )
        if self._recovery is not None and not complete:
            return recovery_plot(self._recovery, method, limit), lead_plot(self._recovery, method)
        if not len(workspace.seeds):
            note = "Choose seeds to see how the method does."
        elif workspace.run is None:
            note = f"Waiting for {method.name}."
        else:
            note = self._obstacle or "No answer key: hiding some seeds to see who finds them…"
        titles = ("Precision at k", "ROC") if complete else ("Recovery of hidden seeds", "Rivals")
        return Plot(titles[0], note=note), Plot(titles[1], note=note)
