"""The axes and curves of a `Plot`, drawn by pyqtgraph, with a marker and values on hover."""

import html
import re

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QToolTip, QWidget

from essgui.figures.plot import Plot, Series
from essgui.gui.widgets.text import tip
from essgui.gui.widgets.theme import Role, colour, readable

_DASHES = {"dashed": Qt.PenStyle.DashLine, "dotted": Qt.PenStyle.DotLine}
_SYMBOLS = "ostd+x"
_LONGEST_CATEGORY = 34
_CROWD = 9


class _Axis(pg.AxisItem):
    def updateAutoSIPrefix(self) -> None:
        """Never: a share of 0.8 would read 800. Switching it off is not enough."""

    def boundingRect(self) -> QRectF:
        """Room for the first and last labels, which pyqtgraph otherwise drops."""
        return super().boundingRect().adjusted(-14, -9, 14, 9)


class PlotCanvas(QWidget):
    """The plot is rendered once to a pixmap, so that moving the marker costs almost nothing.

    `pressed` gives the x and y under a click or drag; in a bar plot, y rounds to the row.
    """

    pressed = Signal(float, float)

    def __init__(self) -> None:
        super().__init__()
        self.plot = Plot("")
        self.marker: tuple[float, float | None] | None = None
        self.spots: tuple[tuple[float, float], ...] = ()
        self._image: QPixmap | None = None
        self._view = pg.PlotWidget(
            self, enableMenu=False, axisItems={side: _Axis(side) for side in ("left", "bottom")}
        )
        self._view.hide()
        self._item = self._view.getPlotItem()
        self._item.hideButtons()
        self._item.layout.setContentsMargins(2, 8, 14, 2)
        self._built = False
        self._area, self._to_pixels = QRectF(), QTransform()
        self.setMouseTracking(True)
        self.setMinimumSize(120, 70)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def set_plot(self, plot: Plot) -> None:
        self.plot, self._built = plot, False
        self.update()

    def to_pixels(self, x: float, y: float) -> QPointF:
        return self._to_pixels.map(QPointF(x, y))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.set_plot(self.plot)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.plot.series:
                painter.fillRect(self.rect(), colour(Role.Base))
                painter.setPen(colour(Role.PlaceholderText))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(14, 0, -14, 0), flags, self.plot.note)
                return
            painter.drawPixmap(0, 0, self._rendered())
            self._paint_marks(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self.plot.series and self._built):
            return
        point = self._to_pixels.inverted()[0].map(event.position())
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.pressed.emit(point.x(), point.y())
        inside = self._area.contains(event.position())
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
        area = self._area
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

    def _rendered(self) -> QPixmap:
        ratio = self.devicePixelRatioF()
        if self._built and self._image and self._image.size() == self.size() * ratio:
            return self._image
        if not self._built:
            self._build()
        self._label_axes()
        area = QRectF(self.rect())
        self._item.setGeometry(area)
        self._item.layout.activate()
        self._item.vb.updateAutoRange()
        self._item.vb.updateMatrix()
        self._image = QPixmap(self.size() * ratio)
        self._image.setDevicePixelRatio(ratio)
        self._image.fill(colour(Role.Base))
        with QPainter(self._image) as painter:
            self._view.scene().render(painter, area, area)
        self._area = self._item.vb.sceneBoundingRect()
        self._to_pixels = self._item.vb.childGroup.sceneTransform()
        return self._image

    def _label_axes(self) -> None:
        """A title too long for its axis keeps only its main words."""
        plot, metrics = self.plot, self.fontMetrics()
        for side, title, room in (
            ("bottom", plot.x_label, self.width() - self._item.getAxis("left").width()),
            ("left", "" if plot.categories else plot.y_label, self.height() - 34),
        ):
            if metrics.horizontalAdvance(title) > room:
                title = re.split(r" \(| of ", title)[0]
                title = metrics.elidedText(title, Qt.TextElideMode.ElideRight, int(room))
            axis = self._item.getAxis(side)
            axis.setLabel(html.escape(title), color=colour(Role.PlaceholderText).name())
            axis.showLabel(bool(title))

    def _build(self) -> None:
        plot, item, muted = self.plot, self._item, colour(Role.PlaceholderText)
        item.clear()
        self._built = True
        metrics = self.fontMetrics()
        names = [
            name if len(name) <= _LONGEST_CATEGORY else name[: _LONGEST_CATEGORY - 1] + "…"
            for name in plot.categories
        ]
        for side in ("bottom", "left"):
            axis = item.getAxis(side)
            axis.setPen(colour(Role.Mid))
            axis.setTextPen(muted)
            axis.setStyle(tickFont=self.font(), maxTickLevel=1)
            axis.setTickDensity(0.8)
        left = item.getAxis("left")
        shares = [(q / 4, f"{q / 4:g}") for q in range(5)] if plot.y_range == (0, 1) else []
        ticks = list(enumerate(names)) or shares
        left.setTicks([ticks] if ticks else None)
        widest = max(map(metrics.horizontalAdvance, names or ["0.25" if shares else "00.00"]))
        left.setWidth(widest + 12 + (0 if names else metrics.height()))
        item.getAxis("bottom").setHeight(metrics.height() * (2 if plot.x_label else 1) + 8)
        item.showGrid(x=bool(names), y=not names, alpha=0.3)
        item.invertY(bool(names))
        item.enableAutoRange()
        if plot.x_range:
            item.setXRange(*plot.x_range, padding=0)
        if rows := (-0.6, len(names) - 0.4) if names else plot.y_range:
            item.setYRange(*rows, padding=0 if names else 0.02)
        for number, series in sorted(enumerate(plot.series), key=lambda pair: pair[1].bold):
            if len(series.x):
                self._add(series, _SYMBOLS[number % len(_SYMBOLS)])

    def _add(self, series: Series, symbol: str) -> None:
        shade, add = readable(series.colour), self._item.addItem
        x, y, low, high = series.x, series.y, series.low, series.high
        if series.style == "bars":
            add(pg.BarGraphItem(x0=0, x1=x, y=y, height=0.7, brush=shade, pen=pg.mkPen(None)))
            if low is not None and high is not None:
                pen = pg.mkPen(colour(Role.Text))
                add(pg.ErrorBarItem(x=x, y=y, left=x - low, right=high - x, beam=0.3, pen=pen))
            return
        if low is not None and high is not None:
            faint = QColor(shade)
            faint.setAlpha(40)
            edges = (pg.PlotCurveItem(x, edge, connect="finite") for edge in (low, high))
            add(pg.FillBetweenItem(*edges, brush=faint))
        if series.style != "points":
            style = _DASHES.get(series.style, Qt.PenStyle.SolidLine)
            # Qt draws lines of one pixel many times faster, and a crowd reads better thin.
            plain = 1.0 if len(self.plot.series) > _CROWD else 1.4
            pen = pg.mkPen(shade, width=2.6 if series.bold else plain, style=style)
            add(pg.PlotCurveItem(x, y, pen=pen, antialias=True, connect="finite"))
        if "points" in series.style:
            add(pg.ScatterPlotItem(x, y, symbol=symbol, size=7, brush=shade, pen=None))
