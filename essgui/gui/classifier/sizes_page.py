"""Shorter formulas to choose from, and what each costs in accuracy."""

from PySide6.QtWidgets import QWidget

from essgui.evaluation.training import Training
from essgui.evaluation.training_tables import size_table
from essgui.figures.classifier import size_plot
from essgui.gui.widgets.controls import column, panel, row, small_button, splitter
from essgui.gui.widgets.plot_view import PlotView
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label
from essgui.workspace.classifier import ClassifierSection

_COLUMNS = {
    "size": ("Size", "Features, numbers and functions in the formula."),
    "held_out_auc": (
        "Held-out AUC",
        "What a formula of this size can be expected to reach: the mean over the folds, each with "
        "its own best formula of at most this size.",
    ),
    "training_auc": ("Training AUC", "On the proteins that it learned from, which flatters it."),
    "formula": ("Formula", ""),
}


class SizesPage(QWidget):
    def __init__(self, section: ClassifierSection) -> None:
        super().__init__()
        self.section, workspace = section, section.workspace
        self.table = Table(workspace, "Formulas by size", "Train GEP to get formulas of each size.")
        self.table.chosen.connect(self._choose)
        self.plot = PlotView(workspace, "Accuracy against size")
        self.plot.set_plot(size_plot(None))
        self.export = small_button("Export…", self.table.export, "Save this table.")
        advice = label("Select a row to predict with that formula, or to save it.", muted=True)
        listing = panel(column(row((advice, 1), self.export), self.table))
        self.setLayout(column(splitter("classifier-sizes", (listing, 6), (self.plot, 4)), margin=4))
        self._shown: Training | None = None

    def refresh(self) -> None:
        section, training = self.section, self.section.training
        if training is not self._shown:
            self._shown = training
            self.plot.set_plot(size_plot(training))
            columns = size_table(training).items() if training and training.final else ()
            self.table.set_columns(
                [Column(_COLUMNS[n][0], v.to_numpy(), hint=_COLUMNS[n][1]) for n, v in columns]
            )
        rows = [row for row, model in enumerate(section.choices) if model == section.model]
        self.table.select_rows(rows)
        self.plot.set_marker(section.choices[rows[0]].size if rows else None)
        self.export.setEnabled(bool(section.choices))

    def _choose(self) -> None:
        rows = self.table.selected_rows()
        if len(rows) and self._shown and self._shown.final:
            self.section.choose(self._shown.final.models[rows[0]])
