"""A table whose rows are proteins, and so share the workspace's selection and protein menu."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QMenu

from essgui.data.arrays import NO_PROTEINS, Floats, Indices, Mask
from essgui.figures.legend import ESSENTIAL, NON_ESSENTIAL, SEED
from essgui.gui.widgets.protein_menu import describe, fill_protein_menu
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.table_model import Column
from essgui.workspace.wording import statuses
from essgui.workspace.workspace import Workspace

_MARKS = np.array(["", ESSENTIAL, NON_ESSENTIAL, SEED], object)  # by `Status`, then seeds


class ProteinTable(Table):
    """With `follows=False` a click selects the protein, but the table ignores other selections."""

    def __init__(
        self, workspace: Workspace, name: str, placeholder: str = "", follows: bool = True
    ) -> None:
        super().__init__(workspace, name, placeholder)
        self.proteins: Indices = NO_PROTEINS
        self._follows = follows
        self.content.row_hint = lambda row: describe(workspace, int(self.proteins[row]))
        self.chosen.connect(lambda: workspace.select(self.proteins[self.selected_rows()]))
        workspace.selection_changed.connect(self._follow)

    def set_proteins(
        self, proteins: Indices, columns: Sequence[Column], shown: Mask | None = None
    ) -> None:
        self.proteins = proteins
        self.set_columns(columns, shown)
        self.select_rows(self._selected())

    def visible_names(self) -> list[str]:
        return list(self.workspace.dataset.names.name[self.proteins[self.content.rows]])

    def fill_menu(self, menu: QMenu) -> None:
        fill_protein_menu(menu, self.workspace, self.workspace.selection)
        super().fill_menu(menu)

    def _selected(self) -> Indices:
        selection = self.workspace.selection if self._follows else NO_PROTEINS
        return np.flatnonzero(np.isin(self.proteins, selection)) if len(selection) else selection

    def _follow(self) -> None:
        rows = self._selected()
        if not np.array_equal(rows, np.sort(self.selected_rows())):
            self.select_rows(rows, reveal=True)


def name_column(workspace: Workspace, proteins: Indices, title: str = "Name") -> Column:
    """Names, each behind the mark that the picture has for a seed or for its known status."""
    dataset = workspace.dataset
    kinds = dataset.key.status.copy()
    kinds[workspace.seeds] = len(_MARKS) - 1
    return Column(title, dataset.names.name[proteins], width=7, dots=_MARKS[kinds[proteins]])


def status_column(workspace: Workspace, proteins: Indices) -> Column:
    hint = "Your lab result, or else what the dataset's lists say. The lists never sway a ranking."
    return Column("Status", statuses(workspace, proteins), hint=hint, width=11)


def score_column(scores: Floats, hint: str, bars: Floats | None = None) -> Column:
    return Column("Score", scores, _score_text, hint, width=5, bars=bars)


def _score_text(score: float) -> str:
    """Short enough for a narrow column, where a clipped exponent would mislead."""
    size = abs(score)
    if size == 0 or 0.01 <= size < 1e5:
        return f"{score:.{0 if size >= 100 else 1 if size >= 10 else 2 if size >= 1 else 3}f}"
    digits = int(1e-9 <= size < 1e10)
    return np.format_float_scientific(score, digits, trim="-", exp_digits=1).replace("+", "")
