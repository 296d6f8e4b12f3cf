"""The network picture: pan, zoom, hover, click and drag."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from essgui.data.arrays import Floats
from essgui.data.defaults import STEPS
from essgui.figures.picture import Picture
from essgui.figures.raster import Raster
from essgui.gui.explore.network_legend import NetworkLegend
from essgui.gui.explore.network_painter import paint_picture
from essgui.gui.widgets.controls import add_item, context_menu
from essgui.gui.widgets.protein_menu import describe, fill_protein_menu
from essgui.gui.widgets.text import paint_placeholder, tip
from essgui.gui.widgets.theme import Role, colour
from essgui.workspace.drawing import Drawing
from essgui.workspace.workspace import Workspace

_MARGIN, _NOTICE = 8, 16  # pixels kept free around the picture, and for a notice above it
_ZOOMS = (0.5, 90.0)  # pixels to a unit
_CLOSEST_FIT = 26.0
_LEAP = 10
_PATIENCE = 0.015  # seconds of a frame for drawing interactions; the rest follow in the next
_PANS = {Qt.Key.Key_A: (1, 0), Qt.Key.Key_D: (-1, 0), Qt.Key.Key_W: (0, 1), Qt.Key.Key_S: (0, -1)}
_EXTENDS = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class NetworkView(QWidget):
    """The view fits a new layout once and then holds still from step to step."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.drawing = workspace, workspace.section(Drawing)
        self.legend = NetworkLegend()
        self.picture: Picture | None = None
        self.labels: list[tuple[str, tuple[float, float, float, float]]] = []
        self.scale, self.centre = 10.0, np.zeros(2)
        self._raster = Raster(_PATIENCE)
        self._projection: tuple[Floats, tuple[float, ...], Floats] | None = None
        self._fitted, self._steered, self._beyond = -1, False, 0
        self._bounds = np.array([[-1.0, -1.0], [1.0, 1.0]])
        self._press: QPointF | None = None
        self._last, self._held, self._dragged = QPointF(), -1, False
        self._band: QRectF | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(300, 160)
        self.setAccessibleName("Network of seeds and picks")
        for signal in (self.drawing.changed, workspace.step_changed, workspace.selection_changed):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        picture = self.picture = self.drawing.picture()
        self.legend.show_key(*((picture.legend, picture.caption) if picture else ((), "")))
        # A leap to or from the picks beyond those laid out ahead would leave most out of sight.
        was, self._beyond = self._beyond, max(self.workspace.step - STEPS, 0)
        leapt = abs(self._beyond - was) > _LEAP and not self._steered
        if picture and (leapt or self._fitted != self.drawing.arrangement):
            self._fitted = self.drawing.arrangement
            self.fit(ahead=True)
        self.update()

    def fit(self, ahead: bool = False) -> None:
        """Show every protein drawn and, with `ahead`, the places of the picks to come."""
        if self.picture is not None and self.drawing.scene is not None:
            coming = self.drawing.scene.upcoming if ahead else self.picture.proteins
            points = np.vstack([self.picture.points, self.picture.positions[coming]])
            self._bounds = np.array([points.min(axis=0) - 1, points.max(axis=0) + 1])
            self._steered = False
            self._fit_bounds()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        about = QRectF(self.rect()).center() if about is None else about
        before = self._to_units(about)
        self.scale = float(np.clip(self.scale * factor, *_ZOOMS))
        self._move_centre(before - self._to_units(about))

    def pixel_of(self, protein: int) -> QPointF:
        assert self.picture is not None
        return QPointF(*self._to_pixels(self.picture.positions[protein]))

    def protein_at(self, point: QPointF) -> int:
        """-1 if there is none."""
        if self.picture is None:
            return -1
        distances = np.hypot(*(self._to_pixels(self.picture.points) - (point.x(), point.y())).T)
        nearest = int(distances.argmin())
        return int(self.picture.proteins[nearest]) if distances[nearest] <= self._radius + 3 else -1

    def paintEvent(self, event: QPaintEvent) -> None:
        picture, scene, ratio = self.picture, self.drawing.scene, self.devicePixelRatioF()
        with QPainter(self) as painter:
            if picture is None or scene is None:
                paint_placeholder(painter, self.rect(), self.drawing.absence)
                return
            points, radius = self._project(picture.positions), self._radius * ratio
            drawn = points[picture.proteins] / ratio
            inside = ((drawn >= 0) & (drawn <= (self.width(), self.height()))).all(axis=1)
            # As many names as a reader can take in: all of them while there are few.
            room = self.width() * self.height() // 14_000
            few = inside.sum() <= 4 * room or self.scale > 15
            most = 4 * room if few else room
            further = scene.further_labels(picture, picture.proteins[inside], min(most, 120))
            anchors = np.array([(at.x, at.y, at.reach) for at in (*picture.labels, *further)])
            anchors = anchors.reshape(-1, 3)
            anchors[:, :2] = self._to_pixels(anchors[:, :2]) * ratio
            anchors[:, 2] = np.where(
                anchors[:, 2] > 0.5, anchors[:, 2] * self.scale * ratio, radius
            )
            anchors[: int(picture.focus >= 0), 2] += 4 * ratio
            area = QSizeF(self.size())
            self.labels = paint_picture(
                painter, self._raster, picture, points, radius, area, further, anchors
            )
            if not self._raster.finished:
                QTimer.singleShot(1, self, self.update)
            painter.setPen(colour(Role.Accent))
            if self._band:
                painter.drawRect(self._band)
            if self.hasFocus():
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A legend that gains a line must not shift the picture in the middle of a step.
        grown = event.size() - event.oldSize()
        if self._steered or (not grown.width() and abs(grown.height()) < 40):
            self.centre = self.centre + np.array([grown.width(), grown.height()]) / 2 / self.scale
        else:
            self._fit_bounds()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PANS and not event.modifiers():
            self._move_centre(np.array(_PANS[Qt.Key(event.key())]) * -60 / self.scale)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press = self._last = event.position()
            self._held, self._dragged = self.protein_at(self._press), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._press is None:
            protein = self.protein_at(point)
            text = tip(describe(self.workspace, protein)) if protein >= 0 else ""
            QToolTip.showText(event.globalPosition().toPoint(), text, self)
            return
        self._dragged = self._dragged or (point - self._press).manhattanLength() > 4
        if not self._dragged or self.picture is None:
            return
        if event.modifiers() & _EXTENDS:
            self._band = QRectF(self._press, point).normalized()
            self.update()
        elif self._held >= 0:
            self.drawing.move(self._held, *self._to_units(point))
        else:
            self._move_centre(self._to_units(self._last) - self._to_units(point))
        self._last = point

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        workspace, band, pressed = self.workspace, self._band, self._press is not None
        self._press = self._band = None
        if band and self.picture:
            points = self._to_pixels(self.picture.points)
            inside = (points >= (band.left(), band.top())) & (
                points <= (band.right(), band.bottom())
            )
            workspace.select(
                np.union1d(workspace.selection, self.picture.proteins[inside.all(axis=1)])
            )
        elif pressed and not self._dragged:
            clicked = np.array([self._held] * (self._held >= 0), np.int64)
            extend = event.modifiers() & _EXTENDS
            workspace.select(np.setxor1d(workspace.selection, clicked) if extend else clicked)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        protein = self.protein_at(event.position())
        self.fit() if protein < 0 else self.drawing.select_cluster(protein)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        protein = self.protein_at(QPointF(event.pos()))
        if protein >= 0 and protein not in self.workspace.selection:
            self.workspace.select([protein])
        menu = context_menu(self)
        fill_protein_menu(menu, self.workspace, self.workspace.selection)
        if protein >= 0:
            add_item(menu, "Select its cluster", lambda: self.drawing.select_cluster(protein))
        add_item(menu, "Fit", self.fit)
        menu.popup(event.globalPos())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.update()

    @property
    def _radius(self) -> float:
        return float(np.clip(0.46 * self.scale, 1.6, 7 + self.scale / 20))

    def _fit_bounds(self) -> None:
        room = np.maximum(np.array([self.width(), self.height()]) - 2 * _MARGIN - (0, _NOTICE), 1)
        span = self._bounds[1] - self._bounds[0]
        self.scale = float(np.clip((room / span).min(), _ZOOMS[0], _CLOSEST_FIT))
        self.centre = self._bounds.mean(axis=0) - (0, _NOTICE / 2 / self.scale)
        self.update()

    def _move_centre(self, shift: Floats) -> None:
        self.centre, self._steered = self.centre + shift, True
        self.update()

    def _to_pixels(self, units: Floats) -> Floats:
        return (units - self.centre) * self.scale + (self.width() / 2, self.height() / 2)

    def _to_units(self, point: QPointF) -> Floats:
        offset = np.array([point.x() - self.width() / 2, point.y() - self.height() / 2])
        return self.centre + offset / self.scale

    def _project(self, positions: Floats) -> Floats:
        """Device pixels: the same array while nothing moves, so the raster can build on itself."""
        ratio = self.devicePixelRatioF()
        view = (self.scale, *self.centre, self.width(), self.height(), ratio)
        old = self._projection
        if old is None or old[0] is not positions or old[1] != view:
            old = self._projection = (positions, view, self._to_pixels(positions) * ratio)
        return old[2]
