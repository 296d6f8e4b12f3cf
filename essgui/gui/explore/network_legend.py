"""The key below the network picture."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from essgui.figures.legend import Mark
from essgui.gui.widgets.marks import mark_icon
from essgui.gui.widgets.theme import Role, colour

_ICON_ROOM, _GAP = 16, 12


class NetworkLegend(QWidget):
    """Entries flow over as many lines as they need."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: tuple[Mark, ...] = ()
        self.caption = ""
        self._places: list[tuple[int, int]] = []
        self.setAccessibleName("Legend")

    def show_key(self, marks: tuple[Mark, ...], caption: str) -> None:
        if (marks, caption) != (self.marks, self.caption):
            self.marks, self.caption = marks, caption
            self.setAccessibleDescription(", ".join(mark.label for mark in marks))
            self._flow()

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 6)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(Role.Base))
            ascent, ratio = self.fontMetrics().ascent(), self.devicePixelRatioF()
            for mark, (x, y) in zip(self.marks, self._places, strict=False):
                painter.drawPixmap(
                    x, y + ascent - 11, mark_icon(mark, ratio, colour(Role.Text).rgb())
                )
                painter.drawText(x + _ICON_ROOM, y + ascent, mark.label)
            painter.setPen(colour(Role.PlaceholderText))
            for x, y in self._places[len(self.marks) :]:
                painter.drawText(x, y + ascent, self.caption)

    def _flow(self) -> None:
        metrics = self.fontMetrics()
        widths = [_ICON_ROOM + metrics.horizontalAdvance(mark.label) for mark in self.marks]
        widths += [metrics.horizontalAdvance(self.caption)] * bool(self.caption)
        self._places, x, y = [], 6, 3
        for width in widths:
            if x > 6 and x + width > self.width():
                x, y = 6, y + metrics.height() + 2
            self._places.append((x, y))
            x += width + _GAP
        self.setFixedHeight(y + metrics.height() + 3)
        self.update()
