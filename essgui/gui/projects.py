"""The window's side of projects: open, save, recent files, autosave and the questions they ask."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from essgui.gui.widgets.files import ask_open, ask_save, recent_projects, settings
from essgui.gui.widgets.text import literal, tip
from essgui.workspace.autosave import Autosave
from essgui.workspace.project import EXTENSION
from essgui.workspace.saving import Saving
from essgui.workspace.workspace import Workspace

AUTOSAVE_MILLISECONDS = 3000
_KINDS = f"essgui project (*{EXTENSION})"
_MOST_RECENT = 8
_Button, _Role = QMessageBox.StandardButton, QMessageBox.ButtonRole


class ProjectActions(QObject):
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self._saving = workspace.section(Saving)
        self._saving.used.connect(_note_recent)
        self._timer = QTimer(self, interval=AUTOSAVE_MILLISECONDS)
        self._timer.timeout.connect(self._saving.autosave)
        self._timer.start()

    @property
    def path(self) -> Path | None:
        return self._saving.path

    def open(self, path: Path | None = None) -> None:
        for chosen in [path] if path else ask_open(self._window, "Open a project", _KINDS):
            self._saving.open(chosen, self.may_discard)

    def save(self) -> None:
        if self.path:
            self._saving.save_to(self.path)
        else:
            self.save_as()

    def save_as(self) -> None:
        name = self.path.stem if self.path else self._workspace.dataset.title
        if path := ask_save(self._window, "Save the project", name, _KINDS):
            # "run 1.2" has an extension as far as the dialog knows.
            whole = path.with_name(path.name + EXTENSION * (path.suffix.lower() != EXTENSION))
            if whole == path or not whole.exists() or self._may_replace(whole):
                self._saving.save_to(whole)

    def fill_recent(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        recent = recent_projects()
        for number, path in enumerate(recent, 1):
            action = menu.addAction(
                f"&{number}  {literal(path.name)}  ({literal(path.parent.name)})"
            )
            action.setToolTip(tip(str(path)))
            action.triggered.connect(lambda *_, path=path: self.open(path))
        if recent:
            menu.addSeparator()
            menu.addAction("&Clear this list").triggered.connect(
                lambda: settings().remove("recent")
            )
        else:
            menu.addAction("No recent projects").setEnabled(False)

    def may_discard(self) -> bool:
        """True once nothing would be lost, or the user has said that it may be."""
        self._finish_saving()
        if not self._workspace.modified:
            return True
        name = self.path.name if self.path else self._workspace.dataset.title
        revision = self._workspace.revision
        answer = self._offer_to_save(
            f"Save your work on {name}?\n\nOtherwise the changes since the last save are lost.",
            _Button.Discard,
        )
        # A study or a training that is under way leaves the work modified even after a save.
        return answer == _Button.Discard or self._saving.saved_revision >= revision

    def ready_for_report(self) -> bool:
        """A steered run can be repeated only from its project, so offer to save that first."""
        self._finish_saving()
        workspace = self._workspace
        if not (workspace.plan.decisions and (workspace.modified or not self.path)):
            return True
        answer = self._offer_to_save(
            "Save the project first?\n\nThe report can then say how to repeat this run, "
            "with your decisions.",
            _Button.No,
        )
        return answer != _Button.Cancel

    def offer_recovery(self) -> None:
        """Offer back the latest work that a crash left unsaved, if there is any."""
        if (autosave := Autosave.abandoned()) is None:
            return
        box = self._box(f"essgui ended with unsaved work: {autosave.describe()}.\n\nRestore it?")
        restore = box.addButton("&Restore", _Role.AcceptRole)
        discard = box.addButton("&Delete it", _Role.DestructiveRole)
        box.setEscapeButton(box.addButton("Ask &next time", _Role.RejectRole))
        box.setDefaultButton(restore)

        def answered() -> None:
            if box.clickedButton() is restore:
                self._saving.recover(autosave, self.may_discard)
            elif box.clickedButton() is discard:
                autosave.discard()
                self.offer_recovery()
            else:
                autosave.release()

        box.finished.connect(answered)
        box.open()

    def close(self) -> None:
        """Call when the window closes, after `may_discard`."""
        self._timer.stop()
        self._saving.discard_autosave()

    def _offer_to_save(self, question: str, refusal: QMessageBox.StandardButton) -> int:
        """The user's answer, once any save that it asks for has ended."""
        answer = self._box(question, _Button.Save | refusal | _Button.Cancel).exec()
        if answer == _Button.Save:
            self.save()
            self._finish_saving()
        return answer

    def _may_replace(self, path: Path) -> bool:
        question = f"{path.name} already exists. Replace it?"
        return self._box(question, _Button.Yes | _Button.No).exec() == _Button.Yes

    def _box(
        self, text: str, buttons: QMessageBox.StandardButton = _Button.NoButton
    ) -> QMessageBox:
        box = QMessageBox(QMessageBox.Icon.Question, "essgui", text, buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.finished.connect(box.deleteLater)
        return box

    def _finish_saving(self) -> None:
        """Keep painting, but take no commands, until the saves under way have ended."""
        flags = QEventLoop.ProcessEventsFlag
        while self._saving.busy:
            QEventLoop().processEvents(flags.ExcludeUserInputEvents | flags.WaitForMoreEvents)


def _note_recent(path: Path) -> None:
    recent = list(dict.fromkeys([path, *recent_projects()]))[:_MOST_RECENT]
    settings().setValue("recent", [str(path) for path in recent])
