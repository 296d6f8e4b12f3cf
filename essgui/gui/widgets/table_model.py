"""Columns of arrays as a Qt table, sorted and filtered by numpy so that size costs nothing."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from essgui.data.arrays import Floats, Indices, Mask
from essgui.gui.widgets.text import tip

Index = QModelIndex | QPersistentModelIndex
_DISPLAY, _TOOLTIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_SPOKEN, _CHECKED = Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.CheckStateRole
_ALIGNED = Qt.ItemDataRole.TextAlignmentRole
_ROOT = QModelIndex()


@dataclass(frozen=True, eq=False)
class Column:
    """`values` has one entry for each row, and so has each of the other arrays.

    `form` is a format specification or a function. `bars`, from -1 to 1, are drawn behind the
    text and `dots` (colours, `Mark`s or "") before it. A column with `tick` shows check boxes,
    and calls it with the rows and their new state. `width` is in characters; 0 fits the content.
    """

    title: str
    values: Any
    form: str | Callable[[Any], str] = ""
    hint: str = ""
    width: int = 0
    bars: Floats | None = None
    dots: Any = None
    tick: Callable[[Indices, bool], object] | None = None

    @property
    def numeric(self) -> bool:
        return self.values.dtype.kind in "iuf"

    def text(self, row: int) -> str:
        value = self.values[row]
        if self.tick or value is None:
            return ""
        if isinstance(value, float | np.floating) and math.isnan(value):
            return ""
        if callable(self.form):
            return self.form(value)
        if isinstance(value, float | np.floating) and not self.form:
            return (
                f"{value:.3f}" if value == 0 or 0.001 <= abs(float(value)) < 1e4 else f"{value:.3g}"
            )
        return format(value, self.form)

    def order(self, rows: Indices, descending: bool) -> Indices:
        """Stable either way; empty cells come last, and text ignores case."""
        values = self.values[rows]
        if self.values.dtype.kind in "iufb":
            return rows[np.argsort(values * (-1.0 if descending else 1.0), kind="stable")]
        words = [str(value or "").casefold() for value in values]
        places = sorted(range(len(rows)), key=words.__getitem__, reverse=descending)
        return rows[sorted(places, key=lambda place: not words[place])]


class ColumnModel(QAbstractTableModel):
    """`rows` lists the rows of the columns that are shown, in the order shown."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[Column] = ()
        self.rows: Indices = np.arange(0)
        self.row_hint: Callable[[int], str] | None = None
        self.sorting: tuple[str, bool] | None = None
        self._shown: Mask | None = None

    def set_columns(self, columns: Sequence[Column], shown: Mask | None = None) -> None:
        """Rows come and go at the end, so the view keeps its place. The caller repaints it."""
        self._shown = shown
        rows: Indices = np.arange(len(columns[0].values) if columns else 0)
        rows = rows if shown is None else rows[shown]
        for column in columns:
            if self.sorting and column.title == self.sorting[0]:
                rows = column.order(rows, self.sorting[1])
        old, new = len(self.rows), len(rows)
        if [c.title for c in columns] != [c.title for c in self.columns]:
            self.beginResetModel()
            finish = self.endResetModel
        elif new > old:
            self.beginInsertRows(_ROOT, old, new - 1)
            finish = self.endInsertRows
        elif new < old:
            self.beginRemoveRows(_ROOT, new, old - 1)
            finish = self.endRemoveRows
        else:
            self.columns, self.rows = columns, rows
            return
        self.columns, self.rows = columns, rows
        finish()

    def sort_by(self, sorting: tuple[str, bool] | None) -> None:
        """By a column's title, descending or not; None is the columns' own order."""
        self.sorting = sorting
        self.set_columns(self.columns, self._shown)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _SPOKEN, _TOOLTIP, _CHECKED) or not index.isValid():
            return None
        column, row = self.columns[index.column()], int(self.rows[index.row()])
        if role == _CHECKED:
            ticked = Qt.CheckState.Checked if column.tick and column.values[row] else None
            return ticked or (Qt.CheckState.Unchecked if column.tick else None)
        if role == _TOOLTIP:
            return tip(self.row_hint(row) if self.row_hint else column.text(row))
        return column.text(row)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TOOLTIP, _ALIGNED) or orientation != Qt.Orientation.Horizontal:
            return None
        if section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == _ALIGNED:
            side = Qt.AlignmentFlag.AlignRight if column.numeric else Qt.AlignmentFlag.AlignLeft
            return side | Qt.AlignmentFlag.AlignVCenter
        # Padded, or a title set to the right would run into the next, set to the left.
        return f" {column.title} " if role == _DISPLAY else tip(column.hint)
