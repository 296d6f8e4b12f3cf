"""Expression profiles overlaid. They change at every step, so they are drawn without axes."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from essgui.data.errors import EssguiError
from essgui.figures.plot import Plot
from essgui.gui.widgets.plot_view import export_plot
from essgui.gui.widgets.text import paint_placeholder
from essgui.gui.widgets.theme import Role, colour, readable
from essgui.workspace.workspace import Workspace

_MOST_POINTS = 400


class ProfileView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.plot = workspace, Plot("")
        self.setAccessibleName("Expression profiles")
        self.setToolTip("Each profile is scaled to mean 0 and standard deviation 1.")
        self.setMinimumHeight(84)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._save = QAction("Save this plot…", self)
        self._save.triggered.connect(self.export)
        self.addAction(self._save)

    def set_plot(self, plot: Plot) -> None:
        self.plot = plot
        self._save.setEnabled(bool(plot.series))
        self.update()

    def export(self) -> None:
        if not self.plot.series:
            raise EssguiError(self.plot.note or "Select a protein to see its expression.")
        export_plot(self, self.workspace, self.plot)

    def paintEvent(self, event: QPaintEvent) -> None:
        series, metrics = self.plot.series, self.fontMetrics()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(Role.Base))
            painter.setPen(colour(Role.Mid))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setPen(colour(Role.PlaceholderText))
            inside = QRectF(self.rect()).adjusted(6, 3, -6, -3)
            if not series:
                paint_placeholder(painter, self.rect().adjusted(1, 1, -1, -1), self.plot.note)
                return
            count = len(series[0].x)
            painter.drawText(inside, Qt.AlignmentFlag.AlignTop, f"Expression over {count} samples")
            area = inside.adjusted(0, metrics.height() + 2, 0, -metrics.height() - 2)
            low = min(np.nanmin(each.y) for each in series)
            span = max(np.nanmax(each.y) for each in series) - low or 1.0
            every = slice(None, None, 1 + count // _MOST_POINTS)
            x = area.left() + (series[0].x[every] - 1) / max(count - 1, 1) * area.width()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for each in reversed(series):
                y = area.bottom() - (each.y[every] - low) / span * area.height()
                path = pg.arrayToQPath(x, y, connect="finite")
                painter.setPen(QPen(readable(each.colour), 1))
                for shift in (-0.5, 0, 0.5) if each.bold else (0,):
                    painter.drawPath(path.translated(shift / 2, shift))
            left, room = inside.left(), int(inside.width() / len(series)) - 6
            for each in series:
                name = metrics.elidedText(each.label, Qt.TextElideMode.ElideRight, room)
                painter.setPen(readable(each.colour))
                painter.drawText(int(left), int(inside.bottom()) - metrics.descent(), name)
                left += metrics.horizontalAdvance(name) + 8
