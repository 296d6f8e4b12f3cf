"""The project file: a dataset and all the work on it, so that it opens without its source files."""

from __future__ import annotations

import os
import platform
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import Any

import pandas as pd
from pydantic import BaseModel, InstanceOf, NonNegativeInt

import essgui
from essgui.data.arrays import Floats
from essgui.data.dataset import Dataset
from essgui.data.errors import Cancelled, EssguiError, InputError
from essgui.data.progress import SILENT, Progress
from essgui.data.ranking import Ranking
from essgui.io.archive import check_limits, read_document, write_documents
from essgui.io.atomic import replacing
from essgui.io.snapshot import from_snapshot, snapshot
from essgui.methods.registry import METHODS
from essgui.workspace.plan import Decision
from essgui.workspace.section import State
from essgui.workspace.workspace import Workspace

EXTENSION = ".essgui"
VERSION = 1
# The section that holds a project's own path. It is never stored, since the file may be moved.
FILE_SECTION = "file"
_FORMAT = "essgui project"
# A save that has been replaced by a later one must never finish after it.
_WRITING = Lock()


class _ExtraMethod(BaseModel, extra="forbid"):
    key: str
    name: str
    explanation: str
    colour: str
    scores: InstanceOf[pd.DataFrame]


class _Work(BaseModel):
    """What `Workspace.restore` relies on."""

    method: str
    seeds: list[str]
    decisions: list[Decision]
    step: NonNegativeInt
    methods: list[_ExtraMethod]
    sections: dict[str, dict[str, Any]]


@dataclass(frozen=True, eq=False)
class Project:
    """The work at one moment. It never changes, so a job can write it while the user goes on.

    `scores` holds those that the user had to ask and wait for.
    """

    dataset: Dataset
    state: State
    scores: pd.DataFrame = field(default_factory=pd.DataFrame)

    @classmethod
    def of(cls, workspace: Workspace) -> Project:
        evidence = workspace.dataset.evidence
        slow = {
            key: method.rank(evidence).scores
            for key, method in METHODS.items()
            if method.sampler and evidence.remembers(method)
            if method.affordable(evidence) is not method
        }
        state = workspace.save()
        state["sections"].pop(FILE_SECTION, None)
        return cls(workspace.dataset, state, pd.DataFrame(slow))

    def write(self, path: Path, progress: Progress = SILENT, origin: Path | None = None) -> None:
        """The file is replaced whole or not at all. An autosave records its `origin`."""
        about = {
            "format": _FORMAT,
            "version": VERSION,
            "title": self.dataset.title,
            "made_with": _versions(),
            "origin": origin and str(origin),
        }
        documents = {
            "project": about,
            "work": self.state,
            "dataset": snapshot(self.dataset),
            "results": {"scores": self.scores},
        }
        with _WRITING, replacing(path) as draft, draft.open("wb") as stream:
            write_documents(stream, documents, progress)

    @classmethod
    def read(cls, path: Path, progress: Progress = SILENT) -> Project:
        with _opened(path) as (archive, _):
            state = read_document(archive, "work", progress)
            work = _Work.model_validate(state)
            state["decisions"] = [vars(decision) for decision in work.decisions]
            progress.update(0.1)
            dataset = from_snapshot(read_document(archive, "dataset", progress))
            scores = read_document(archive, "results", progress)["scores"]
            for method in work.methods:
                _one_for_each_protein(method.scores["score"], dataset)
            for key, column in scores.items():
                values = _one_for_each_protein(column, dataset)
                dataset.evidence.remember(METHODS[key], partial(Ranking.from_scores, values))
            return cls(dataset, state, scores)


def read_about(path: Path) -> dict[str, Any]:
    """A project's title, versions and origin, without its data."""
    with _opened(path) as (_, about):
        return about


def save_project(workspace: Workspace, path: str | os.PathLike[str]) -> None:
    Project.of(workspace).write(Path(path))
    workspace.touch(False)


def open_project(path: str | os.PathLike[str], progress: Progress = SILENT) -> Workspace:
    """A workspace without a window, with its run finished."""
    project, workspace = Project.read(Path(path), progress.part(0, 0.3)), Workspace()
    workspace.restore(project.dataset, project.state)
    try:
        if workspace.plan.method != project.state["method"]:
            raise InputError(f"Its method, {project.state['method']!r}, is not available.", path)
        workspace.jobs.finish(progress.part(0.3, 1))
    except BaseException:
        workspace.jobs.close()
        raise
    return workspace


def _one_for_each_protein(column: pd.Series, dataset: Dataset) -> Floats:
    return column.to_numpy(float).reshape(dataset.network.size)


@cache
def _versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("numpy", "numba", "scipy", "scikit-learn")}
    return {"essgui": essgui.__version__, "python": platform.python_version()} | libraries


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    try:
        stream = path.open("rb")
    except OSError as error:
        raise InputError(f"It cannot be opened: {error.strerror}.", path) from error
    with stream:
        is_zip = stream.read(2) == b"PK"
        try:
            archive = zipfile.ZipFile(stream) if is_zip else None
            if archive is None or "project.json" not in archive.namelist():
                raise EssguiError(
                    "This is not an essgui project. To read a network or a list, open it as data."
                )
            check_limits(archive)
            about = read_document(archive, "project")
            if about["format"] != _FORMAT:
                raise ValueError("Another program's project.")
            if about["version"] > VERSION:
                raise EssguiError(
                    f"This project was saved by a newer essgui (project format {about['version']}; "
                    f"this one reads {VERSION}). Update essgui to open it."
                )
            yield archive, about
        except EssguiError as error:
            raise InputError(str(error), path) from error
        except (Cancelled, MemoryError):
            raise
        except Exception as error:
            # Damage shows as almost any error of zipfile, zlib, json, pyarrow or pandas.
            raise InputError(
                "This project is damaged and cannot be opened; it has been left as it is. If it "
                "was copied or downloaded, get it again.",
                path,
            ) from error
