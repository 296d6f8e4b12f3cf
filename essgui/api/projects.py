"""Saved projects, without the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

import pandas as pd

from essgui.api.values import check_steps
from essgui.data.defaults import RANDOM_STATE, STEPS
from essgui.data.errors import InputError
from essgui.data.progress import SILENT, Progress
from essgui.workspace.project import open_project
from essgui.workspace.workspace import Workspace


def replay(
    project: str | PathLike[str],
    steps: int | None = None,
    *,
    novel: bool = False,
    stability: int | None = None,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """A project's candidates, computed afresh from its data, seeds and decisions.

    By default the table ends at the step where the project was saved, or after 600 picks if that
    was step 0. `novel`, `stability` and `random_state` are as in `essgui.expand`.
    """
    if steps is not None:
        check_steps(steps)
    with opened(project, progress.part(0, 0.5)) as workspace:
        if workspace.run is None:
            raise InputError("This project has no seeds. Open it and choose some.", project)
        return workspace.candidates().table(
            steps or workspace.step or STEPS,
            novel=novel,
            stability=stability,
            random_state=random_state,
            progress=progress.part(0.5, 1),
        )


def report(
    project: str | PathLike[str], out: str | PathLike[str], *, progress: Progress = SILENT
) -> None:
    """Write a project up as one self-contained HTML page."""
    from essgui.export.report import write_report

    with opened(project, progress.part(0, 0.2)) as workspace:
        write_report(workspace, Path(out), project=Path(project), progress=progress.part(0.2, 1))


@contextmanager
def opened(project: str | PathLike[str], progress: Progress = SILENT) -> Iterator[Workspace]:
    """A project's workspace with its run finished. Its jobs are stopped afterwards."""
    workspace = open_project(project, progress)
    try:
        yield workspace
    finally:
        workspace.jobs.close()
