"""The command and the Python lines that repeat a run."""

import shlex
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

import pandas as pd

from essgui.data.dataset import AnswerKey
from essgui.io.dataset_file import dataset_text
from essgui.workspace.workspace import Workspace

_SEEDS_FILE, _DATASET_FILE, _OUT = "seeds.tsv", "dataset.toml", "candidates.csv"
_UNSAVED = "project.essgui"


@dataclass(frozen=True)
class Recipe:
    """`files` are the names and contents of small files that the lines read."""

    about: str
    command: str
    python: str
    files: dict[str, str] = field(default_factory=dict)


def recipes(workspace: Workspace, project: Path | None) -> list[Recipe]:
    """From the project if there is one or it is needed, and from the data if nothing is steered."""
    steps = max(workspace.step, 1)
    from_data = [_from_data(workspace, steps)] if _flags_suffice(workspace) else []
    return [_from_project(project, steps), *from_data] if project or not from_data else from_data


def _flags_suffice(workspace: Workspace) -> bool:
    provenance = workspace.dataset.provenance
    return (
        bool(provenance.arguments or provenance.spec)
        and not len(workspace.steering.touched)
        and workspace.method.key not in workspace.extra_methods
    )


def _from_project(project: Path | None, steps: int) -> Recipe:
    name = project.name if project else _UNSAVED
    about = (
        f"From the project, which holds the data and the decisions. Run this beside {name}."
        if project
        else "This run can only be repeated from a project, and it had not been saved when this "
        f"page was made. Save it as {name}, and run this in the same folder."
    )
    argument = f"./{name}" if name.startswith("-") else name
    return Recipe(
        about,
        shlex.join(["essgui", "expand", argument, "--steps", str(steps), "--out", _OUT]),
        f"import essgui\n\ncandidates = essgui.replay({name!r}, steps={steps})",
    )


def _from_data(workspace: Workspace, steps: int) -> Recipe:
    dataset, method = workspace.dataset, workspace.method.key
    seeds = list(dataset.network.proteins[workspace.seeds])
    # A table, since a plain list would split an identifier at a space or a comma.
    table = pd.DataFrame({"protein": seeds, "status": "essential"})
    files = {_SEEDS_FILE: table.to_csv(sep="\t", index=False, lineterminator="\n")}
    arguments, spec = dataset.provenance.arguments, dataset.provenance.spec
    if dataset.key.complete != spec.get(
        "complete", AnswerKey.from_status(dataset.key.status).complete
    ):
        arguments, spec = (), spec | {"complete": dataset.key.complete}
    own: list[str] = []
    if len(arguments) != 2 or arguments[0] != "--dataset":
        spec, own = _in_one_folder(spec)
        files[_DATASET_FILE] = dataset_text(spec)
        arguments = ("--dataset", _DATASET_FILE)
    command = ["essgui", "expand", *arguments, "--seeds", _SEEDS_FILE, "--method", method]
    python = [
        "import essgui",
        "",
        f"dataset = essgui.load({arguments[1]!r})",
        f"seeds = [\n{_filled([f'{seed!r},' for seed in seeds])}\n]",
        f"candidates = essgui.expand(dataset, seeds, method={method!r}, steps={steps})",
    ]
    return Recipe(
        f"From the data. Save {' and '.join(files)} (below) in a folder"
        f"{' with ' + ', '.join(own) if own else ''}, and run this there.",
        shlex.join([*command, "--steps", str(steps), "--out", _OUT]),
        "\n".join(python),
        files,
    )


def _in_one_folder(spec: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The user's files by bare name, and those names.

    A reader's copies are somewhere else, and the author's folders are no business of theirs.
    """
    names: dict[str, str] = {}
    files = []
    for file in spec.get("files", ()):
        if not file.get("url"):
            name = PureWindowsPath(file["path"]).name  # which knows both kinds of slash
            while file["path"] not in names and name in (*names.values(), _SEEDS_FILE, _OUT):
                name = f"{file['role']}/{name}"
            file = file | {"path": names.setdefault(file["path"], name)}
        files.append(file)
    return spec | {"files": files}, list(names.values())


def _filled(items: list[str], width: int = 88) -> str:
    """Indented lines of whole items. `textwrap` would break inside a name that has a space."""
    lines = ["   "]
    for item in items:
        if len(lines[-1]) + len(item) >= width and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {item}"
    return "\n".join(lines)
