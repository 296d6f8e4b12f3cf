"""Asking for files, and writing them in the background.

Tests answer the dialogs through the `choose_file` fixture, so call these, not `QFileDialog`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from essgui.data.folders import state_folder
from essgui.data.progress import Progress

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace

TABLES = "CSV table (*.csv);;Excel workbook (*.xlsx);;Tab-separated table (*.tsv)"
DATASET_FILES = "Dataset file (*.toml)"
PICTURES = "PNG image (*.png);;SVG drawing (*.svg);;PDF document (*.pdf)"
WRITING = "write "  # how the name of every job that exports a file starts


def settings() -> QSettings:
    """What the window remembers between starts."""
    return QSettings(str(state_folder() / "window.ini"), QSettings.Format.IniFormat)


def recent_projects() -> list[Path]:
    return [Path(path) for path in settings().value("recent", [], list)]  # type: ignore[attr-defined]


def dropped(event: QDropEvent) -> list[Path]:
    """The files that are being dragged or dropped."""
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def ask_open(parent: QWidget, title: str, kinds: str = "", many: bool = False) -> list[Path]:
    """Empty if the user cancels."""
    dialog = _dialog(parent, title, kinds)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFiles if many else modes.ExistingFile)
    return _answer(dialog)


def ask_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _dialog(parent, title, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_answer(dialog)), None)


def ask_save(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """`name` is a suggestion with no extension; the chosen kind of file supplies that."""
    dialog = _dialog(parent, title, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

    def take_extension(kind: str) -> None:
        dialog.setDefaultSuffix(re.findall(r"\*\.(\w+)", kind)[0])

    take_extension(kinds)
    dialog.filterSelected.connect(take_extension)
    dialog.selectFile(re.sub(r"\W+", "-", name.lower()).strip("-"))
    return next(iter(_answer(dialog)), None)


def write_later(workspace: Workspace, path: Path, write: Callable[[Progress], object]) -> None:
    """Write a file in a job, and say so when it is done. `write` must not touch the workspace."""
    workspace.jobs.start(
        f"{WRITING}{path}",
        f"Writing {path.name}",
        write,
        lambda _: workspace.said.emit(f"Saved {path}"),
        tied=False,
    )


def _dialog(parent: QWidget, title: str, kinds: str) -> QFileDialog:
    return QFileDialog(parent, title, str(settings().value("folder", str(Path.cwd()))), kinds)


def _answer(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        settings().setValue("folder", str(paths[0].parent))
    return paths
