"""Showing text as text. Qt renders anything that looks like HTML unless it is told not to."""

import html

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QSizePolicy, QWidget

from essgui.gui.widgets.theme import Role, colour


class Readout(QWidget):
    """Plain text that changes at every step. Unlike a label, it never lays the window out again."""

    def __init__(self, lines: int = 1, *, bold: bool = False, muted: bool = False) -> None:
        super().__init__()
        self._text, self._lines = "", lines
        _style(self, bold, muted)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 1)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.setToolTip(tip(text))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Wrapping leaves the end of each line empty.
        room = int(self.width() * (1 + 0.8 * (self._lines - 1)))
        text = self.fontMetrics().elidedText(self._text[:400], Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, text)


def label(text: str = "", *, bold: bool = False, muted: bool = False, wrap: bool = False) -> QLabel:
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    _style(widget, bold, muted)
    return widget


def _style(widget: QWidget, bold: bool, muted: bool) -> None:
    if bold:
        font = widget.font()
        font.setBold(True)
        widget.setFont(font)
    if muted:
        widget.setForegroundRole(Role.PlaceholderText)


def paint_placeholder(painter: QPainter, area: QRect, text: str) -> None:
    """Fill a view that has nothing to show with the reason why."""
    painter.fillRect(area, colour(Role.Base))
    painter.setPen(colour(Role.PlaceholderText))
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    painter.drawText(area.adjusted(12, 0, -12, 0), flags, text)


def tip(text: str) -> str:
    """A tooltip that wraps and shows its text literally."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For a menu, button or tab, where one ampersand would make a shortcut."""
    return text.replace("&", "&&")


def show_message(parent: QWidget, title: str, text: str, details: str = "") -> QMessageBox:
    """A message that can be copied. It does not block the caller."""
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box
