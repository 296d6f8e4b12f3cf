"""A short first-run tour: a card beside each part of the Explore tab in turn."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QWidget

from essgui.gui.explore.tab import ExploreTab
from essgui.gui.widgets.controls import button, column, row
from essgui.gui.widgets.text import label
from essgui.gui.widgets.theme import Role, colour

_WIDTH = 310


def _stops(tab: ExploreTab) -> list[tuple[QWidget, str, str]]:
    return [
        (
            tab.proteins,
            "Start from what you know",
            "Seeds are proteins known to be essential. Tick them here, or paste or load a list.",
        ),
        (
            tab.player,
            "Step through the expansion",
            "Each press of the right arrow key adds the protein best supported by the seeds and "
            "the picks so far. The order of the picks is their priority.",
        ),
        (
            tab.why,
            "See why, and have your say",
            "These are the partners behind a pick. Reject it, skip it, or record a lab result "
            "under More, and the rest of the run follows. Everything can be undone.",
        ),
        (
            tab.results,
            "Check it, then take it to the bench",
            "The plots compare the run with other methods. Shortlist picks a varied set to test, "
            "and File > Write a report records it all.",
        ),
    ]


class _Outline(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QPen(colour(Role.Accent), 6))
            painter.drawRect(self.rect())


class Tour(QFrame):
    """It blocks nothing: the user can try each part while reading about it."""

    def __init__(self, tab: ExploreTab) -> None:
        super().__init__(tab)
        self._tab, self._stops, self.place = tab, _stops(tab), -1
        self._outline = _Outline(tab)
        self.title, self._text, self._count = label(bold=True), label(wrap=True), label(muted=True)
        self.next, self.skip = button("Next", self.advance), button("Close", self.finish)
        buttons = row(self._count, None, self.skip, self.next)
        self.setLayout(column(self.title, self._text, buttons, margin=12))
        self.setFrameStyle(QFrame.Shape.Box | QFrame.Shadow.Plain)
        self.setBackgroundRole(Role.ToolTipBase)
        self.setAutoFillBackground(True)
        tab.installEventFilter(self)
        self.advance()

    def advance(self) -> None:
        self.place += 1
        if self.place == len(self._stops):
            self.finish()
            return
        _, title, text = self._stops[self.place]
        self.title.setText(title)
        self._text.setText(text)
        self._count.setText(f"{self.place + 1} of {len(self._stops)}")
        self.next.setText("Next" if self.place + 1 < len(self._stops) else "Done")
        self._position()
        self.next.setFocus()

    def finish(self) -> None:
        self._tab.removeEventFilter(self)
        self._tab.setFocus()
        for widget in (self._outline, self):
            widget.hide()
            widget.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finish()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.advance()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._position()
        return False

    def _position(self) -> None:
        target, stage = (self._area(w) for w in (self._stops[self.place][0], self._tab.network))
        self._outline.setGeometry(target.adjusted(-4, -4, 4, 4))
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        # The card lies over the picture, at the edge nearest to what it describes.
        x = min(
            max(target.center().x() - _WIDTH // 2, stage.left() + 8), stage.right() - _WIDTH - 8
        )
        y = min(max(target.top() + 30, stage.top() + 34), stage.bottom() - self.height() - 8)
        self.move(x, y)
        for widget in (self._outline, self):
            widget.show()
            widget.raise_()

    def _area(self, widget: QWidget) -> QRect:
        return QRect(widget.mapTo(self._tab, QPoint()), widget.size())
