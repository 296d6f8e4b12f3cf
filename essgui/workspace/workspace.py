"""What the user is working on. Views subscribe to its signals and call its commands."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import partial
from typing import TypeVar, cast

import numpy as np
import pandas as pd
from psygnal import Signal

from essgui.data.arrays import NO_PROTEINS, Indices
from essgui.data.dataset import AnswerKey, Dataset
from essgui.data.errors import EssguiError
from essgui.data.metrics import Outcome, judge
from essgui.data.progress import RIGHT_OF_WAY, Progress
from essgui.evaluation.choices import choices
from essgui.figures.layout import NEXT_SHOWN
from essgui.methods.expansion import next_in_line
from essgui.methods.method import Method
from essgui.methods.registry import default_method, find_method
from essgui.methods.run import UNSTEERED, Run
from essgui.workspace.candidates import Candidates
from essgui.workspace.history import History
from essgui.workspace.jobs import JobRunner
from essgui.workspace.plan import Action, Decision, Plan, locate
from essgui.workspace.section import Section, State

SomeSection = TypeVar("SomeSection", bound=Section)

# Up to this size a whole expansion takes a frame or two, so it needs no job and nothing flickers.
_INSTANT_EDGES = 150_000


class Workspace:
    """`run` is None while there are no seeds or it is being computed; it is never stale.

    `dataset`, `key` and `method` exist once `is_open`. Main thread only.
    """

    dataset_changed = Signal()
    plan_changed = Signal()  # seeds, method or decisions; also follows every dataset change
    run_changed = Signal()
    step_changed = Signal()
    selection_changed = Signal()
    judging_changed = Signal()  # `key.complete`, `include_seeds` or `skip_unknown`
    methods_changed = Signal()  # `extra_methods`
    modified_changed = Signal()
    said = Signal(str)  # a passing message for the user

    dataset: Dataset

    def __init__(self, jobs: JobRunner | None = None) -> None:
        self.jobs = jobs or JobRunner()
        self.is_open = False
        self.history = History(Plan())
        self.seeds: Indices = NO_PROTEINS
        self.steering = UNSTEERED
        self.run: Run | None = None
        self.selection: Indices = NO_PROTEINS
        self.include_seeds = self.skip_unknown = self.modified = False
        self.extra_methods: dict[str, Method] = {}
        self.revision = 0
        self._step = 0
        self._course: tuple[object, ...] = ()
        self._warm: set[Method] = set()
        self._sections: dict[str, Section] = {}
        self._stored: dict[str, State] = {}

    @property
    def key(self) -> AnswerKey:
        return self.dataset.key

    @property
    def plan(self) -> Plan:
        return self.history.present

    @property
    def method(self) -> Method:
        """The method being stepped through."""
        return self.find_method(self.plan.method)

    @property
    def step(self) -> int:
        return min(self._step, len(self.run)) if self.run is not None else 0

    @property
    def known_essential(self) -> Indices:
        """The seeds and every other protein known to be essential, as seed recovery needs."""
        refuted = [d.protein for d in self.plan.decisions if d.essential is False]
        known = np.union1d(self.seeds, np.flatnonzero(self.key.essential))
        return np.setdiff1d(known, locate(self.dataset.network, refuted))

    def find_method(self, key: str) -> Method:
        return self.extra_methods.get(key) or find_method(key, self.dataset.evidence)

    def usable_method(self, key: str) -> Method | None:
        """None if this dataset has no such method, or lacks what it needs."""
        try:
            method = self.find_method(key)
        except EssguiError:
            return None
        return None if method.unavailable(self.dataset.evidence) else method

    def offered_methods(self) -> list[Method]:
        """For menus: every method, usable here or not, and the sampled form of slow ones."""
        listed = [choice.method for choice in choices(self.dataset.evidence)]
        return [*listed, *self.extra_methods.values()]

    def decision(self, protein: int) -> Decision:
        name = self.dataset.network.proteins[protein]
        return self.plan.by_protein.get(name) or Decision(name)

    def steerable(self, proteins: Indices, action: str) -> Indices:
        """Those that an action applies to: no seed, none with a lab result, none twice."""
        if not action:
            return proteins
        free = ~self._settled[proteins]
        if action in ("reject", "skip"):
            done = self.steering.rejected if action == "reject" else self.steering.skipped
            free &= ~np.isin(proteins, done) if len(done) else True
        if action == "add" and self.run is not None:
            rank = self.run.rank[proteins]
            free &= (rank == 0) | (rank > self.step)
        return proteins[free]

    def candidates(self) -> Candidates:
        if self.run is None:
            raise EssguiError("There are no candidates yet. Choose some seeds first.")
        return Candidates(self.dataset, self.method, self.run, self.plan.decisions)

    @property
    def rules(self) -> tuple[bool, bool, bool]:
        """What `judging_changed` is about."""
        return self.key.complete, self.include_seeds, self.skip_unknown

    @property
    def judge(self) -> partial[Outcome]:
        """Marks a ranking by the present rules, on any thread. Steered proteins count for none."""
        return partial(
            judge,
            key=self.key,
            seeds=self.seeds,
            include_seeds=self.include_seeds,
            skip_unknown=self.skip_unknown,
            leave_out=self.steering.touched,
        )

    def section(self, kind: type[SomeSection]) -> SomeSection:
        if kind.key not in self._sections:
            section = self._sections[kind.key] = kind(self)
            section.restore(self._stored.pop(kind.key, {}))
        return cast(SomeSection, self._sections[kind.key])

    # Commands that can be undone

    def set_seeds(self, proteins: Iterable[int]) -> None:
        self._do("Change seeds", replace(self.plan, seeds=frozenset(self._identify(proteins))))

    def tick_seeds(self, proteins: Iterable[int], ticked: bool) -> None:
        names = frozenset(self._identify(proteins))
        seeds = self.plan.seeds | names if ticked else self.plan.seeds - names
        if any(d.protein in names and d.essential is (not ticked) for d in self.plan.decisions):
            self.said.emit("A lab result decides whether that is a seed. Clear the result first.")
        self._do("Add seeds" if ticked else "Remove seeds", replace(self.plan, seeds=seeds))

    def set_method(self, key: str) -> None:
        method = self.find_method(key)
        if reason := method.unavailable(self.dataset.evidence):
            raise EssguiError(reason)
        self._do(f"Switch to {method.name}", replace(self.plan, method=method.key))

    def steer(self, proteins: Iterable[int], action: Action) -> None:
        """Reject, skip or add proteins; "" takes that back. Additions become the next picks."""
        chosen = self.steerable(np.array([*proteins], np.int64), action)
        # While the run is being computed `step` is 0, but the user is still where they were.
        plan, step = self.plan, self._step if self.run is None else self.step
        if action == "add":
            for offset, name in enumerate(self._identify(chosen)):
                plan = plan.decide([name], action=action, step=step + offset)
            self._step = step + len(chosen)
        else:
            plan = plan.decide(self._identify(chosen), action=action, step=step)
        names = self.dataset.names.name[chosen]
        who = names[0] if len(names) == 1 else f"{len(names):,} proteins"
        self._do(f"{action.capitalize() or 'Take back'} {who}", plan)
        self.step_changed.emit()

    def record_result(self, proteins: Iterable[int], essential: bool | None) -> None:
        """A lab result. Essential makes a seed, not essential rejects, and None clears it."""
        self._do("Lab result", self.plan.decide(self._identify(proteins), essential=essential))

    def annotate(self, proteins: Iterable[int], note: str) -> None:
        self._do("Note", self.plan.decide(self._identify(proteins), note=note))

    def undo(self) -> None:
        if self.history.undo():
            self._replan()
            self.said.emit(f"Undone: {self.history.redo_label}")

    def redo(self) -> None:
        if self.history.redo():
            self._replan()
            self.said.emit(f"Done again: {self.history.undo_label}")

    # Other commands

    def set_dataset(self, dataset: Dataset, keep_work: bool = False) -> None:
        """Open a dataset. `keep_work` carries seeds, decisions and the like over to it."""
        if not (keep_work and self.is_open):
            self.restore(dataset, {})
            return
        state, seeds = self.save(), len(self.seeds)
        state["sections"] = {
            key: {"kept": part["kept"]} for key, part in state["sections"].items() if "kept" in part
        }
        del state["complete"], state["methods"]
        self.restore(dataset, state)
        self.touch()
        if (lost := seeds - len(self.seeds)) > 0:
            self.said.emit(f"{lost:,} seeds are not in this network. They return if it has them.")

    @RIGHT_OF_WAY
    def go_to(self, step: int) -> None:
        step = max(0, min(step, len(self.run)) if self.run is not None else step)
        if step != self._step:
            self._step = step
            self.step_changed.emit()

    def select(self, proteins: Iterable[int]) -> None:
        """The one selection that the network, the tables and the plots share."""
        chosen = np.array([*proteins], np.int64)
        if not np.array_equal(chosen, self.selection):
            self.selection = chosen
            self.selection_changed.emit()

    def set_judging(
        self,
        *,
        include_seeds: bool | None = None,
        skip_unknown: bool | None = None,
        complete: bool | None = None,
    ) -> None:
        before = self.rules
        if include_seeds is not None:
            self.include_seeds = include_seeds
        if skip_unknown is not None:
            self.skip_unknown = skip_unknown
        if complete is not None:
            self.dataset = _with_completeness(self.dataset, complete)
        if self.rules != before:
            self.judging_changed.emit()
            self.touch()

    def add_method(self, method: Method) -> None:
        """Offer fixed scores, such as a classifier's, as a method until the dataset changes."""
        self.extra_methods[method.key] = method
        self.methods_changed.emit()
        if method.key == self.plan.method:
            self.rerun()

    def touch(self, modified: bool = True) -> None:
        """Note that there is, or no longer is, unsaved work. `revision` counts the changes."""
        self.revision += modified
        self.modified = modified
        self.modified_changed.emit()

    def rerun(self) -> None:
        self._start_run()
        self.run_changed.emit()

    # Projects

    def save(self) -> State:
        """Everything but the dataset."""
        return {
            "method": self.plan.method,
            "seeds": sorted(self.plan.seeds),
            "decisions": [asdict(decision) for decision in self.plan.decisions],
            "step": self._step,
            "complete": self.key.complete,
            "include_seeds": self.include_seeds,
            "skip_unknown": self.skip_unknown,
            "methods": [_saved(method, self.dataset) for method in self.extra_methods.values()],
            "sections": self._stored | {key: s.save() for key, s in self._sections.items()},
        }

    def restore(self, dataset: Dataset, state: State) -> None:
        """Replace all the work with `state`, as `save` gave it. Missing parts take defaults."""
        decisions = tuple(Decision(**fields) for fields in state.get("decisions", ()))
        plan = Plan(state.get("method", ""), frozenset(state.get("seeds", ())), decisions)
        sections = list(self._sections.values())
        # No view hears of the change until every section has made it.
        with ExitStack() as silence:
            for signal in (self.run_changed, *(section.changed for section in sections)):
                silence.enter_context(signal.blocked())
            self.jobs.cancel_tied()
            self._adopt(dataset, plan, state)
            for section in sections:
                section.restore(self._stored.pop(section.key, {}))
        for signal in (self.dataset_changed, self.plan_changed, self.run_changed):
            signal.emit()
        for section in sections:
            section.changed.emit()
        self.touch(False)

    def _adopt(self, dataset: Dataset, plan: Plan, state: State) -> None:
        self.dataset = _with_completeness(dataset, state.get("complete", dataset.key.complete))
        self.is_open = True
        self.extra_methods = {saved["key"]: _restored(saved) for saved in state.get("methods", ())}
        self._warm = set()
        self.selection, self._step = NO_PROTEINS, int(state.get("step", 0))
        self.include_seeds = bool(state.get("include_seeds"))
        self.skip_unknown = bool(state.get("skip_unknown"))
        self._stored = dict(state.get("sections", {}))
        method = self.usable_method(plan.method) or default_method(dataset.evidence)
        self.history = History(replace(plan, method=method.key))
        self._resolve()
        self._start_run()

    def _identify(self, proteins: Iterable[int]) -> list[str]:
        return [self.dataset.network.proteins[protein] for protein in proteins]

    def _do(self, label: str, plan: Plan) -> None:
        if plan != self.plan:
            self.history.do(label, plan)
            self._replan()

    @RIGHT_OF_WAY
    def _replan(self) -> None:
        before = self._course
        self._resolve()
        # A note changes no pick: the same run is kept, and so is what was derived from it.
        if self.run is None or self._course != before:
            self._start_run()
        self.plan_changed.emit()
        self.run_changed.emit()
        self.touch()

    def _resolve(self) -> None:
        network = self.dataset.network
        self.seeds, self.steering = seeds, steering = self.plan.resolve(network)
        indices = (part.tobytes() for part in (seeds, steering.rejected, steering.skipped))
        self._course = (self.plan.method, steering.added, *indices)
        tested = [d.protein for d in self.plan.decisions if d.essential is not None]
        self._settled = np.zeros(network.size, bool)
        self._settled[np.r_[seeds, locate(network, tested)]] = True

    def _start_run(self) -> None:
        self.run = None
        with self.run_changed.blocked():
            self.jobs.cancel("run")
        method, evidence, seeds, steering = (
            self.method,
            self.dataset.evidence,
            self.seeds,
            self.steering,
        )
        if not len(seeds):
            return
        small = evidence.network.edge_count <= _INSTANT_EDGES
        if method in self._warm and method.kind == "expansion" and small:
            self.run = method.run(evidence, seeds, steering)
            return

        wanted = self._step

        def arrive(run: Run) -> None:
            self._warm.add(method)
            self.run = run

        def work(progress: Progress) -> Run:
            run = method.run(evidence, seeds, steering, progress)
            for step in (0, min(wanted, len(run))):  # spares the views the work and compiling
                next_in_line(evidence.network, run, step, NEXT_SHOWN)
            return run

        self.jobs.start(
            "run",
            f"Running {method.name}",
            work,
            arrive,
            on_end=self.run_changed.emit,
        )


def _saved(method: Method, dataset: Dataset) -> State:
    fields = {name: getattr(method, name) for name in ("key", "name", "explanation", "colour")}
    return fields | {"scores": pd.DataFrame({"score": method.rank(dataset.evidence).scores})}


def _restored(saved: State) -> Method:
    return Method.of_scores(**saved | {"scores": saved["scores"]["score"].to_numpy(float)})


def _with_completeness(dataset: Dataset, complete: bool) -> Dataset:
    """A key without a single essential protein can never be complete."""
    complete = bool(complete and dataset.key.essential.any())
    if complete == dataset.key.complete:
        return dataset
    return replace(dataset, key=replace(dataset.key, complete=complete))
