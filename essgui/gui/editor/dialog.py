"""The dataset editor: drop files on it, check how each is read, and open the result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QTabWidget, QWidget

from essgui.data.provenance import ROLES, Provenance
from essgui.gui.editor.cutoff_panel import CutoffPanel
from essgui.gui.editor.file_options import FileOptions
from essgui.gui.editor.job_bar import JobBar
from essgui.gui.editor.report_views import UnmatchedNames, named, text_view
from essgui.gui.widgets import files as dialogs
from essgui.gui.widgets.controls import (
    button,
    check_box,
    column,
    panel,
    row,
    show_checked,
    splitter,
)
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label
from essgui.io.dataset_file import DatasetSpec, Question, write_dataset_file
from essgui.workspace.draft import JOB, Draft
from essgui.workspace.opening import start_example
from essgui.workspace.workspace import Workspace

_INVITATION = (
    "Drop your files here, or press Add files.\n\nA network is all you need: STRING, BioGRID, "
    "IntAct, Cytoscape or a plain list of pairs. Add essential genes, expression and names if "
    "you have them."
)
_NO_FILE = "The first rows of the selected file are shown here."
_KEYS = [
    ("Decide from the list", None),
    ("A whole screen", True),
    ("Only what is known so far", False),
]
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 100, 40


class DatasetEditor(QDialog):
    """With `extend` it starts from the open dataset, and the seeds and decisions are kept.

    Otherwise it starts from `spec`, or empty. `role` says what `files` are, instead of a guess.
    """

    def __init__(
        self,
        workspace: Workspace,
        files: Sequence[Path] = (),
        parent: QWidget | None = None,
        extend: bool = False,
        spec: DatasetSpec | None = None,
        role: str | None = None,
    ) -> None:
        super().__init__(parent)
        self.workspace, self._extend = workspace, extend and workspace.is_open
        self.setWindowTitle("Edit the dataset" if self._extend else "Open your own files")
        self.setAcceptDrops(True)
        self.draft = Draft(workspace.jobs, workspace.dataset if self._extend else spec)
        self._number, self._shown = 0, self.draft.reading
        self._count = 0 if not self._extend else None
        self.bar = JobBar(workspace.jobs, JOB)
        self.again = button(
            "Read a&gain", self.draft.read, "Read the files again, after a change to them."
        )
        self.save = button(
            "&Save dataset file…", self._save, "Record these choices, to open or script them again."
        )
        self.open_button = button("Appl&y" if self._extend else "&Open", self.accept)
        self.open_button.setDefault(True)
        sides = splitter("dataset editor", (self._files_side(), 5), (self._file_side(), 7))
        actions = row(
            self.save, self.again, (self.bar, 1), button("Cancel", self.reject), self.open_button
        )
        self.setLayout(column((sides, 1), actions, margin=12, spacing=10))
        self.resize(1180, 660)
        self.draft.changed.connect(self._refresh)
        self._show_reading()
        self._refresh()
        if files:
            self.draft.add(map(Path, files), role)

    def _files_side(self) -> QWidget:
        self.files = Table(self.workspace, "Files", _INVITATION, other_data=True)
        self.files.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.files.chosen.connect(self._select)
        self.add = button(
            "&Add files…", lambda: self._add(dialogs.ask_open(self, "Add files", many=True))
        )
        self.remove = button(
            "Re&move", lambda: self.draft.remove(self._number), "Take the selected file out."
        )
        self.title = named(QLineEdit(), "Title")
        self.key = named(QComboBox(), "What the essential list is")
        self.key.addItems([text for text, _ in _KEYS])
        self.key.activated.connect(lambda place: self.draft.set_fields(complete=_KEYS[place][1]))
        self.aliases = check_box(
            "Match files through names and a&liases",
            lambda on: self.draft.set_fields(aliases=on),
            "Otherwise a file must use the network's own identifiers.",
        )
        form = QFormLayout()
        form.addRow("&Title", self.title)
        form.addRow("Essential l&ist", self.key)
        form.addRow(self.aliases)
        self.summary = text_view("Summary and warnings")
        self.summary.setPlaceholderText("What the files come to, and any warnings, are shown here.")
        buttons = row(self.add, self.remove, None)
        return panel(column((self.files, 3), buttons, form, (self.summary, 2)))

    def _file_side(self) -> QWidget:
        self.heading, self.problem = label(bold=True, wrap=True), label(wrap=True, bold=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.problem.setFrameShape(self.problem.Shape.StyledPanel)
        self.problem.setMargin(6)
        self.options = FileOptions(self._set_options)
        self.preview = Table(self.workspace, "Preview", other_data=True)
        seeds = self.workspace.plan.seeds if self._extend else ()
        self.cutoff = CutoffPanel(self.workspace, seeds, self._refresh, self._set_cutoff)
        self.report, self.unmatched = text_view("Import report"), UnmatchedNames(self.workspace)
        self.tabs = named(QTabWidget(), "About the selected file")
        pages = {"Preview": self.preview, "Cut-off": self.cutoff, "Import report": self.report}
        for title, page in (*pages.items(), ("Unmatched names", self.unmatched)):
            self.tabs.addTab(page, title)
        side = panel(column(self.heading, self.problem, self.options, (self.tabs, 1)))
        side.setContentsMargins(6, 0, 0, 0)
        return side

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dialogs.dropped(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._add(dialogs.dropped(event))

    def accept(self) -> None:
        if self._ready() and (dataset := self.draft.reading.dataset):
            if title := self.title.text().strip():
                marked = dataset.simulated and "simulated" not in title.lower()
                dataset = replace(dataset, title=title + " (simulated)" * marked)
            if self._extend:
                self.workspace.set_dataset(dataset, keep_work=True)
            else:
                start_example(self.workspace, dataset)
            super().accept()

    def done(self, result: int) -> None:
        self.cutoff.pause.stop()
        self.draft.changed.disconnect(self._refresh)
        self.draft.stop()
        super().done(result)

    def _add(self, paths: list[Path]) -> None:
        if paths:
            self.draft.add(paths)

    def _set_options(self, **options: Any) -> None:
        if self._number < len(self.draft.spec.files):
            self.draft.set_options(self._number, **options)

    def _set_cutoff(self, score: float) -> None:
        for number, file in enumerate(self.draft.spec.files):
            if file.role == "network":
                self.draft.set_options(number, min_score=score)

    def _save(self) -> None:
        spec = self.draft.spec.changed(
            name="", title=self.title.text().strip() or self.draft.spec.title
        )
        if path := dialogs.ask_save(
            self, "Save the dataset file", spec.title or "dataset", dialogs.DATASET_FILES
        ):
            write_dataset_file(spec, path)
            self.summary.appendPlainText(f"\nSaved {path}")

    def _ready(self) -> bool:
        return self.draft.current and self.draft.reading.usable and not self.cutoff.pause.isActive()

    def _refresh(self) -> None:
        draft = self.draft
        if draft.reading is not self._shown:
            self._shown = draft.reading
            self._show_reading()
        # Until the list is up to date, its rows may not be the draft's files.
        settled = len(draft.spec.files) == len(draft.reading.spec.files)
        self.options.setEnabled(settled)
        self.remove.setEnabled(settled and bool(draft.spec.files))
        self.open_button.setEnabled(self._ready())
        self.save.setEnabled(draft.can_be_saved and self._ready())
        self.again.setVisible(
            JOB not in draft.jobs.running
            and (not draft.current or bool(draft.reading.faults or draft.reading.fault))
        )
        self.bar.refresh()

    def _show_reading(self) -> None:
        reading = self.draft.reading
        listed, count = reading.spec.files, len(reading.spec.files)
        size = reading.dataset.network.size if reading.dataset else 0
        covered = [
            reading.reports[n].covered / size if size and n in reading.reports else np.nan
            for n in range(count)
        ]
        states = [
            "needs attention"
            if n in reading.faults
            else ""
            if np.isnan(share)
            else f"{share:.0%}" + " ⚠" * bool(reading.reports[n].warnings)
            for n, share in enumerate(covered)
        ]
        self.files.set_columns(
            [
                Column("File", np.array([file.name for file in listed], object), width=26),
                Column("Role", np.array([ROLES[file.role] for file in listed], object), width=18),
                Column(
                    "Covers",
                    np.array(states, object),
                    hint="The share of the network's proteins.",
                    bars=np.nan_to_num(covered),
                    width=8,
                ),
            ]
        )
        grown = count != self._count
        if grown:  # show what needs looking at: a fault, else the first of the new files
            fresh = self._count if self._count is not None and self._count < count else 0
            self._number, self._count = next(iter(reading.faults), fresh), count
        self.files.select_rows([self._number])
        self.title.setPlaceholderText(reading.dataset.title if reading.dataset else "")
        self.key.setCurrentIndex([value for _, value in _KEYS].index(reading.spec.complete))
        show_checked(self.aliases, reading.spec.aliases)
        self.summary.setPlainText("\n\n".join(reading.summary()))
        self.cutoff.show_reading(reading)
        self._show_file(first_look=grown)

    def _select(self) -> None:
        if len(rows := self.files.selected_rows()):
            self._number = int(rows[0])
            self._show_file(first_look=True)

    def _show_file(self, first_look: bool) -> None:
        reading, number = self.draft.reading, self._number
        file = reading.spec.files[number] if number < len(reading.spec.files) else None
        table, report = reading.tables.get(number), reading.reports.get(number)
        fault = reading.faults.get(number)
        self.heading.setText(
            f"{file.name} ({report.format})" if file and report else file.name if file else ""
        )
        self.problem.setText(f"⚠ {fault.question if isinstance(fault, Question) else fault}")
        self.problem.setVisible(fault is not None)
        self.options.setVisible(file is not None)
        if file:
            self.options.show_file(file, table, report, fault)
        self.preview.set_columns(
            [
                Column(table.label(c)[:60], np.array(table.sample(c)[:_PREVIEW_ROWS], object))
                for c in range(min(table.width, _PREVIEW_COLUMNS))
            ]
            if table
            else []
        )
        self.preview.placeholder = "There are no rows to show." if file else _NO_FILE
        self.preview.fit_columns()
        self.report.setPlainText("\n".join(report.lines()) if report else "")
        self.unmatched.show_provenance(Provenance(reports=(report,) if report else ()))
        scored = bool(file and file.role == "network" and reading.profile)
        if not scored and self.tabs.currentWidget() is self.cutoff:
            self.tabs.setCurrentWidget(self.preview)
        self.tabs.setTabVisible(self.tabs.indexOf(self.cutoff), scored)
        if scored and first_look and reading.min_score is not None:
            self.tabs.setCurrentWidget(self.cutoff)
