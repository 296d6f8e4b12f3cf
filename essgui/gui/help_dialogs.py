"""The shortcut list, the list of methods, and the About box."""

from collections.abc import Iterable, Mapping
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from essgui import __version__
from essgui.gui.widgets.controls import column

_GESTURES = (
    ("Space", "Play or pause; in the protein table, tick the selected rows"),
    ("W A S D, or drag", "Pan the network"),
    ("Wheel", "Zoom the network"),
    ("Shift+click, Shift+drag", "Select several proteins"),
    ("Double-click", "On a protein, select its cluster; elsewhere, fit"),
    ("Right-click, Menu key", "Steer, look up, copy, sort or export"),
)


def show_shortcuts(parent: QWidget, actions: Mapping[str, QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    keyed = [(a.shortcut().toString(native), text) for text, a in actions.items() if a.shortcuts()]
    _show(parent, "Shortcuts", _table([*keyed, *_GESTURES]))


def show_methods(parent: QWidget) -> None:
    from essgui.methods.registry import METHODS

    rows = [(m.name, f"{m.explanation} ({m.citation})") for m in METHODS.values()]
    _show(parent, "Methods", _table(rows))


def show_about(parent: QWidget) -> None:
    text = (
        f"<h2>essgui {__version__}</h2><p>Finds probably essential proteins in an interaction "
        "network, and shows why.</p><p>It implements CPPK and CEPPK (Li et al. 2014, Methods) and "
        "the gene expression programming classifier (Zhong et al. 2013, BMC Genomics). The sources "
        "of the open data are under Dataset &gt; Sources and import report.</p>"
    )
    _show(parent, "About essgui", text, height=220)


def _table(rows: Iterable[tuple[str, str]]) -> str:
    cells = (f"<tr><td><b>{escape(a)}</b></td><td>{escape(b)}</td></tr>" for a, b in rows)
    return f"<table cellpadding='3'>{''.join(cells)}</table>"


def _show(parent: QWidget, title: str, html: str, height: int = 560) -> None:
    dialog, page = QDialog(parent), QTextBrowser()
    page.setHtml(html)
    page.setAccessibleName(title)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(page, buttons, margin=10))
    dialog.resize(640, height)
    dialog.show()
