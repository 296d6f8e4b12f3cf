"""Paints a table's cells straight from its arrays.

Qt's own delegate asks the model seven questions for each cell, which in Python costs more than
a step's whole budget.
"""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionButton

from essgui.figures.legend import Mark
from essgui.gui.widgets.marks import mark_icon
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.theme import outlined, readable

PADDING = 4
DOT_ROOM = 12
_LEFT = int(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft) | Qt.TextFlag.TextSingleLine
_RIGHT = int(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight)
_BARS = (QColor(86, 180, 233, 95), QColor(213, 94, 0, 95))
_LONGEST = 200


def paint_cell(painter: QPainter, palette: QPalette, column: Column, row: int, box: QRect) -> None:
    """The pen already has the text's colour."""
    if column.tick:
        _paint_tick(painter, palette, bool(column.values[row]), box)
        return
    if column.bars is not None and abs(share := column.bars[row]) > 0:
        length = max(1.0, min(abs(share), 1.0) * (box.width() - 4))
        bar = QRectF(box.x() + 2, box.y() + 3, length, box.height() - 6)
        painter.fillRect(bar, _BARS[int(share < 0)])
    room = box.adjusted(PADDING, 0, -PADDING, 0)
    if column.dots is not None:
        if isinstance(dot := column.dots[row], Mark):
            icon = mark_icon(dot, painter.device().devicePixelRatioF(), painter.pen().color().rgb())
            painter.drawPixmap(room.x() - 3, box.center().y() - 6, icon)
        elif dot:
            painter.fillRect(room.x(), box.center().y() - 3, 8, 8, readable(dot))
        room.adjust(DOT_ROOM, 0, 0, 0)
    if not (text := column.text(row)[:_LONGEST]):
        return
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, _RIGHT if column.numeric else _LEFT, text)


def _paint_tick(painter: QPainter, palette: QPalette, ticked: bool, box: QRect) -> None:
    option = QStyleOptionButton()
    option.palette = outlined(palette)
    option.rect = QRect(box.center().x() - 6, box.center().y() - 6, 14, 14)
    state = QStyle.StateFlag
    option.state = state.State_Enabled | (state.State_On if ticked else state.State_Off)
    QApplication.style().drawPrimitive(
        QStyle.PrimitiveElement.PE_IndicatorCheckBox, option, painter
    )
