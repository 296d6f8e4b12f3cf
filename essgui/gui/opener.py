"""Every way to get data into the window. Nothing heavy is imported on the window's thread."""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer

from essgui.data.progress import Progress
from essgui.gui.widgets import files
from essgui.workspace.jobs import OPENING

if TYPE_CHECKING:
    from essgui.data.dataset import Dataset
    from essgui.gui.window import MainWindow

_PROJECT_SUFFIX = ".essgui"
_NEEDED = ("gui.explore.tab", "gui.projects", "api.datasets", "workspace.opening")
# Two threads that import the same circle of modules can each be handed a half-made one.
_IMPORTING = Lock()


class Opener:
    def __init__(self, window: MainWindow) -> None:
        self.window = window

    def begin(self, dataset: Dataset | None = None, file: Path | None = None) -> None:
        """Get ready behind the welcome view, then open what the command line named."""

        def work(progress: Progress) -> None:
            _import(progress)
            if dataset:
                _prepared(dataset)

        def ready(_: None) -> None:
            gc.freeze()  # or every full collection would stall the window to walk the libraries
            if dataset:
                self._start(dataset)
            elif file:
                self.open_paths([file])
            self.window.projects.offer_recovery()
            QTimer.singleShot(10, resolve_name("essgui.gui.widgets.plot_renderer:rehearse"))
            warm_up = resolve_name("essgui.workspace.opening:warm_up")
            self.window.jobs.start(
                "warm up", "Getting ready", warm_up, lambda _: gc.freeze(), tied=False
            )

        start = partial(self.window.jobs.start, tied=False)
        QTimer.singleShot(30, self.window, lambda: start("begin", "Getting ready", work, ready))

    def open_example(self, name: str | Path) -> None:
        """A catalogue dataset or a dataset file, with seeds already chosen."""

        def load(progress: Progress) -> Dataset:
            _import(progress.part(0, 0))
            return _prepared(resolve_name("essgui.api.datasets:load")(name, progress=progress))

        self.window.jobs.start(OPENING, f"Opening {Path(name).name}", load, self._start)

    def open_dataset_file(self) -> None:
        for path in files.ask_open(self.window, "Open a dataset file", files.DATASET_FILES):
            self.open_example(path)

    def open_project(self, path: Path | None = None) -> None:
        self._with("gui.projects", lambda _: self.window.projects.open(path))

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Files dropped on the window: a project, a dataset file, or data for the editor."""
        suffix = paths[0].suffix.lower() if len(paths) == 1 else ""
        if suffix == _PROJECT_SUFFIX:
            self.open_project(paths[0])
        elif suffix == ".toml":
            self.open_example(paths[0])
        else:
            self.open_files(paths, extend=self.window.is_open)

    def open_files(self, paths: Sequence[Path] = (), extend: bool = False) -> None:
        def show(module: Any) -> None:
            window = self.window
            if extend or window.may_discard():
                _open(module.DatasetEditor(window.workspace, paths, window, extend=extend))

        self._with("gui.editor.dialog", show)

    def open_string(self) -> None:
        def show(module: Any) -> None:
            if self.window.may_discard():
                _open(module.StringDialog(self.window.workspace, self.window))

        self._with("gui.editor.string_dialog", show)

    def show_sources(self) -> None:
        def show(module: Any) -> None:
            _open(module.SourcesDialog(self.window.workspace, self.window))

        self._with("gui.editor.sources_dialog", show, "sources")

    def _start(self, dataset: Dataset) -> None:
        # Asked only now, so that a failed load costs nothing and work done meanwhile is seen.
        if self.window.may_discard():
            resolve_name("essgui.workspace.opening:start_example")(self.window.workspace, dataset)

    def _with(self, module: str, then: Callable[[Any], None], job: str = OPENING) -> None:
        def work(progress: Progress) -> Any:
            _import(progress)
            return import_module(f"essgui.{module}")

        self.window.jobs.start(job, "Getting ready", work, then)


def _import(progress: Progress) -> None:
    with _IMPORTING:
        for done, module in enumerate(_NEEDED):
            progress.update(done / len(_NEEDED))
            import_module(f"essgui.{module}")


def _prepared(dataset: Dataset) -> Dataset:
    return resolve_name("essgui.workspace.opening:prepared")(dataset)


def _open(dialog: Any) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
