"""The import report and the unmatched names, as both dialogs show them."""

from typing import TypeVar

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from essgui.data.provenance import Provenance
from essgui.gui.widgets.controls import button, column, row
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.text import label
from essgui.workspace.workspace import Workspace

Widget = TypeVar("Widget", bound=QWidget)


def named(widget: Widget, name: str) -> Widget:
    widget.setAccessibleName(name)
    return widget


def text_view(name: str, text: str = "") -> QPlainTextEdit:
    view = named(QPlainTextEdit(text), name)
    view.setReadOnly(True)
    view.setTabChangesFocus(True)
    return view


class UnmatchedNames(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.table = Table(
            workspace, "Unmatched names", "No name was left unmatched.", other_data=True
        )
        self._count = label(muted=True)
        self.copy = button("Copy &names", self._copy, "The selected names, or all, one to a line.")
        self.export = button("&Export…", self.table.export, "Save this table as CSV or Excel.")
        actions = row(self._count, None, self.copy, self.export)
        self.setLayout(column((self.table, 1), actions, margin=6))

    def show_provenance(self, provenance: Provenance) -> None:
        frame = provenance.unmatched_table()[["identifier", "problem", "file"]]
        self.table.set_frame(frame.rename(columns=str.capitalize))
        self._count.setText(f"{len(frame):,} names" if len(frame) else "")
        for action in (self.copy, self.export):
            action.setEnabled(bool(len(frame)))

    def _copy(self) -> None:
        names, chosen = self.table.content.columns[0].values, self.table.selected_rows()
        QApplication.clipboard().setText("\n".join(names[chosen] if len(chosen) else names))
