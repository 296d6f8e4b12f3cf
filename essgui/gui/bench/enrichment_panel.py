"""What the candidates, the selection or the seeds have in common, as a table and a plot."""

import numpy as np
import pandas as pd
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy

from essgui.evaluation.enrichment import SOURCE_NAMES, available_sources, default_sources
from essgui.figures.plot import Plot
from essgui.gui.bench.lazy_panel import LazyPanel
from essgui.gui.widgets.controls import column, row, small_button, splitter
from essgui.gui.widgets.plot_view import PlotView, export_plot
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label, tip
from essgui.workspace.enrichment import SCOPES, Enrichments, Finding
from essgui.workspace.workspace import Workspace

# The table's column, then its title, format, hint and width in characters.
_COLUMNS = {
    "term": ("Term", "", "Click a term to light up its members.", 22),
    "fdr": ("FDR", ".2g", "False discovery rate (Benjamini-Hochberg) over all the terms.", 7),
    "overlap": ("Here", "", "How many of the proteins tested have the term.", 3),
    "term_size": ("Of", "", "How many proteins of the network have the term.", 4),
    "fold": ("Fold", ".1f", "How many times more members than chance would give.", 5),
    "p": ("p", ".2g", "Hypergeometric p-value, with the network as background.", 8),
    "source": ("Source", "", "", 0),
    "members": ("Members", "", "", 40),
}
_LINES_AROUND_BARS, _FEWEST_BARS, _MOST_BARS = 6, 3, 20


class _TermTable(Table):
    """Exports the columns that the command line gives."""

    rows = pd.DataFrame()

    def frame(self) -> pd.DataFrame:
        return self.rows.iloc[self.content.rows]


class _TermPlot(PlotView):
    """Saves a full plot, however few bars there is room for on screen."""

    finding: Finding | None = None

    def export(self) -> None:
        if self.finding:
            export_plot(self, self.workspace, self.finding.plot())


class EnrichmentPanel(LazyPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.enrichments = workspace.section(Enrichments)
        self._shown: Finding | None = None
        self.scope, self.source = QComboBox(), QComboBox()
        for box, name in ((self.scope, "Proteins to test"), (self.source, "Terms to test for")):
            box.setAccessibleName(name)
            box.setToolTip(tip(name))
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.activated.connect(lambda _: self._choose())
        for scope in SCOPES:
            self.scope.addItem(scope.capitalize(), scope)
        self.summary = label()
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.table = _TermTable(workspace, "Enrichment")
        self.table.chosen.connect(self._light_up)
        self.plot = _TermPlot(workspace, "Enrichment", captioned=False)
        self.plot.canvas.pressed.connect(self._press)
        self.export = small_button("Export…", self.table.export, "Save as CSV, TSV or Excel.")
        controls = row(self.scope, self.source, (self.summary, 1), self.export)
        results = splitter("enrichment", (self.table, 10), (self.plot, 9))
        self.setLayout(column(controls, (results, 1), margin=4, spacing=4))
        self.setAccessibleName("Enrichment")

        for signal in (workspace.run_changed, workspace.step_changed, workspace.selection_changed):
            signal.connect(self.refresh_soon)
        self.enrichments.changed.connect(self._show)
        workspace.dataset_changed.connect(self._forget)

    def refresh(self) -> None:
        dataset = self.workspace.dataset
        usual, available = default_sources(dataset), available_sources(dataset)
        choices = {"": " and ".join(SOURCE_NAMES[source] for source in usual) or "no terms"}
        choices |= {source: SOURCE_NAMES[source] for source in available if (source,) != usual}
        texts = [text.capitalize() for text in choices.values()]
        with QSignalBlocker(self.source):
            if texts != [self.source.itemText(i) for i in range(self.source.count())]:
                self.source.clear()
                for text, source in zip(texts, choices, strict=True):
                    self.source.addItem(text, source)
        self.source.setEnabled(len(choices) > 1)
        self.source.setCurrentIndex(max(0, self.source.findData(self.enrichments.source)))
        self.scope.setCurrentIndex(self.scope.findData(self.enrichments.scope))
        self.enrichments.request()
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw()

    def _forget(self) -> None:
        self._shown = None
        self._show()

    def _choose(self) -> None:
        self.enrichments.choose(self.scope.currentData(), self.source.currentData())

    def _show(self) -> None:
        finding = self.enrichments.finding
        if not self.isVisible() or (finding and finding is self._shown):
            return
        if self._shown and self.enrichments.key in self.workspace.jobs.running:
            return  # the next finding is moments away, and a blank between the two would flicker
        self._shown, table = finding, self.table
        table.rows = finding.table if finding else pd.DataFrame()
        table.placeholder = self.enrichments.problem or "Testing…"
        if finding:
            table.placeholder = "None of these proteins has a term."
        shown = table.rows.assign(term=finding.labels if finding else None)
        table.select_rows([])
        table.set_columns(
            [
                Column(title, shown[name].to_numpy(), form, hint, width)
                for name, (title, form, hint, width) in _COLUMNS.items()
                if finding
            ]
        )
        self.summary.setText(finding.enrichment.summary if finding else "")
        self.summary.setToolTip(tip(self.summary.text()))
        self.export.setEnabled(not table.rows.empty)
        self.plot.setVisible(not table.rows.empty or not (finding or self.enrichments.problem))
        self._draw()

    def _draw(self) -> None:
        """As many bars as there is room to label."""
        finding = self._shown
        lines = self.table.height() // (self.fontMetrics().height() + 2) - _LINES_AROUND_BARS
        bars = int(np.clip(lines, _FEWEST_BARS, _MOST_BARS))
        self.plot.finding = finding
        self.plot.set_plot(finding.plot(bars) if finding else Plot("Enrichment"))

    def _press(self, _: float, y: float) -> None:
        if 0 <= round(y) < len(self.plot.plot.categories):
            self.table.select_rows([round(y)], reveal=True)
            self._light_up()

    def _light_up(self) -> None:
        self.enrichments.light_up(self.table.selected_rows().tolist())
