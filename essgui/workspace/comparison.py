"""The Compare tab's state: the ticked methods, judged on the current seeds."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd
from psygnal import Signal

from essgui.data.arrays import Indices
from essgui.data.metrics import Outcome
from essgui.data.progress import Progress
from essgui.data.ranking import Ranking
from essgui.evaluation.bootstrap import Bootstrap
from essgui.evaluation.choices import exact_key
from essgui.evaluation.comparison import (
    CUTOFF,
    Ranked,
    Recovered,
    rank_each,
    recover_each,
)
from essgui.evaluation.recovery import Recovery
from essgui.figures.curves import all_plots
from essgui.methods.method import Method
from essgui.methods.registry import METHODS
from essgui.workspace.offer import Offer
from essgui.workspace.section import Section, State

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace

USUAL = ("ceppk", "cppk", "combined", "dc", "bc", "nc", "pec", "ion")
_JOB = "compare"


class Comparison(Section):
    """Results are never stale, and are computed only while somebody is watching.

    Every method gives its own, unsteered ranking, from which the proteins that the user has
    steered are removed. Without a complete key, show `recovery` and never an outcome's hits.
    """

    key = "compare"
    cutoff_changed = Signal()
    differences_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.offer = Offer(workspace, f"{_JOB} methods", self._is_usual, extras=True)
        self._watched = False
        self.offer.changed.connect(self.update)
        for signal in (
            workspace.plan_changed,
            workspace.judging_changed,
            workspace.methods_changed,
        ):
            signal.connect(self._review)

    def save(self) -> State:
        kept = {"ticks": dict(self.offer.ticks), "against": self._against, "cutoff": self.cutoff}
        return {"kept": kept}

    def restore(self, state: State) -> None:
        kept = state.get("kept", {})
        self.offer.reset(kept.get("ticks", {}))
        self._against: str = kept.get("against", "")
        self.cutoff: int = kept.get("cutoff", CUTOFF)
        self._ranked, self._recovered = Ranked({}, {}), Recovered({}, {})
        self._outcomes: dict[Method, Outcome] = {}
        self._bootstrap: Bootstrap | None = None
        self._tasks: dict[str, object] = {}
        self._differences: tuple[object, pd.DataFrame | None] = (None, None)
        self._basis = self._current_basis()

    # Results

    @property
    def outcomes(self) -> dict[Method, Outcome]:
        """For the ticked methods that have a ranking so far."""
        ranked = [method for method in self.offer.methods if method in self._ranked.rankings]
        for method in ranked:
            if method not in self._outcomes:
                self._outcomes[method] = self._judge(self._ranked.rankings[method])
        return {method: self._outcomes[method] for method in ranked}

    @property
    def recovery(self) -> Recovery:
        methods = [m for m in self.offer.methods if m.key not in self._ranked.problems]
        size = self.workspace.dataset.network.size
        return self._recovered.recovery(size, self.workspace.known_essential, methods)

    @property
    def against(self) -> Method | None:
        """The method that the others are measured from: the user's choice, or Explore's."""
        ranked = {method.key: method for method in self.outcomes}
        wanted = (self._against, self.workspace.plan.method, *ranked)
        return next((ranked[key] for key in wanted if key in ranked), None)

    @property
    def differences(self) -> pd.DataFrame | None:
        """None until the intervals for the present methods and cut-off have arrived."""
        question, table = self._differences
        return table if question == self._question() else None

    @property
    def problems(self) -> dict[str, str]:
        """Why each ticked method without a result has none."""
        partial_key = {} if self.workspace.key.complete else self._recovered.problems
        every = partial_key | self._ranked.problems
        return {m.key: every[m.key] for m in self.offer.methods if m.key in every}

    @property
    def waiting(self) -> list[Method]:
        """The ticked methods whose result is still to come."""
        done = self._ranked.rankings if self.workspace.key.complete else self._recovered.places
        problems = self.problems
        return [m for m in self.offer.methods if m not in done and m.key not in problems]

    @property
    def running(self) -> bool:
        return any(name.startswith(_JOB) for name in self.workspace.jobs.running)

    # Commands

    def watch(self, watched: bool) -> None:
        self._watched = watched
        if watched:
            self.update()

    def set_cutoff(self, cutoff: int) -> None:
        if (cutoff := max(1, cutoff)) != self.cutoff:
            self.cutoff = cutoff
            self._start_jobs()
            self.cutoff_changed.emit()

    def set_against(self, key: str) -> None:
        self._against = key
        self.update()

    def resume(self) -> None:
        """Start again what the user has stopped."""
        running = self.workspace.jobs.running
        self._tasks = {name: task for name, task in self._tasks.items() if name in running}
        self.update()

    def update(self) -> None:
        """Start whatever is missing, and stop what is no longer wanted."""
        self._start_jobs()
        self.changed.emit()

    def _is_usual(self, method: Method) -> bool:
        key = exact_key(method)
        return key in USUAL or key not in METHODS or method.key == self.workspace.plan.method

    @property
    def _judge(self) -> Callable[[Ranking], Outcome]:
        judge = self.workspace.judge
        if self.workspace.key.complete:
            return judge
        return partial(judge, seeds=self._seeds, include_seeds=False, skip_unknown=False)

    @property
    def _seeds(self) -> Indices:
        workspace = self.workspace
        chosen = workspace.key.complete or len(workspace.seeds)
        return workspace.seeds if chosen else workspace.known_essential

    def _current_basis(self) -> tuple[Any, ...]:
        workspace = self.workspace
        proteins = (self._seeds, workspace.known_essential, workspace.steering.touched)
        return *(indices.tobytes() for indices in proteins), workspace.rules

    def _review(self) -> None:
        """Forget exactly the results that a change has made untrue."""
        old, self._basis = self._basis, self._current_basis()
        if old[0] != self._basis[0]:
            seeded = {method.key for method in METHODS.values() if method.uses_seeds}
            rankings, problems = self._ranked
            self._ranked = Ranked(
                {method: ranking for method, ranking in rankings.items() if not method.uses_seeds},
                {key: problem for key, problem in problems.items() if key not in seeded},
            )
        if old[1] != self._basis[1]:
            self._recovered = Recovered({}, {})
        if old != self._basis:
            self._outcomes, self._bootstrap = {}, None
        self.offer.changed.emit()

    # Jobs

    def _question(self) -> object:
        return tuple(self.outcomes.values()), self.against, self.cutoff

    def _start_jobs(self) -> None:
        """Work that was started and is still wanted is left alone, even if the user stopped it."""
        jobs, started, wanted = self.workspace.jobs, self._tasks, self._wanted_jobs()
        self._tasks = {n: task for n, (task, _) in wanted.items() if started.get(n) == task}
        for name in started.keys() - self._tasks.keys():
            jobs.cancel(name)
        if self._watched:
            self.offer.prepare()
            for name, (task, start) in wanted.items():
                if name not in self._tasks:
                    self._tasks[name] = task
                    start(name)

    def _wanted_jobs(self) -> dict[str, tuple[object, Callable[[str], None]]]:
        """By job name: what identifies the work, and how to start it.

        The quick methods take turns. A slow one has a job of its own, so that it neither holds
        them up nor starts again when the seeds or the ticks change.
        """
        wanted: dict[str, tuple[object, Callable[[str], None]]] = {}
        waiting = self.waiting
        for choice in sorted(self.offer.ticked, key=lambda choice: choice.wait):
            method = choice.method
            name = f"{_JOB} {method.key}" if choice.on_request else _JOB
            if method not in self._ranked.rankings and method.key not in self._ranked.problems:
                task = (method, method.uses_seeds and self._basis[0])
                wanted.setdefault(name, (task, partial(self._rank, method)))
        for method in waiting:
            if method in self._ranked.rankings:
                hiding = (method, "recovery", self._basis[1])
                wanted.setdefault(_JOB, (hiding, partial(self._recover, method)))
        comparable = self.workspace.key.complete and len(self.outcomes) > 1
        if comparable and _JOB not in wanted and self.differences is None:
            if self._bootstrap and self._bootstrap.outcomes == self.outcomes:
                wanted[_JOB] = (self._question(), self._subtract)
            else:
                wanted[_JOB] = (self.outcomes, self._resample)
        return wanted

    def _start(
        self, name: str, label: str, work: Callable[[Progress], Any], keep: Callable[[Any], None]
    ) -> None:
        def arrive(result: Any) -> None:
            keep(result)
            self._start_jobs()

        ended = self.differences_changed if self._bootstrap and not self.waiting else self.changed
        self.workspace.jobs.start(name, label, work, arrive, on_end=ended.emit)

    def _rank(self, method: Method, name: str) -> None:
        evidence, seeds = self.workspace.dataset.evidence, self._seeds
        judge, basis = self._judge, self._basis

        def work(progress: Progress) -> tuple[Ranked, dict[Method, Outcome]]:
            ranked = rank_each(evidence, seeds, [method], progress)
            outcomes = {each: judge(ranking) for each, ranking in ranked.rankings.items()}
            all_plots(outcomes)  # an outcome keeps what its curves need, which spares the window
            return ranked, outcomes

        def keep(result: tuple[Ranked, dict[Method, Outcome]]) -> None:
            ranked, outcomes = result
            self._ranked.rankings.update(ranked.rankings)
            self._ranked.problems.update(ranked.problems)
            if basis == self._basis:
                self._outcomes.update(outcomes)
            self.changed.emit()

        self._start(name, f"Comparing {method.name}", work, keep)

    def _recover(self, method: Method, name: str) -> None:
        evidence, known = self.workspace.dataset.evidence, self.workspace.known_essential

        def keep(recovered: Recovered) -> None:
            self._recovered.places.update(recovered.places)
            self._recovered.problems.update(recovered.problems)
            self.changed.emit()

        def work(progress: Progress) -> Recovered:
            return recover_each(evidence, known, [method], progress=progress)

        self._start(name, f"Hiding seeds from {method.name}", work, keep)

    def _resample(self, name: str) -> None:
        outcomes = self.outcomes

        def keep(bootstrap: Bootstrap) -> None:
            self._bootstrap = bootstrap

        self._start(name, "Resampling", lambda p: Bootstrap(outcomes, progress=p), keep)

    def _subtract(self, name: str) -> None:
        question, bootstrap, against = self._question(), self._bootstrap, self.against
        assert bootstrap
        assert against

        def keep(table: pd.DataFrame) -> None:
            self._differences = (question, table)

        self._start(name, "Resampling", partial(bootstrap.differences, against, self.cutoff), keep)
