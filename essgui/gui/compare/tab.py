"""The Compare tab: curves above, tables below, and one cut-off that they share."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSlider, QTabWidget, QWidget

from essgui.data.defaults import STEPS
from essgui.evaluation.comparison import TopLists, measures_table, reasons
from essgui.figures import curves
from essgui.figures.plot import Plot
from essgui.figures.recovery import lead_plot, recovery_plot
from essgui.gui.compare import tables
from essgui.gui.compare.overlap import OverlapPanel
from essgui.gui.widgets.controls import (
    add_item,
    column,
    menu_button,
    panel,
    row,
    small_button,
    spin_box,
    splitter,
)
from essgui.gui.widgets.export_table import export_table
from essgui.gui.widgets.judging import JudgingControls
from essgui.gui.widgets.method_list import MethodBox, MethodList
from essgui.gui.widgets.plot_view import PlotView
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label
from essgui.methods.method import Method
from essgui.workspace.comparison import Comparison
from essgui.workspace.comparison_summary import caption, tidy_tables
from essgui.workspace.performance import plot_limit
from essgui.workspace.workspace import Workspace

# Results arrive a method at a time; this gathers those that come together into one redraw.
_GATHER_MS, _GATHER_MANY_MS = 40, 500
_MOST_BARS = 12


class CompareTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.comparison = workspace, workspace.section(Comparison)
        comparison = self.comparison
        self.methods, self.judging = MethodList(comparison.offer), JudgingControls(workspace)
        self.against = MethodBox("Method to measure differences from")
        self.against.activated.connect(self._choose_against)
        self.cutoff = spin_box("Cut-off", 1, 1, 1)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(100)
        self.slider.setAccessibleName("Cut-off slider")
        for control in (self.cutoff, self.slider):
            control.valueChanged.connect(comparison.set_cutoff)
        self.resume = small_button("Resume", comparison.resume, "Compute what is still missing.")
        self.status = label(muted=True, wrap=True)

        self.precision, self.hits, self.roc, self.precision_recall = (
            PlotView(workspace, name, captioned=False)
            for name in ("Precision at k", "Cumulative hits", "ROC", "Precision-recall")
        )
        for view in (self.precision, self.hits):
            view.canvas.pressed.connect(partial(self._drag, view))
        self.by_rank = _pages("Plots by rank", self.precision, self.hits)
        self.by_rate = _pages("Plots of the whole ranking", self.roc, self.precision_recall)
        self.measures = Table(workspace, "Measures")
        self.differences = Table(workspace, "Differences")
        for table in (self.measures, self.differences):
            table.horizontalHeader().setStretchLastSection(False)
        self.overlap = OverlapPanel(workspace)
        self.overlap.setAccessibleName("Overlap")
        self.tables = _pages("Tables", self.measures, self.differences, self.overlap)
        self.export = menu_button("Export", self._fill_export, "A table, as CSV, TSV or Excel.")
        self.tables.setCornerWidget(self.export)
        self.tables.currentChanged.connect(lambda _: self._show_tables())

        against, cutoff = label("Against"), label("Cut-off")
        controls = row(self.judging, against, self.against, cutoff, self.cutoff, (self.slider, 1))
        plots = panel(row((self.by_rank, 1), (self.by_rate, 1), spacing=4))
        results = splitter("compare results", (plots, 11), (self.tables, 8), vertical=True)
        right = panel(column(controls, row((self.status, 1), self.resume), (results, 1), spacing=4))
        self.setLayout(column(splitter("compare", (self.methods, 3), (right, 21)), margin=6))

        self._limit: int | None = STEPS
        self._redraw = QTimer(self, singleShot=True)
        self._redraw.timeout.connect(self._show)
        # Two plots of two dozen curves would hold up the window, so they are drawn in turn.
        self._redraw_rest = QTimer(self, singleShot=True, interval=1)
        self._redraw_rest.timeout.connect(self._show_by_rate)
        comparison.changed.connect(self._show_soon)
        comparison.cutoff_changed.connect(self._show_cutoff)
        comparison.differences_changed.connect(self._show_tables)
        workspace.dataset_changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self.comparison.watch(True)
        self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        self.comparison.watch(False)

    def _show_soon(self) -> None:
        if self.isVisible() and not self._redraw.isActive():
            self._redraw.start(_GATHER_MANY_MS if len(self.comparison.waiting) > 4 else _GATHER_MS)

    def _show(self) -> None:
        comparison, complete = self.comparison, self.workspace.key.complete
        self.against.show_methods(comparison.outcomes, comparison.against)
        self.by_rank.setTabText(0, "Precision at k" if complete else "Seed recovery")
        self.by_rate.setTabText(0, "ROC" if complete else "Lead")
        for pages in (self.by_rank, self.by_rate, self.tables):
            if not complete and pages.currentIndex() == 1:
                pages.setCurrentIndex(0)
            pages.setTabVisible(1, complete)
        self._show_by_rank()
        self._show_cutoff()
        self._redraw_rest.start()

    def _show_by_rank(self) -> None:
        comparison = self.comparison
        self._limit = limit = plot_limit(comparison.cutoff)
        outcomes, bold = comparison.outcomes, comparison.against
        first = second = Plot("", note=self._obstacle())
        if self.workspace.key.complete and outcomes:
            first, second = (
                build(outcomes, bold=bold, limit=limit, include_seeds=self.workspace.include_seeds)
                for build in (curves.precision_plot, curves.hits_plot)
            )
        elif (recovery := comparison.recovery).methods:
            first = recovery_plot(recovery, bold, limit)
        self.precision.set_plot(first)
        self.hits.set_plot(second)

    def _show_by_rate(self) -> None:
        comparison = self.comparison
        outcomes, bold = comparison.outcomes, comparison.against
        first = second = Plot("", note=self._obstacle())
        if self.workspace.key.complete and outcomes:
            first, second = (
                build(outcomes, bold=bold, include_seeds=self.workspace.include_seeds)
                for build in (curves.roc_plot, curves.precision_recall_plot)
            )
        elif bold and (recovery := comparison.recovery).methods:
            first = lead_plot(recovery, bold, _MOST_BARS)
        self.roc.set_plot(first)
        self.precision_recall.set_plot(second)

    def _show_cutoff(self) -> None:
        comparison, cutoff = self.comparison, self.comparison.cutoff
        if self._limit != plot_limit(cutoff):
            self._show_by_rank()
        for control in (self.cutoff, self.slider):
            with QSignalBlocker(control):
                control.setRange(1, self.workspace.dataset.network.size)
                control.setValue(cutoff)
        for view in (self.precision, self.hits):
            view.set_marker(cutoff)
        against = comparison.against if self.workspace.key.complete else None
        at = comparison.outcomes[against].at_cutoff(cutoff) if against else {}
        self.roc.set_marker(at.get("fpr"), at.get("sn"))
        self.precision_recall.set_marker(at.get("sn"), at.get("ppv"))
        self._show_tables()

    def _show_tables(self) -> None:
        comparison, shown = self.comparison, self.tables.currentWidget()
        outcomes, against = comparison.outcomes, comparison.against
        self.status.setText(caption(comparison))
        self.resume.setVisible(self._stopped())
        if shown is self.overlap:
            self.overlap.show_lists(TopLists(outcomes, comparison.cutoff))
        elif shown is self.differences:
            table, rivals = comparison.differences, [m for m in outcomes if m != against]
            columns = (
                tables.difference_columns(table, against) if table is not None and against else []
            )
            waiting = "Resampling the proteins…" if comparison.running else "Stopped."
            self._fill(shown, rivals, columns, waiting if rivals else "Tick two or more methods.")
        elif self.workspace.key.complete:
            columns = tables.measure_columns(measures_table(outcomes, comparison.cutoff))
            self._fill(self.measures, list(outcomes), columns, self._obstacle())
        else:
            recovery = comparison.recovery
            columns = tables.recovery_columns(recovery, against) if recovery.methods else []
            self._fill(self.measures, list(recovery.methods), columns, self._obstacle())

    def _fill(self, table: Table, methods: list[Method], columns: list[Column], empty: str) -> None:
        included = self.workspace.include_seeds and self.workspace.key.complete
        names = tables.method_column(methods, included)
        renamed = not table.content.columns or list(table.content.columns[0].values) != list(
            names.values
        )
        table.placeholder = empty
        table.content.row_hint = lambda row: f"{methods[row].name}: {methods[row].explanation}"
        table.set_columns([names, *columns] if columns else [])
        if renamed:
            table.fit_columns()

    def _stopped(self) -> bool:
        comparison = self.comparison
        unresampled = len(comparison.outcomes) > 1 and comparison.differences is None
        missing = comparison.waiting or (unresampled and self.workspace.key.complete)
        return bool(missing or not comparison.offer.ready) and not comparison.running

    def _obstacle(self) -> str:
        comparison = self.comparison
        if comparison.running:
            return "Ranking the proteins…"
        if self._stopped():
            return "Stopped. Press Resume to go on."
        return reasons(comparison.problems) or "Tick some methods on the left."

    def _choose_against(self) -> None:
        if method := self.against.method:
            self.comparison.set_against(method.key)

    def _drag(self, view: PlotView, x: float, _: float) -> None:
        if view.plot.x_range:
            self.comparison.set_cutoff(round(min(x, view.plot.x_range[1])))

    def _fill_export(self, menu: QMenu) -> None:
        for name, table in tidy_tables(self.comparison).items():
            chosen = partial(export_table, self, self.workspace, name, table.copy)
            add_item(menu, f"{name}…", chosen, enabled=not table.empty)


def _pages(name: str, *pages: QWidget) -> QTabWidget:
    tabs = QTabWidget(documentMode=True)
    tabs.setAccessibleName(name)
    tabs.tabBar().setAccessibleName(name)
    for page in pages:
        tabs.addTab(page, page.accessibleName())
    return tabs
