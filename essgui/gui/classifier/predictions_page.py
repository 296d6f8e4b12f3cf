"""Every protein ranked by the formula, and the formula's tree worked out for the selected one."""

import numpy as np
from PySide6.QtWidgets import QSizePolicy, QWidget

from essgui.data.arrays import NO_PROTEINS
from essgui.figures.formula_tree import formula_tree
from essgui.gui.classifier.formula_panel import scrolled
from essgui.gui.classifier.tree_view import TreeView
from essgui.gui.widgets.controls import check_box, column, panel, row, small_button, splitter
from essgui.gui.widgets.export_table import export_table
from essgui.gui.widgets.protein_table import ProteinTable, name_column, status_column
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label
from essgui.workspace.classifier import ClassifierSection, Prediction

_NO_MODEL = "Train GEP or open a model to rank every protein by its formula."
_SCORE_HINT = (
    "The formula's value. It may have learned from this protein's label, so judge it by the "
    "Accuracy page and not by this list."
)


class PredictionsPage(QWidget):
    def __init__(self, section: ClassifierSection) -> None:
        super().__init__()
        self.section = section
        self.workspace = workspace = section.workspace
        self.table = ProteinTable(workspace, "Predictions")
        self.novel = check_box("Hide known essential proteins", lambda _: self._fill())
        self.export = small_button("Export…", self._export, "Save the ranked proteins.")
        self.tree, self.verdict = TreeView("The formula's tree appears here."), label()
        self.verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.verdict.setMinimumHeight(self.export.sizeHint().height())
        listing = panel(column(row(self.novel, None, self.export), self.table))
        working = panel(column(self.verdict, (scrolled(self.tree), 1)))
        self.setLayout(column(splitter("classifier-tree", (listing, 4), (working, 6)), margin=4))
        self._shown: Prediction | None = None
        self._outdated = False
        workspace.selection_changed.connect(self._show_tree)
        workspace.plan_changed.connect(self._show_statuses)

    def refresh(self) -> None:
        section = self.section
        section.predict()
        waiting = "Proteins are ranked once the formula has evolved and been applied."
        self.table.placeholder = section.fault or (waiting if section.model else _NO_MODEL)
        self.table.viewport().update()
        self.export.setEnabled(bool(section.prediction))
        if self._outdated or section.prediction is not self._shown:
            self._fill()
        self._show_tree()

    def _show_statuses(self) -> None:
        """Seeds and lab results are marked in the table. A hidden page catches up when shown."""
        self._outdated = True
        if self.isVisible():
            self._fill()

    def _fill(self) -> None:
        self._shown = prediction = self.section.prediction
        self._outdated = False
        if not prediction:
            self.table.set_proteins(NO_PROTEINS, [])
            return
        order, table = prediction.order, prediction.table
        columns = [
            Column("Rank", np.arange(1, len(order) + 1), width=5),
            name_column(self.workspace, order),
            Column("Score", prediction.scores[order], hint=_SCORE_HINT, width=6),
            Column("Predicted", table["predicted"].to_numpy(object), width=11),
            status_column(self.workspace, order),
        ]
        shown = ~self.workspace.key.essential[order] if self.novel.isChecked() else None
        self.table.set_proteins(order, columns, shown)

    def _show_tree(self) -> None:
        model, prediction, values = self.section.model, self.section.prediction, None
        text = "Select a protein to see its value at each node." if model else ""
        if prediction and len(self.workspace.selection):
            protein, threshold = self.workspace.selection[0], prediction.model.threshold
            values = {name: column[protein] for name, column in prediction.inputs.items()}
            score, name = prediction.scores[protein], self.workspace.dataset.names.name[protein]
            side, call = (
                ("above", "essential") if score > threshold else ("not above", "non-essential")
            )
            text = f"{name} scores {score:.3g}, {side} {threshold:.3g}: predicted {call}."
        self.verdict.setText(text)
        self.tree.set_tree(formula_tree(model.formula, model.titles, values) if model else None)

    def _export(self) -> None:
        if self._shown:
            table = self._shown.table.iloc[self.table.content.rows]
            export_table(self, self.workspace, "Predictions", table.copy)
