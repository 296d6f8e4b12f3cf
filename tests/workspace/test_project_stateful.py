"""Random commands, undos, saves and reloads, against a model that shares no code with them."""

import tempfile
from pathlib import Path

import networkx as nx
import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import essgui
from essgui.workspace.project import open_project, save_project
from essgui.workspace.workspace import Workspace

DATASET = essgui.simulate(50, 120)
GRAPH = nx.Graph(zip(*(ends.tolist() for ends in DATASET.network.edge_ends), strict=True))
# Few enough that commands often meet the same protein.
PROTEINS = st.integers(0, 11)


def weight(method, u, v):
    if method == "cdpk":
        return 1
    ecc = (len(set(GRAPH[u]) & set(GRAPH[v])) + 1) / min(len(GRAPH[u]), len(GRAPH[v]))
    profiles = DATASET.evidence.expression.values[[u, v]]
    return ecc * np.corrcoef(profiles)[0, 1] if method == "ceppk" else ecc


WEIGHTS = {
    method: {(u, v): weight(method, u, v) for u in GRAPH for v in GRAPH[u]}
    for method in ("cppk", "ceppk", "cdpk")
}


def seeds_of(choices):
    results = choices["results"]
    return {p for p in choices["seeds"] | set(results) if results.get(p, True)}


def fresh_run(choices):
    """The picks, by the definition of the expansion and of each decision."""
    members, picks = seeds_of(choices), []
    actions = {
        p: a for p, a in choices["actions"].items() if p not in {*members, *choices["results"]}
    }
    by_hand = sorted((p for p in actions if actions[p][0] == "add"), key=lambda p: actions[p][1])
    barred = {*choices["results"], *(p for p in actions if actions[p][0] != "skip")}
    while members:
        scores = {
            u: sum(WEIGHTS[choices["method"]][u, v] for v in GRAPH[u] if v in members)
            for u in nx.node_boundary(GRAPH, members) - barred
        }
        if by_hand and (actions[by_hand[0]][1] <= len(picks) or not scores):
            best = by_hand.pop(0)
        elif scores:
            best = min(scores, key=lambda u: (-round(scores[u], 9), u))
        else:
            break
        members.add(best)
        if actions.get(best, [""])[0] != "skip":
            picks.append(best)
    return picks


class Work(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "work.essgui")
        self.workspace = Workspace()
        self.workspace.restore(DATASET, {"seeds": list(DATASET.network.proteins[:2])})
        self.past, self.future = [], []
        self.now = {"method": "ceppk", "seeds": {0, 1}, "actions": {}, "results": {}, "notes": {}}
        self.workspace.jobs.wait()
        self.save()

    def teardown(self):
        assert self.workspace.jobs.close()
        self.folder.cleanup()

    def change(self, command, **changes):
        before = self.workspace.plan
        command()
        if self.workspace.plan is not before:
            self.past.append(self.now)
            self.future.clear()
        self.now = self.now | changes

    def with_entry(self, kind, protein, value):
        others = {p: v for p, v in self.now[kind].items() if p != protein}
        return {kind: others if value in (None, "") else others | {protein: value}}

    @rule(seeds=st.sets(PROTEINS, max_size=4))
    def set_seeds(self, seeds):
        self.change(lambda: self.workspace.set_seeds(seeds), seeds=seeds)

    @rule(method=st.sampled_from(sorted(WEIGHTS)))
    def set_method(self, method):
        self.change(lambda: self.workspace.set_method(method), method=method)

    @rule(step=st.integers(0, 20))
    def go_to(self, step):
        self.workspace.go_to(step)

    @rule(protein=PROTEINS, action=st.sampled_from(["reject", "skip", "add", ""]))
    def steer(self, protein, action):
        step = self.workspace.step
        fixed = seeds_of(self.now) | set(self.now["results"])
        if action == "add":
            fixed |= set(fresh_run(self.now)[:step])
        entry = self.with_entry("actions", protein, action and (action, step))
        applies = not action or protein not in fixed
        self.change(lambda: self.workspace.steer([protein], action), **entry if applies else {})

    @rule(protein=PROTEINS, essential=st.sampled_from([True, False, None]))
    def record_result(self, protein, essential):
        entry = self.with_entry("results", protein, essential)
        self.change(lambda: self.workspace.record_result([protein], essential), **entry)

    @rule(protein=PROTEINS, note=st.text(max_size=5))
    def annotate(self, protein, note):
        entry = self.with_entry("notes", protein, note)
        self.change(lambda: self.workspace.annotate([protein], note), **entry)

    @rule()
    def undo(self):
        self.workspace.undo()
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    @rule()
    def redo(self):
        self.workspace.redo()
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    @rule()
    def save(self):
        save_project(self.workspace, self.path)
        self.saved = self.now, self.workspace.step

    @rule(save_first=st.booleans())
    def reload(self, save_first):
        if save_first:
            self.save()
        assert self.workspace.jobs.close()
        self.workspace = open_project(self.path)
        self.past, self.future, (self.now, step) = [], [], self.saved
        assert self.workspace.step == step

    @invariant()
    def the_run_equals_a_fresh_one(self):
        workspace = self.workspace
        workspace.jobs.wait()
        assert set(workspace.seeds) == seeds_of(self.now)
        assert ([] if workspace.run is None else list(workspace.run.picks)) == fresh_run(self.now)
        notes = {p: workspace.decision(p).note for p in range(12) if workspace.decision(p).note}
        assert notes == self.now["notes"]
        assert workspace.modified or self.now == self.saved[0]


TestWork = Work.TestCase
TestWork.settings = settings(max_examples=20, stateful_step_count=40)
