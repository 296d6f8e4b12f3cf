"""The picks so far, and their export."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QMenu, QWidget

from essgui.data.defaults import BENCH_BUDGET
from essgui.gui.widgets import files
from essgui.gui.widgets.controls import (
    add_item,
    check_box,
    column,
    row,
    small_button,
    spin_box,
)
from essgui.gui.widgets.protein_table import ProteinTable, name_column, score_column, status_column
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label
from essgui.io.table_writer import write_table
from essgui.workspace.performance import Performance
from essgui.workspace.stability import TOPS, Stability
from essgui.workspace.workspace import Workspace

_SCORE_HINT = "The score when picked. It often rises along a run, so the rank is the priority."
_FIRST_STEP = "Press the right arrow key to add a pick."
_Button = QDialogButtonBox.StandardButton


class CandidatesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._stability = workspace.section(Stability)
        self._performance = workspace.section(Performance)
        self._place: tuple[object, ...] = ()
        self.table = ProteinTable(workspace, "Candidates")
        # Or the bar would appear after the newest pick is scrolled to, and cover it.
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.novel = check_box(
            "Hide essential", lambda _: self._show(), "Hide proteins already known to be essential."
        )
        self.export = small_button(
            "Export…", self.ask_export, "Save the candidates with their evidence."
        )
        heading = row((label("Candidates", bold=True), 1), self.novel, self.export)
        self.setLayout(column(heading, self.table, spacing=4))
        for signal in (
            workspace.judging_changed,
            self._stability.changed,
            self._performance.changed,
        ):
            signal.connect(self._show)
        for signal in (workspace.run_changed, workspace.step_changed):
            signal.connect(self._step)
        self._show()

    def visible_names(self) -> list[str]:
        return self.table.visible_names()

    def ask_export(self) -> None:
        ExportDialog(self.workspace, self, self.novel.isChecked()).open()

    def fill_tops(self, menu: QMenu) -> None:
        for top in TOPS:
            chosen = partial(self._stability.set_top, top)
            add_item(menu, str(top), chosen, checked=top == self._stability.top)

    def _step(self) -> None:
        self._show()
        # A note or a decision must not move the row that the user is working on.
        place = (self.workspace.step, self.workspace.plan.method, self.workspace.run is None)
        moved, self._place = place != self._place, place
        if moved and not self.table.content.sorting:
            self.table.reveal(len(self.table.content.rows) - 1)

    def _show(self) -> None:
        workspace, run, step = self.workspace, self.workspace.run, self.workspace.step
        self.export.setEnabled(run is not None and len(run) > 0)
        stepped = "Every pick so far is known to be essential." if step else _FIRST_STEP
        self.table.placeholder = "The picks appear here." if run is None else stepped
        if run is None:
            self.table.set_proteins(np.arange(0), [])
            return
        picks, by_hand, stability = run.picks[:step], run.by_hand, self._stability
        shares = np.full(step, np.nan) if stability.shares is None else stability.shares[picks]
        steady = (
            f"How often it stays in the top {stability.top} when seeds are resampled and "
            "interactions are changed. Set the number under View."
        )
        columns = [
            Column(
                "#",
                np.arange(1, step + 1),
                lambda r: f"{'✚' * int(by_hand[r - 1])}{r}",
                "Rank. ✚ marks a pick made by hand.",
                max(3, len(str(step))) + int(by_hand[:step].any()),
            ),
            name_column(workspace, picks),
            score_column(run.scores[:step], _SCORE_HINT),
            Column("Stable", shares, ".0%", steady, 4, bars=shares),
            status_column(workspace, picks),
        ]
        if pinned := self._performance.pinned:
            earlier = np.full(run.size, np.nan)
            earlier[pinned.picks] = np.arange(1, len(pinned.picks) + 1)
            columns.insert(
                2, Column("Pinned", earlier[picks], ".0f", f"Rank in: {pinned.label}", 4)
            )
        columns.append(Column("Description", workspace.dataset.names.description[picks], width=40))
        shown = ~workspace.key.essential[picks] if self.novel.isChecked() else None
        self.table.set_proteins(picks, columns, shown)


class ExportDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, novel: bool) -> None:
        super().__init__(parent)
        self.workspace, self._candidates = workspace, workspace.candidates()
        self._top = workspace.section(Stability).top
        self.setWindowTitle("Export candidates")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        last = len(self._candidates.run)
        self.count = spin_box("Picks to export", 1, last, workspace.step or BENCH_BUDGET)
        self.novel = check_box("Only proteins not yet known to be essential", lambda _: None)
        self.novel.setChecked(novel)
        self.stability = check_box(
            f"With each one's stability in the top {self._top}", lambda _: None
        )
        self.stability.setChecked(workspace.method.uses_seeds)
        self.buttons = QDialogButtonBox(_Button.Save | _Button.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        form = QFormLayout()
        form.addRow("The first picks", self.count)
        self.setLayout(column(form, self.novel, self.stability, self.buttons, margin=12))

    def accept(self) -> None:
        self.count.interpretText()
        name = f"{self._candidates.dataset.name} {self._candidates.method.key} candidates"
        if path := files.ask_save(self, "Export candidates", name, files.TABLES):
            table = partial(
                self._candidates.table,
                self.count.value(),
                novel=self.novel.isChecked(),
                stability=self._top if self.stability.isChecked() else None,
            )
            files.write_later(
                self.workspace,
                path,
                lambda progress: write_table(table(progress=progress), path, progress),
            )
            super().accept()
