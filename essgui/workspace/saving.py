"""Which file the work belongs to, and the jobs that save, autosave and open it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from psygnal import Signal

from essgui.data.errors import EssguiError
from essgui.data.progress import Progress
from essgui.workspace.autosave import Autosave
from essgui.workspace.jobs import OPENING
from essgui.workspace.opening import prepared
from essgui.workspace.project import FILE_SECTION, Project
from essgui.workspace.section import Section, State
from essgui.workspace.workspace import Workspace

_SAVE, _AUTOSAVE = "save project ", "autosave"


class Saving(Section):
    """`path` outlives a change to the dataset's files, but not the opening of other data.

    `saved_revision` is that of the work in the latest save.
    """

    key = FILE_SECTION
    used = Signal(Path)  # a project file has been saved or opened

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._autosave: Autosave | None = None
        self._autosaved = self.saved_revision = -1
        self._opened = 0
        workspace.modified_changed.connect(self._drop_needless_autosave)

    def save(self) -> State:
        return {"kept": {"path": self.path and str(self.path)}}

    def restore(self, state: State) -> None:
        path = state.get("kept", {}).get("path")
        self.path: Path | None = Path(path) if path else None
        self._opened += 1

    @property
    def busy(self) -> bool:
        """Whether a save that the user asked for is under way."""
        return any(name.startswith(_SAVE) for name in self.workspace.jobs.running)

    @property
    def at_risk(self) -> bool:
        """Whether a crash now would lose work."""
        return self.workspace.modified and self._autosaved != self.workspace.revision

    def save_to(self, path: Path) -> None:
        workspace, path = self.workspace, path.absolute()
        opened, revision = self._opened, workspace.revision

        def saved(_: None) -> None:
            if opened == self._opened:
                self.path, self.saved_revision = path, revision
                workspace.touch(revision != workspace.revision)
            self.used.emit(path)
            workspace.said.emit(f"Saved {path}")

        write = partial(Project.of(workspace).write, path)
        workspace.jobs.start(f"{_SAVE}{path}", f"Saving {path.name}", write, saved, tied=False)

    def autosave(self) -> None:
        workspace, revision = self.workspace, self.workspace.revision
        # Starting afresh at every change could keep a large project from ever being written.
        if not self.at_risk or _AUTOSAVE in workspace.jobs.running:
            return

        def saved(_: None) -> None:
            self._autosaved = revision

        def failed(error: Exception) -> None:
            if not isinstance(error, EssguiError):
                raise error
            self._autosaved = revision  # the next change tries again
            workspace.said.emit(f"Autosave failed, so save your work yourself. {error}")

        try:
            self._autosave = self._autosave or Autosave.new()
        except EssguiError as error:
            failed(error)
            return
        write = partial(Project.of(workspace).write, self._autosave.file, origin=self.path)
        workspace.jobs.start(_AUTOSAVE, "", write, saved, on_error=failed, tied=False)

    def open(self, path: Path, may_discard: Callable[[], bool]) -> None:
        """`may_discard` is asked only once the file has proved good."""
        path = path.absolute()

        def arrive(project: Project) -> None:
            if may_discard():
                self._take(project, path)
                self.used.emit(path)

        read = partial(_read, path)
        self.workspace.jobs.start(OPENING, f"Opening {path.name}", read, arrive, tied=False)

    def recover(self, autosave: Autosave, may_discard: Callable[[], bool]) -> None:
        """Take up abandoned work. It stays autosaved until it is saved or thrown away."""

        def arrive(project: Project) -> None:
            if may_discard():
                self._take(project, autosave.origin)
                self.workspace.touch()
                self._autosave, self._autosaved = autosave, self.workspace.revision

        def end() -> None:
            if self._autosave is not autosave:
                autosave.release()

        read = partial(_read, autosave.file)
        self.workspace.jobs.start(OPENING, "Restoring work", read, arrive, on_end=end, tied=False)

    def discard_autosave(self) -> None:
        self.workspace.jobs.cancel(_AUTOSAVE)
        if self._autosave:
            self._autosave.discard()
        self._autosave, self._autosaved = None, -1

    def _take(self, project: Project, path: Path | None) -> None:
        sections = project.state["sections"] | {self.key: {"kept": {"path": path}}}
        self.workspace.restore(project.dataset, project.state | {"sections": sections})

    def _drop_needless_autosave(self) -> None:
        if not self.workspace.modified:
            self.discard_autosave()


def _read(path: Path, progress: Progress) -> Project:
    project = Project.read(path, progress)
    prepared(project.dataset)
    return project
