"""Clicks and keys, as a user makes them."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def click(widget, at=None):
    assert widget.isVisible()
    assert widget.isEnabled()
    middle = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else QPoint()
    QTest.mouseClick(widget, LEFT, PLAIN, middle if at is None else at)


def click_cell(table, row, column):
    QApplication.processEvents()
    click(table.viewport(), table.visualRect(table.model().index(row, column)).center())


def press(key, modifier=PLAIN, widget=None):
    QTest.keyClick(widget or QApplication.focusWidget(), key, modifier)


def send_move(widget, to, modifier=PLAIN):
    """Move the pointer with the left button down."""
    at = QPointF(to)
    move = QEvent.Type.MouseMove
    QApplication.sendEvent(
        widget, QMouseEvent(move, at, at, Qt.MouseButton.NoButton, LEFT, modifier)
    )


def dialog():
    return QApplication.activeModalWidget()


def choose(button, *path):
    """Open a button's menu, and click an entry by its text, through submenus."""
    menu = button.menu()
    menu.popup(button.mapToGlobal(QPoint()))
    for text in path:
        (action,) = (action for action in menu.actions() if action.text() == text)
        click(menu, menu.actionGeometry(action).center())
        if menu := action.menu():
            for _ in range(200):  # a submenu opens after a short delay
                QTest.qWait(0 if menu.isVisible() else 10)
    window = button.window()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
