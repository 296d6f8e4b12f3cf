"""Every feature through the window, the command line and Python, from E. coli to a million edges.

Each interface starts with empty caches and takes the features in order, so a score that two of
them need is paid for by the first. It needs a display. Name datasets to run only those.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd
from driven_window import DrivenWindow, private_home
from harness import duration, peak_megabytes, print_table

SIMULATED = {"simulated-dense": (20_000, 1_000_000), "simulated-wide": (50_000, 250_000)}
DATASETS = ("ecoli-string", "yeast-dip", "human-menche", *SIMULATED)
FEATURES = (
    "open, expand",
    "combined",
    "shortlist",
    "enrich",
    "compare",
    "study",
    "train",
    "report",
)
# What asks most of the window's own thread.
STRAINS = ("Draw every protein", "Zoom", "Change a seed", "Reopen the project", "Compare all")
COMPARED = "cppk,rwr,dc,cc,ec,lac,nc"
# Seconds, the process's peak megabytes so far, and the longest stall.
Figures = dict[str, tuple[float, float, float]]


def write_simulated(name: str, folder: Path) -> str:
    """As plain files and a dataset file, so that reading them is timed too."""
    import essgui

    dataset = essgui.simulate(*SIMULATED[name], random_state=8)
    names, expression = dataset.network.proteins, dataset.evidence.expression
    tables = {
        "network": pd.DataFrame(
            dict(
                zip(
                    ("source", "target"), (names[e] for e in dataset.network.edge_ends), strict=True
                )
            )
        ),
        "essential": pd.DataFrame({"gene": names[dataset.key.essential]}),
        "expression": pd.DataFrame(
            expression.values, pd.Index(names, name="gene"), expression.samples
        ).reset_index(),
        "orthology": pd.DataFrame({"gene": names, "orthologs": dataset.evidence.orthology}),
    }
    groups = dataset.evidence.complexes
    tables["complexes"] = pd.DataFrame(
        {"gene": names[groups.protein], "complex": [groups.names[g] for g in groups.group]}
    )
    lines = ["version = 1", "simulated = true"]
    for role, table in tables.items():
        table.to_csv(folder / f"{role}.tsv", sep="\t", index=False)
        lines += ["[[files]]", f'role = "{role}"', f'path = "{role}.tsv"']
    (folder / f"{name}.toml").write_text("\n".join(lines))
    return str(folder / f"{name}.toml")


def through_window(source: str, folder: Path) -> Figures:
    driven, figures = DrivenWindow(), {}
    window, workspace = driven.window, driven.window.workspace

    def record(feature: str, result: tuple[float, float]) -> None:
        figures[feature] = (result[0], peak_megabytes(), result[1])

    def act(
        feature: str, action: Callable[[], object], done: Callable[[], bool] | None = None
    ) -> None:
        """Until the result shows; the stall also covers the background work that follows."""
        seconds, stall = driven.perform(action, done)
        record(feature, (seconds, max(stall, driven.perform(lambda: None)[1])))

    from essgui.methods.registry import METHODS
    from essgui.workspace.classifier import ClassifierSection
    from essgui.workspace.comparison import Comparison
    from essgui.workspace.offer import Offer
    from essgui.workspace.saving import Saving
    from essgui.workspace.studies import Studies

    def tick(offer: Offer, keys: Iterable[str]) -> None:
        driven.perform(offer.prepare)
        offer.tick_only(keys)

    def drawn() -> bool:
        return window.is_open and window.explore.network.picture is not None

    act("open, expand", partial(window.opener.open_example, source), drawn)
    act("combined", partial(workspace.set_method, "combined"), drawn)
    driven.perform(workspace.undo)
    driven.perform(partial(workspace.go_to, 100))
    act("shortlist", partial(window.explore.results.choose, "Shortlist"))
    act("enrich", partial(window.explore.results.choose, "Enrichment"))
    tick(workspace.section(Comparison).offer, COMPARED.split(","))
    act("compare", partial(window.tabs.choose, "Compare"))
    studies = workspace.section(Studies)
    tick(studies.offer, COMPARED.split(","))
    driven.perform(partial(window.tabs.choose, "Studies"))
    act("study", partial(studies.run, "repeats"))
    driven.perform(partial(window.tabs.choose, "Classifier"))
    classifier = workspace.section(ClassifierSection)
    classifier.set_recipe(learners=("gep",), folds=3)
    act("train", classifier.train)
    saved = driven.perform(partial(workspace.section(Saving).save_to, folder / "work.essgui"))

    def report() -> None:
        from essgui.gui.widgets import files

        files.ask_save = lambda *_: folder / "report.html"
        window.actions_by_text["Write a report…"].trigger()

    act("report", report)
    seconds, memory, stall = figures["report"]
    figures["report"] = (seconds, memory, max(stall, saved[1]))

    driven.perform(partial(window.tabs.choose, "Explore"))
    strains = (
        partial(workspace.go_to, workspace.dataset.network.size),
        partial(window.explore.network.zoom, 1.3),
        partial(workspace.tick_seeds, workspace.seeds[:1], False),
        lambda: (workspace.touch(False), window.opener.open_project(folder / "work.essgui")),
        partial(window.tabs.choose, "Compare"),
    )
    for strain, action in zip(STRAINS, strains, strict=True):
        if strain == STRAINS[-1]:
            tick(workspace.section(Comparison).offer, METHODS)
        act(strain, action)
    driven.close()
    return figures


def through_python(source: str, folder: Path) -> Figures:
    import essgui

    figures, state = {}, {}

    def begin() -> None:
        state["data"] = essgui.load(source)
        state["seeds"] = essgui.random_seeds(state["data"], 100)
        state["picks"] = essgui.expand(state["data"], state["seeds"]).protein[:100]

    calls = (
        begin,
        lambda: essgui.expand(state["data"], state["seeds"], "combined"),
        lambda: essgui.shortlist(state["data"], state["seeds"]),
        lambda: essgui.enrich(state["data"], state["picks"]),
        lambda: essgui.compare(state["data"], state["seeds"], COMPARED),
        lambda: essgui.study(state["data"], "repeats", COMPARED),
        lambda: essgui.train(state["data"], "gep", 3),
        lambda: essgui.report(folder / "work.essgui", folder / "report.html"),
    )
    for feature, call in zip(FEATURES, calls, strict=True):
        start = time.perf_counter()
        call()
        figures[feature] = (time.perf_counter() - start, peak_megabytes(), 0.0)
    return figures


def through_commands(source: str, folder: Path) -> Figures:
    data = ["--dataset", source]
    seeded = [*data, "--random-seeds", "100"]
    commands = (
        ["expand", *seeded],
        ["expand", *seeded, "--method", "combined"],
        ["shortlist", *seeded],
        ["enrich", *seeded],
        ["compare", *seeded, "--method", COMPARED],
        ["study", "repeats", *data, "--method", COMPARED],
        ["train", *data, "--model", "gep", "--folds", "3"],
        ["report", str(folder / "work.essgui"), "--out", str(folder / "report.html")],
    )
    figures = {}
    for feature, words in zip(FEATURES, commands, strict=True):
        start = time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        child = subprocess.Popen([sys.executable, "-m", "essgui", *words], **quiet)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise RuntimeError(f"essgui {' '.join(words)} failed")
        figures[feature] = (time.perf_counter() - start, peak_megabytes(usage), 0.0)
    return figures


INTERFACES = {"window": through_window, "commands": through_commands, "python": through_python}


def rows(names: list[str], folder: Path, strains: list[list[str]]) -> Iterator[tuple[str, ...]]:
    for name in names:
        source = write_simulated(name, folder) if name in SIMULATED else name
        measured = []
        for interface in INTERFACES:
            with private_home():
                command = [sys.executable, __file__, "--child", interface, source, str(folder)]
                measured.append(json.loads(subprocess.check_output(command)))
        strains.append([name, *(f"{1000 * measured[0][strain][2]:.0f}" for strain in STRAINS)])
        for feature in FEATURES:
            times, memories, stalls = zip(*(each[feature] for each in measured), strict=True)
            yield (
                name,
                feature,
                *map(duration, times),
                f"{max(memories):,.0f}",
                f"{1000 * stalls[0]:.0f}",
            )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        print(json.dumps(INTERFACES[sys.argv[2]](sys.argv[3], Path(sys.argv[4]))))
    else:
        header = ("Dataset", "Feature", "Window", "Command", "Python", "Peak MB", "Stall ms")
        strains: list[list[str]] = []
        with private_home() as scratch:
            print_table(header, rows(sys.argv[1:] or list(DATASETS), Path(scratch), strains))
        print_table(("Stall ms", *STRAINS), strains)
