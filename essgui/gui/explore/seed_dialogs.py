"""Choosing seeds by typing them, from a file, or at random."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QPlainTextEdit, QWidget

from essgui.data.arrays import Indices
from essgui.data.dataset import Status
from essgui.data.defaults import EXAMPLE_SEEDS, RANDOM_STATE
from essgui.data.identifiers import Match, find_proteins
from essgui.gui.widgets import files
from essgui.gui.widgets.controls import Part, check_box, column, row, small_button, spin_box
from essgui.gui.widgets.text import label, show_message
from essgui.io.protein_lists import read_protein_list, split_names
from essgui.workspace.workspace import Workspace

_Button = QDialogButtonBox.StandardButton
_MATCHING = "pasted seeds"


class SeedDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.keep = check_box("Keep the present seeds too", lambda _: None)
        self.buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        self.ok = self.buttons.button(_Button.Ok)
        self.ok.setText("Use as seeds")
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        workspace.dataset_changed.connect(self._abandon)

    def lay_out(self, *parts: Part) -> None:
        self.setLayout(column(*parts, self.keep, self.buttons, margin=12, spacing=8))
        self.keep.setVisible(len(self.workspace.seeds) > 0)

    def use(self, seeds: Indices) -> None:
        if self.keep.isChecked():
            self.workspace.tick_seeds(seeds, True)
        else:
            self.workspace.set_seeds(seeds)

    def done(self, result: int) -> None:
        self.workspace.dataset_changed.disconnect(self._abandon)
        super().done(result)

    def _abandon(self) -> None:
        self.reject()


class PasteDialog(SeedDialog):
    """It says as the user types which names match."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent, "Paste seeds")
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("Names of the seeds")
        self.verdict = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.verdict.setAccessibleName("What matched")
        self.verdict.setPlaceholderText("Names that don't match are listed here.")
        ask = "Names, identifiers or aliases of proteins that you know to be essential:"
        self.lay_out(label(ask), (self.text, 3), (self.verdict, 2))
        self.resize(520, 400)
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(lambda: self._match(self._show))
        self.text.textChanged.connect(self._pause.start)

    def accept(self) -> None:
        self._pause.stop()
        self._match(self._finish)

    def _finish(self, match: Match) -> None:
        self._show(match)
        if len(match.found):
            self.use(match.found)
            self.workspace.said.emit(match.message())
            super().accept()

    def done(self, result: int) -> None:
        self._pause.stop()
        self.workspace.jobs.cancel(_MATCHING)
        super().done(result)

    def _match(self, then: Callable[[Match], None]) -> None:
        """In a job, since the first name that is not an identifier has every alias indexed."""
        dataset, names = self.workspace.dataset, split_names(self.text.toPlainText())
        self.workspace.jobs.start(_MATCHING, "", lambda _: find_proteins(dataset, names), then)

    def _show(self, match: Match) -> None:
        self.verdict.setPlainText(f"Proteins found: {len(match.found):,}\n{match.message()}")


class RandomDialog(SeedDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent, "Draw random seeds")
        known = workspace.key.count(Status.ESSENTIAL)
        self.count = spin_box("Number of seeds", 1, known, len(workspace.seeds) or EXAMPLE_SEEDS)
        self.draw = spin_box("Random state", 0, 999_999, RANDOM_STATE)
        # Offer a draw that differs from the seeds in use.
        last = int(parent.property("last draw") or RANDOM_STATE)
        self.draw.setValue(last + bool(len(workspace.seeds)))
        self._memory = parent
        form = QFormLayout()
        self.all = small_button("All", lambda: self.count.setValue(known), "Use every one of them.")
        form.addRow("Number of seeds", row((self.count, 1), self.all))
        form.addRow("Random state", self.draw)
        about = f"From the {known:,} known essential proteins. The same state gives the same draw."
        self.lay_out(form, label(about, muted=True, wrap=True))

    def accept(self) -> None:
        for box in (self.count, self.draw):
            box.interpretText()
        random = np.random.default_rng(self.draw.value())
        self._memory.setProperty("last draw", self.draw.value())
        self.use(self.workspace.key.draw_seeds(self.count.value(), random))
        super().accept()


def load_seed_file(parent: QWidget, workspace: Workspace) -> None:
    def arrive(match: Match) -> None:
        if len(match.found):
            workspace.set_seeds(match.found)
        if message := match.message():
            show_message(parent, "Seeds", f"Seeds found: {len(match.found):,}.\n\n{message}")

    def read(path: Path, _: object) -> Match:
        return find_proteins(dataset, read_protein_list(path, dataset))

    for path in files.ask_open(parent, "Open a list of seeds"):
        dataset = workspace.dataset
        workspace.jobs.start("seed file", f"Reading {path.name}", partial(read, path), arrive)
