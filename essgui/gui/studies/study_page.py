"""One study: its settings on the left, and curves and a table that fill in as it runs."""

from functools import partial

import pandas as pd
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from essgui.evaluation.comparison import CUTOFF, MEASURES, reasons
from essgui.evaluation.findings import PARTIAL_KEY, Findings
from essgui.evaluation.protocols import STUDIES
from essgui.figures import studies as plots
from essgui.figures.plot import Plot
from essgui.gui.compare.tables import method_column
from essgui.gui.studies.settings_form import SettingsForm
from essgui.gui.widgets.controls import add_item, button, column, menu_button, panel, row, splitter
from essgui.gui.widgets.export_table import export_table
from essgui.gui.widgets.judging import JudgingControls
from essgui.gui.widgets.method_list import MethodBox, MethodList
from essgui.gui.widgets.plot_view import PlotView
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label
from essgui.workspace.studies import Studies
from essgui.workspace.workspace import Workspace

_NOT_RUN = "Press Run to start this study."
_STARTING = "Starting the study…"
_OUTDATED = ", made before the seeds or lab results last changed"


class StudyPage(QWidget):
    def __init__(self, study: str, workspace: Workspace) -> None:
        super().__init__()
        self.study, self.workspace, self.studies = study, workspace, workspace.section(Studies)
        self.form, self.methods = SettingsForm(self.studies, study), MethodList(self.studies.offer)
        self.run = button("Run", self._toggle)
        question = label(STUDIES[study], bold=True, wrap=True)
        left = panel(column(question, self.form, (self.methods, 1), self.run))

        self.judging, self.method = JudgingControls(workspace), MethodBox("Method to show")
        self.change, self.top = QComboBox(), QComboBox()
        self.change.setAccessibleName("Change to show")
        self.top.setAccessibleName("Cut-off to show")
        for box in (self.method, self.change, self.top):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.activated.connect(lambda _: self._show())
        self.export = menu_button("Export", self._fill_export, "Every cut-off, as a tidy table.")
        shown = [label("Show"), self.method, *[self.change] * (study == "robustness"), self.top]
        controls = row(self.judging, *shown, None, self.export)
        self.status = label(muted=True, wrap=True)
        self.curves, self.second = PlotView(workspace, "Curves"), PlotView(workspace, "Summary")
        self.table = Table(workspace, f"Study of {study}")
        self.table.horizontalHeader().setStretchLastSection(False)
        both = panel(row((self.curves, 1), (self.second, 1), spacing=4))
        results = splitter(f"{study} results", (both, 2), (self.table, 1), vertical=True)
        right = panel(column(controls, self.status, (results, 1), spacing=4))
        self.setLayout(column(splitter(study, (left, 2), (right, 7)), margin=6))

        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._show)
        for signal in (self.studies.changed, self.studies.offer.changed):
            signal.connect(self._show_soon)
        workspace.dataset_changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show_soon(self) -> None:
        self._redraw.start()

    def _toggle(self) -> None:
        if self.studies.running(self.study):
            self.studies.stop(self.study)
        else:
            self.studies.set_protocol(self.form.protocol())
            self.studies.run(self.study)

    def _show(self) -> None:
        if not self.isVisible():
            return
        self.studies.offer.prepare()
        findings, running = self.studies.findings(self.study), self.studies.running(self.study)
        self.run.setText("Stop" if running else "Run")
        self.run.setEnabled(self.studies.offer.ready)
        self.export.setEnabled(findings is not None)
        self.status.setText(self._status(findings, running))
        self.status.setVisible(bool(self.status.text()))
        self.method.show_methods(findings.methods if findings else ())
        _offer(self.change, findings.protocol.changes if findings else (), "{}", "")
        _offer(self.top, tuple(findings.tops.tolist()) if findings else (), "top {:,}", CUTOFF)
        if findings is None or (method := self.method.method) is None:
            self.table.placeholder = _STARTING if running else _NOT_RUN
            self.table.set_columns([])
            for view in (self.curves, self.second):
                view.set_plot(Plot("", note=self.table.placeholder))
            return
        included, top = self.workspace.include_seeds, self.top.currentData()
        change = self.change.currentData() if self.study == "robustness" else ""
        first, second = plots.plot_pair(findings, method, top, change, include_seeds=included)
        self.curves.set_plot(first)
        self.second.set_plot(second)
        table = findings.table(included)
        self.table.set_columns(_columns(findings, table[table["top"] == top], included))

    def _status(self, findings: Findings | None, running: bool) -> str:
        slow = [choice.warning for choice in self.studies.offer.ticked if choice.on_request]
        if slow and self.study == "robustness":
            slow.append("This study computes it again on every changed network.")
        parts = [PARTIAL_KEY * (not self.workspace.key.complete), *slow]
        if findings:
            done = f"{len(findings.values):,} of {len(findings.trials):,} trials"
            done += _OUTDATED * self.studies.outdated(self.study)
            state = "Finished" if findings.finished else "Running" if running else "Stopped"
            parts = [f"{state}: {done}.", *parts, reasons(findings.problems)]
        return " ".join(filter(None, parts))

    def _fill_export(self, menu: QMenu) -> None:
        if (findings := self.studies.findings(self.study)) is None:
            return
        for text, name, make in (
            ("Means and intervals…", f"{self.study} study", findings.table),
            ("Every trial…", f"{self.study} trials", findings.trial_table),
        ):
            table = partial(make, self.workspace.include_seeds)
            add_item(menu, text, partial(export_table, self, self.workspace, name, table))


def _offer(box: QComboBox, values: tuple[object, ...], form: str, usual: object) -> None:
    """Fill a box, and keep its choice if that is still there."""
    if values != tuple(box.itemData(place) for place in range(box.count())):
        chosen = box.currentData() if box.currentData() in values else usual
        box.clear()
        for value in values:
            box.addItem(form.format(value), value)
        box.setCurrentIndex(values.index(chosen) if chosen in values else 0)
    box.setEnabled(bool(values))


def _columns(findings: Findings, table: pd.DataFrame, include_seeds: bool) -> list[Column]:
    by_key, name = {method.key: method for method in findings.methods}, findings.measure
    flattered = include_seeds and findings.complete_key
    interval = "An end of the 95% interval of the mean."
    described = {
        "setting": ("Setting", "", "What these trials have in common."),
        "trials": ("Trials", ",d", "How many trials the mean is taken over."),
        "top": ("Top", ",d", "The length of the list that is judged."),
        name: (name.capitalize(), ".3f", "The mean over the trials."),
        f"{name}_low": ("Low", ".3f", interval),
        f"{name}_high": ("High", ".3f", interval),
        f"{name}_sd": ("SD", ".3f", "Standard deviation: how much a single trial varies."),
        **{area: (MEASURES[area][0], ".3f", MEASURES[area][1]) for area in ("auc", "aupr")},
    }
    return [
        method_column([by_key[key] for key in table["method"]], flattered),
        *(
            Column(title, table[key].to_numpy(), form, hint, width=12 if key == "setting" else 8)
            for key, (title, form, hint) in described.items()
            if key in table
        ),
    ]
