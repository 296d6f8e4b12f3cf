"""How far the top lists agree. Choosing a cell lists the proteins that only one method finds."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from essgui.data.arrays import NO_PROTEINS
from essgui.evaluation.comparison import TopLists
from essgui.gui.widgets.controls import column, panel, splitter
from essgui.gui.widgets.protein_table import ProteinTable, name_column, status_column
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label, tip
from essgui.methods.method import Method
from essgui.workspace.workspace import Workspace

_HOW = "Proteins that two top lists share. In brackets: those that no other list has."


class OverlapPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self._tops = workspace, TopLists({}, 0)
        self._methods: list[Method] = []
        self.matrix = QTableWidget()
        self.matrix.setAccessibleName("Overlap of the top lists")
        self.matrix.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.matrix.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.matrix.setTabKeyNavigation(False)
        self.matrix.verticalHeader().setMinimumSectionSize(1)
        self.matrix.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.matrix.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.matrix.currentCellChanged.connect(lambda *_: self._list_proteins())
        self.heading = label(bold=True, wrap=True)
        self.proteins = ProteinTable(workspace, "Proteins that only one method finds")
        left = panel(column(label(_HOW, muted=True, wrap=True), (self.matrix, 1), spacing=2))
        right = panel(column(self.heading, (self.proteins, 1), spacing=2))
        self.setLayout(column(splitter("overlap", (left, 6), (right, 5)), margin=4))
        workspace.dataset_changed.connect(self._clear)

    def show_lists(self, tops: TopLists) -> None:
        self._tops = tops
        with QSignalBlocker(self.matrix):
            if self._methods != list(tops.lists):
                self._lay_out(list(tops.lists))
            shared = tops.overlap()
            for row, method in enumerate(self._methods):
                for place, count in enumerate(shared[row]):
                    own = row == place
                    item = self.matrix.item(row, place) or QTableWidgetItem()
                    item.setText(f"({len(tops.only_in(method)[0]):,})" if own else f"{count:,}")
                    depth = 0 if own else round(150 * count / max(shared[row, row], 1))
                    item.setBackground(QColor(230, 159, 0, depth))
        self._list_proteins()

    def _clear(self) -> None:
        self.show_lists(TopLists({}, 0))

    def _lay_out(self, methods: list[Method]) -> None:
        self._methods, matrix = methods, self.matrix
        matrix.clear()
        matrix.setRowCount(len(methods))
        matrix.setColumnCount(len(methods))
        for row, method in enumerate(methods):
            for put in (matrix.setVerticalHeaderItem, matrix.setHorizontalHeaderItem):
                heading = QTableWidgetItem(method.name)
                heading.setToolTip(tip(method.explanation))
                put(row, heading)
            widest = map(self.fontMetrics().horizontalAdvance, (method.name[:20], "(0,000)"))
            matrix.setColumnWidth(row, max(widest) + 16)
            for place in range(len(methods)):
                item = QTableWidgetItem()
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                matrix.setItem(row, place, item)
        matrix.setCurrentCell(0, 0)

    def _list_proteins(self) -> None:
        workspace, row, place = (
            self.workspace,
            self.matrix.currentRow(),
            self.matrix.currentColumn(),
        )
        if min(row, place) < 0 or not self._methods:
            self.heading.setText("No method has a ranking yet.")
            self.proteins.set_proteins(NO_PROTEINS, [])
            return
        method, rival = self._methods[row], None if row == place else self._methods[place]
        ranks, proteins = self._tops.only_in(method, rival)
        other = f"not in that of {rival.name}" if rival else "in no other list"
        known = int(workspace.key.essential[proteins].sum())
        self.heading.setText(
            f"{len(proteins):,} in the top {len(self._tops.lists[method]):,} of {method.name} and "
            + other
            + (f", {known:,} of them essential" if workspace.key.complete else "")
        )
        self.proteins.placeholder = "The other lists have them all."
        columns = [
            Column("Rank", ranks, ",d", f"The protein's rank by {method.name}.", width=5),
            name_column(workspace, proteins),
            Column("Protein", workspace.dataset.network.proteins[proteins]),
            status_column(workspace, proteins),
            Column("Description", workspace.dataset.names.description[proteins], width=12),
        ]
        self.proteins.set_proteins(proteins, columns)
