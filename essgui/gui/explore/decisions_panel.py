"""Everything that the user has said about proteins."""

import numpy as np
from PySide6.QtWidgets import QWidget

from essgui.gui.widgets.controls import column
from essgui.gui.widgets.protein_table import ProteinTable, name_column
from essgui.gui.widgets.table_model import Column
from essgui.workspace.workspace import Workspace

_EMPTY = (
    "Your decisions are listed here. Add, skip or reject a protein, or record a lab result or a "
    "note, with the buttons on the right or by right-clicking it anywhere."
)


class DecisionsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.table = ProteinTable(workspace, "Decisions", _EMPTY)
        self.setLayout(column(self.table, margin=4))
        workspace.plan_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        position = self.workspace.dataset.network.position
        decisions = [d for d in self.workspace.plan.decisions if d.protein in position]
        proteins = np.array([position[d.protein] for d in decisions], np.int64)
        steps = np.array([d.step if d.action else np.nan for d in decisions])
        columns = [
            name_column(self.workspace, proteins),
            Column("Decision", np.array([d.action_words for d in decisions], object), width=13),
            Column("At step", steps, ".0f", width=5),
            Column("Lab result", np.array([d.result_words for d in decisions], object), width=12),
            Column("Note", np.array([d.note for d in decisions], object), width=20),
        ]
        self.table.set_proteins(proteins, columns)
