"""Paints a table's cells straight from its arrays.

Qt's own delegate asks the model seven questions for each cell, which in Python costs more than
a step's whole budget.
"""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPalette, QStaticText
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionButton

from essgui.figures.legend import Mark
from essgui.gui.widgets.marks import mark_icon
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.theme import outlined, readable

PADDING = 4
DOT_ROOM = 12
_BARS = (QColor(86, 180, 233, 95), QColor(213, 94, 0, 95))
_LONGEST = 200


class RowPainter:
    """`spans` holds each visible column with its left edge and width."""

    def __init__(
        self,
        painter: QPainter,
        palette: QPalette,
        spans: Sequence[tuple[Column, int, int]],
        height: int,
    ) -> None:
        self._painter, self._palette, self._height = painter, palette, height
        self._spans = [(column, column.numeric, x, width) for column, x, width in spans]
        self._font, self._ratio = painter.font().toString(), painter.device().devicePixelRatioF()
        self._drop = (height - painter.fontMetrics().height()) // 2

    def paint(self, row: int, top: int, ink: QColor) -> None:
        painter, height = self._painter, self._height
        painter.setPen(ink)
        for column, numeric, x, width in self._spans:
            if column.tick:
                self._tick(bool(column.values[row]), x + width // 2, top + height // 2)
                continue
            if column.bars is not None and abs(share := float(column.bars[row])) > 0:
                length = max(1, round(min(abs(share), 1) * (width - 4)))
                painter.fillRect(x + 2, top + 3, length, height - 6, _BARS[share < 0])
            left, room = x + PADDING, width - 2 * PADDING
            if column.dots is not None:
                if isinstance(dot := column.dots[row], Mark):
                    icon = mark_icon(dot, self._ratio, ink.rgb())
                    painter.drawPixmap(left - 3, top + height // 2 - 7, icon)
                elif dot:
                    painter.fillRect(left, top + height // 2 - 4, 8, 8, readable(dot))
                left, room = left + DOT_ROOM, room - DOT_ROOM
            if words := column.text(row):
                text, spare = _shaped(words[:_LONGEST], room, self._font)
                painter.drawStaticText(left + spare * numeric, top + self._drop, text)

    def _tick(self, ticked: bool, x: int, y: int) -> None:
        option, state = QStyleOptionButton(), QStyle.StateFlag
        option.palette, option.rect = outlined(self._palette), QRect(x - 7, y - 7, 14, 14)
        option.state = state.State_Enabled | (state.State_On if ticked else state.State_Off)
        box = QStyle.PrimitiveElement.PE_IndicatorCheckBox
        QApplication.style().drawPrimitive(box, option, self._painter)


@lru_cache(maxsize=8)
def _metrics(description: str) -> QFontMetrics:
    font = QFont()
    font.fromString(description)
    return QFontMetrics(font)


@lru_cache(maxsize=4000)
def _shaped(words: str, room: int, font: str) -> tuple[QStaticText, int]:
    """Text cut to fit and laid out once, and the room that it leaves."""
    metrics, words = _metrics(font), " ".join(words.split())
    if (width := metrics.horizontalAdvance(words)) > room:
        words, width = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room), room
    text = QStaticText(words)
    text.setTextFormat(Qt.TextFormat.PlainText)
    return text, room - width
