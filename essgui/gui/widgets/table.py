"""The table that every tab uses: sorts, copies, exports, and stays instant at any length."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from essgui.data.arrays import Indices, Mask
from essgui.gui.widgets.controls import add_item, context_menu
from essgui.gui.widgets.export_table import export_table
from essgui.gui.widgets.table_cells import DOT_ROOM, PADDING, RowPainter
from essgui.gui.widgets.table_model import Column, ColumnModel
from essgui.gui.widgets.text import paint_placeholder
from essgui.io.table_writer import labelled, table_text

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace

_WIDEST_CHARACTERS = 44
_USEFUL_PART = 110  # pixels, of a column of running text


class Table(QTableView):
    """Rows are always numbered as they were given, however the user has sorted them.

    `placeholder` is shown while there are no rows. `chosen` fires when the user selects rows.
    What leaves the table is labelled if the open dataset is simulated, unless it is `other_data`.
    """

    chosen = Signal()

    def __init__(
        self, workspace: Workspace, name: str, placeholder: str = "", other_data: bool = False
    ) -> None:
        super().__init__()
        self.workspace, self.placeholder, self._other_data = workspace, placeholder, other_data
        self.content = ColumnModel()
        self._selecting = False
        self._widths: list[int] = []
        self.setModel(self.content)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSectionsClickable(True)
        # Or it would ask Python about every row, to learn whether a whole column is selected.
        header.setSelectionModel(QItemSelectionModel(self.content, header))
        header.setMinimumSectionSize(20)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sectionClicked.connect(self.cycle_sorting)
        self.clicked.connect(self._click)

    def set_columns(self, columns: Sequence[Column], shown: Mask | None = None) -> None:
        """Show these columns, limited to the `shown` rows. The user's sorting stays."""
        content = self.content
        renamed = [(c.title, c.width) for c in columns] != [
            (c.title, c.width) for c in content.columns
        ]
        refit = renamed or (not len(content.rows) and not all(c.width for c in columns))
        self._quietly(lambda: content.set_columns(columns, shown))
        if refit:
            self.fit_columns()
        self.viewport().update()

    def set_frame(
        self,
        frame: pd.DataFrame,
        forms: Mapping[str, Any] | None = None,
        hints: Mapping[str, str] | None = None,
    ) -> None:
        """Show a DataFrame. `forms` and `hints` go by column name, as in `Column`."""
        forms, hints = forms or {}, hints or {}
        self.set_columns(
            [
                Column(str(name), values.to_numpy(), forms.get(name, ""), hints.get(name, ""))
                for name, values in frame.items()
            ]
        )

    def fit_columns(self) -> None:
        metrics, rows = self.fontMetrics(), self.content.rows
        digit = metrics.horizontalAdvance("0")
        self._widths = []
        sample = rows[:: max(1, len(rows) // 40)]
        for column in self.content.columns:
            widths = (metrics.horizontalAdvance(column.text(row)[:80]) for row in sample)
            width = column.width * digit or min(max(widths, default=0), _WIDEST_CHARACTERS * digit)
            width += 2 * PADDING + 2 + (DOT_ROOM if column.dots is not None else 0)
            self._widths.append(max(width, metrics.horizontalAdvance(f" {column.title} ") + 6))
        self._spread_columns()

    def _spread_columns(self) -> None:
        """Share spare room among the columns that fit, rather than show a sliver of the next."""
        room, widths = self.viewport().width(), np.array(self._widths, int)
        fitting = int(np.searchsorted(np.cumsum(widths), room, "right"))
        spare = room - widths[:fitting].sum()
        ends_in_prose = fitting == len(widths) and widths[-1:].sum() > _USEFUL_PART
        if fitting and not ends_in_prose and (fitting == len(widths) or spare < _USEFUL_PART):
            widths[:fitting] += np.diff(np.linspace(0, spare, fitting + 1).astype(int))
        for number, width in enumerate(widths.tolist()):
            self.setColumnWidth(number, width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._spread_columns()

    def frame(self) -> pd.DataFrame:
        """The rows as they are shown, with their full values."""
        return pd.DataFrame({c.title: c.values[self.content.rows] for c in self.content.columns})

    def selected_rows(self) -> Indices:
        ranges = self.selectionModel().selection().toList()
        spans = [np.arange(each.top(), each.bottom() + 1) for each in ranges]
        places = np.unique(np.concatenate(spans)) if spans else np.arange(0)
        return self.content.rows[places[places < len(self.content.rows)]]

    def select_rows(self, rows: Indices | Sequence[int], reveal: bool = False) -> None:
        """Select without firing `chosen`."""
        places = np.flatnonzero(np.isin(self.content.rows, rows))
        if not len(places) and not self.selectionModel().hasSelection():
            return
        selection, last = QItemSelection(), len(self.content.columns) - 1
        for span in (
            np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(places) else ()
        ):
            selection.select(self.content.index(span[0], 0), self.content.index(span[-1], last))
        flags = QItemSelectionModel.SelectionFlag
        self._quietly(lambda: self.selectionModel().select(selection, flags.ClearAndSelect))
        if reveal and len(places):
            self.reveal(int(places[0]))

    def reveal(self, place: int) -> None:
        """Scroll up or down to a position among the shown rows."""
        bar = self.verticalScrollBar()
        if place >= bar.maximum() + bar.pageStep():
            self.updateGeometries()
        bar.setValue(min(place, max(bar.value(), place - bar.pageStep() + 1)))

    def cycle_sorting(self, number: int) -> None:
        """Numbers go down first and text up; then the other way; then back to the given order."""
        column, selected = self.content.columns[number], self.selected_rows()
        first = (column.title, column.values.dtype.kind in "iufb")
        second = (column.title, not first[1])
        following: dict[Any, tuple[str, bool] | None] = {first: second, second: None}
        sorting = following.get(self.content.sorting, first)
        self.content.sort_by(sorting)
        orders = (Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder)
        self.horizontalHeader().setSortIndicatorShown(sorting is not None)
        self.horizontalHeader().setSortIndicator(number, orders[bool(sorting and sorting[1])])
        self.select_rows(selected)
        self.scrollToTop()
        self.viewport().update()

    def export(self) -> None:
        export_table(
            self, self.workspace, self.accessibleName(), self.frame().copy, self._other_data
        )

    def copy(self) -> None:
        """The selected rows, or all, as a spreadsheet pastes them."""
        frame, selected = self.frame(), self.selected_rows()
        frame = frame[np.isin(self.content.rows, selected)] if len(selected) else frame
        dataset = None if self._other_data else self.workspace.dataset
        QApplication.clipboard().setText(table_text(labelled(frame, dataset), "\t"))

    def fill_menu(self, menu: QMenu) -> None:
        filled = bool(len(self.content.rows))
        sort = menu.addMenu("Sort by")
        for number, column in enumerate(self.content.columns):
            add_item(sort, column.title, lambda n=number: self.cycle_sorting(n))  # type: ignore[misc]
        add_item(menu, "Copy rows", self.copy, enabled=filled)
        add_item(menu, "Export table…", self.export, enabled=filled)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = context_menu(self)
        self.fill_menu(menu)
        menu.popup(event.globalPos())

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()
        if not self._selecting:
            self.chosen.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """Qt would first shift the old pixels, which costs more than painting new ones."""
        self.horizontalHeader().setOffset(self.horizontalScrollBar().value())
        self.verticalHeader().setOffsetToSectionPosition(self.verticalScrollBar().value())
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ticks = next((column for column in self.content.columns if column.tick), None)
        rows = self.selected_rows()
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() == Qt.Key.Key_Space and ticks and ticks.tick and len(rows):
            ticks.tick(rows, not ticks.values[rows].all())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Off: Qt's search as you type would ask Python for every row."""

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.fit_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        content, palette, area = self.content, self.palette(), self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            if not len(content.rows):
                paint_placeholder(painter, area, self.placeholder)
                return
            spans = [
                (column, self.columnViewportPosition(number), self.columnWidth(number))
                for number, column in enumerate(content.columns)
            ]
            spans = [(c, x, width) for c, x, width in spans if -width < x < area.width()]
            height, first = self.rowHeight(0), max(self.rowAt(0), 0)
            top = self.rowViewportPosition(first)
            rows = content.rows[first : first + area.height() // height + 2].tolist()
            selection, cells = self.selectionModel(), RowPainter(painter, palette, spans, height)
            anything, stripe = selection.hasSelection(), palette.alternateBase()
            inks = (palette.text().color(), palette.highlightedText().color())
            focused = self.currentIndex().row() if self.hasFocus() else -1
            for place, row in enumerate(rows, first):
                y = top + (place - first) * height
                selected = anything and selection.isSelected(content.createIndex(place, 0))
                if selected or place % 2:
                    fill = palette.highlight() if selected else stripe
                    painter.fillRect(0, y, area.width(), height, fill)
                if place == focused and not selected:
                    painter.setPen(palette.highlight().color())
                    painter.drawRect(0, y, area.width() - 1, height - 1)
                cells.paint(row, y, inks[selected])

    def _click(self, index: QModelIndex) -> None:
        column, row = self.content.columns[index.column()], self.content.rows[index.row()]
        if column.tick:
            column.tick(np.array([row]), not column.values[row])

    def _quietly(self, change: Callable[[], object]) -> None:
        self._selecting = True
        try:
            change()
        finally:
            self._selecting = False
