"""The rows of a shortlist, whether it is being drawn up or was saved long ago."""

import numpy as np
import pandas as pd

from essgui.data.arrays import NO_PROTEINS, Indices
from essgui.gui.widgets.protein_menu import describe
from essgui.gui.widgets.protein_table import ProteinTable
from essgui.gui.widgets.table_model import Column
from essgui.workspace.workspace import Workspace

_ABSENT = -1
# The table's column, then its title, hint and width in characters.
_COLUMNS = {
    "rank": ("Rank", "The priority for testing.", 4),
    "name": ("Name", "", 9),
    "lab_result": ("Lab result", "What you found at the bench.", 11),
    "status": ("Status", "What the dataset's lists say. It never influences a ranking.", 11),
    "unlimited_rank": ("Unlimited", "Its rank in the run without the limit.", 5),
    "cluster": ("Cluster", "Clusters come from the interactions alone; 1 is the largest.", 5),
    "cluster_term": ("Cluster's term", "What the cluster's members have most in common.", 24),
    "picked_by": ("Picked by", "Picks by hand are never credited to the method.", 8),
    "note": ("Note", "", 8),
    "description": ("Description", "", 20),
}


class ShortlistTable(ProteinTable):
    """A saved list can hold proteins that the network no longer has; those cannot be chosen."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Shortlist")
        self._rows = pd.DataFrame()
        self.content.row_hint = self._hint

    def set_rows(self, rows: pd.DataFrame) -> None:
        position = self.workspace.dataset.network.position
        unused = {"picked_by"} if "hand" not in set(rows["picked_by"]) else set()
        unused |= {"note"} if not any(rows.get("note", ())) else set()
        columns = [
            Column(title, rows[name].to_numpy(), hint=hint, width=width)
            for name, (title, hint, width) in _COLUMNS.items()
            if name in rows and name not in unused
        ]
        self._rows = rows
        proteins = [position.get(protein, _ABSENT) for protein in rows["protein"]]
        self.set_proteins(np.array(proteins, np.int64), columns)

    def set_empty(self, reason: str) -> None:
        self._rows, self.placeholder = pd.DataFrame(), reason
        self.set_proteins(NO_PROTEINS, [])

    def frame(self) -> pd.DataFrame:
        return self._rows.iloc[self.content.rows]

    def selected_rows(self) -> Indices:
        rows = super().selected_rows()
        return rows[self.proteins[rows] != _ABSENT]

    def _hint(self, row: int) -> str:
        if self.proteins[row] == _ABSENT:
            return f"{self._rows['protein'].iloc[row]} is not in the network as it is now."
        return describe(self.workspace, int(self.proteins[row]))
