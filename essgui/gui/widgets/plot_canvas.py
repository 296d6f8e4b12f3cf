"""The axes and curves of a `Plot`, with a marker and values on hover."""

from time import monotonic

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from essgui.figures.plot import Plot
from essgui.gui.widgets.plot_renderer import Rendering, render
from essgui.gui.widgets.text import paint_placeholder, tip
from essgui.gui.widgets.theme import Role, colour

_BREATH_SECONDS = 0.012


class PlotCanvas(QWidget):
    """The plot is rendered once to a pixmap, so that moving the marker costs almost nothing.

    `pressed` gives the x and y under a click or drag; in a bar plot, y rounds to the row.
    """

    pressed = Signal(float, float)
    _last_rendered = 0.0

    def __init__(self) -> None:
        super().__init__()
        self.plot = Plot("")
        self.marker: tuple[float, float | None] | None = None
        self.spots: tuple[tuple[float, float], ...] = ()
        self._rendering: Rendering | None = None
        self._shown = QPixmap()
        self.setMouseTracking(True)
        self.setMinimumSize(120, 70)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def set_plot(self, plot: Plot) -> None:
        self.plot, self._rendering = plot, None
        self.update()

    def to_pixels(self, x: float, y: float) -> QPointF:
        return self._rendered().to_pixels.map(QPointF(x, y))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.set_plot(self.plot)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.plot.series:
                paint_placeholder(painter, self.rect(), self.plot.note)
                return
            if self._outdated and monotonic() - PlotCanvas._last_rendered < _BREATH_SECONDS:
                # Plots that change together take a frame each, so that input gets in between.
                painter.fillRect(self.rect(), colour(Role.Base))
                painter.drawPixmap(0, 0, self._shown)
                QTimer.singleShot(round(1000 * _BREATH_SECONDS), self, self.update)
                return
            self._shown = self._rendered().image
            painter.drawPixmap(0, 0, self._shown)
            self._paint_marks(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.plot.series:
            return
        point = self._rendered().to_pixels.inverted()[0].map(event.position())
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.pressed.emit(point.x(), point.y())
        inside = self._rendered().area.contains(event.position())
        text = self.values_at(point.x(), point.y()) if inside else ""
        QToolTip.showText(event.globalPosition().toPoint(), tip(text), self)

    def values_at(self, x: float, y: float) -> str:
        """Each labelled series at its nearest point; in a bar plot, the nearest row."""
        plot, lines = self.plot, []
        for series in plot.series:
            if plot.categories and series.style == "bars":
                for at in np.flatnonzero(series.y == round(y)).tolist():
                    lines.append(f"{plot.categories[round(y)]}: {series.x[at]:.3g}")
            elif series.label and len(series.x) and not plot.categories:
                at = int(np.argmin(np.abs(series.x - x)))
                if not lines:
                    lines.append(f"{plot.x_label}: {series.x[at]:.4g}")
                lines.append(f"{series.y[at]:.3f}   {series.label}")
        return "\n".join(lines)

    def _paint_marks(self, painter: QPainter) -> None:
        area = self._rendered().area
        painter.setClipRect(area.adjusted(-5, -5, 5, 5))
        painter.setPen(QPen(colour(Role.Text), 1))
        if self.marker and self.marker[1] is None:
            x = self.to_pixels(self.marker[0], 0).x()
            painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour(Role.Accent), 2))
        for spot in self.spots:
            painter.drawEllipse(self.to_pixels(*spot), 4.0, 4.0)
        if self.marker and self.marker[1] is not None:
            painter.setPen(QPen(colour(Role.Base), 1.5))
            painter.setBrush(colour(Role.Text))
            painter.drawEllipse(self.to_pixels(self.marker[0], self.marker[1]), 4.5, 4.5)

    @property
    def _outdated(self) -> bool:
        pixels = self.size() * self.devicePixelRatioF()
        return self._rendering is None or self._rendering.image.size() != pixels

    def _rendered(self) -> Rendering:
        if self._rendering is None or self._outdated:
            self._rendering = render(self.plot, self.size(), self.devicePixelRatioF())
            PlotCanvas._last_rendered = monotonic()
        return self._rendering
