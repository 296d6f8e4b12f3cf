"""Renders a `Plot` to a pixmap with pyqtgraph."""

import html
import re
from functools import cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QApplication

from essgui.figures.plot import Plot, Series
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


class Rendering(NamedTuple):
    """`area` lies between the axes, and `to_pixels` maps the plot's values into it."""

    image: QPixmap
    area: QRectF
    to_pixels: QTransform


def render(plot: Plot, size: QSize, ratio: float) -> Rendering:
    return _renderer().render(plot, size, ratio)


def rehearse() -> None:
    """Pay for pyqtgraph's first plot while the window has nothing else to do."""
    line = np.arange(2)
    render(Plot("", "x", "y", (Series("", line, line),)), QSize(200, 100), 1.0)


def _shortened(name: str) -> str:
    """A figure in brackets at the end is kept."""
    if len(name) <= _LONGEST_CATEGORY:
        return name
    figure = "".join(re.findall(r" \([\d/,]{1,15}\)$", name))
    return f"{name[: _LONGEST_CATEGORY - 1 - len(figure)]}…{figure}"


@cache
def _renderer() -> "_Renderer":
    """One serves every plot in turn, since each takes longer to make than a frame."""
    return _Renderer()


class _Renderer:
    def __init__(self) -> None:
        axes = {side: _Axis(side) for side in ("left", "bottom")}
        self._view = pg.PlotWidget(enableMenu=False, axisItems=axes)
        self._item = self._view.getPlotItem()
        self._item.hideButtons()
        self._item.layout.setContentsMargins(2, 8, 14, 2)

    def render(self, plot: Plot, size: QSize, ratio: float) -> Rendering:
        self._plot, self._metrics = plot, QFontMetrics(QApplication.font())
        self._ratio = ratio
        box, area = self._item.vb, QRectF(0, 0, size.width(), size.height())
        self._build()
        self._label_axes(size)
        self._item.setGeometry(area)
        self._item.layout.activate()
        box.updateAutoRange()
        box.updateMatrix()
        image = QPixmap(size * ratio)
        image.setDevicePixelRatio(ratio)
        image.fill(colour(Role.Base))
        with QPainter(image) as painter:
            self._view.scene().render(painter, area, area)
        return Rendering(image, box.sceneBoundingRect(), box.childGroup.sceneTransform())

    def _label_axes(self, size: QSize) -> None:
        """A title too long for its axis keeps only its main words."""
        plot, metrics = self._plot, self._metrics
        for side, title, room in (
            ("bottom", plot.x_label, size.width() - self._item.getAxis("left").fixedWidth - 20),
            ("left", "" if plot.categories else plot.y_label, size.height() - 34),
        ):
            if metrics.horizontalAdvance(title) > room:
                title = re.split(r" \(| of ", title)[0]
                title = metrics.elidedText(title, Qt.TextElideMode.ElideRight, int(room))
            axis = self._item.getAxis(side)
            axis.setLabel(html.escape(title), color=colour(Role.PlaceholderText).name())
            axis.showLabel(bool(title))

    def _build(self) -> None:
        plot, item, muted = self._plot, self._item, colour(Role.PlaceholderText)
        item.clear()
        metrics = self._metrics
        names = [*map(_shortened, plot.categories)]
        for side in ("bottom", "left"):
            axis = item.getAxis(side)
            axis.setPen(colour(Role.Mid))
            axis.setTextPen(muted)
            axis.setStyle(tickFont=QApplication.font(), maxTickLevel=1)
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
            plain = 1.0 if len(self._plot.series) > _CROWD else 1.4
            pen = pg.mkPen(shade, width=self._ratio * (2.6 if series.bold else plain), style=style)
            add(pg.PlotCurveItem(x, y, pen=pen, antialias=True, connect="finite"))
        if "points" in series.style:
            add(pg.ScatterPlotItem(x, y, symbol=symbol, size=7, brush=shade, pen=None))
