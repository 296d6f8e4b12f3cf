"""The picture's shapes as small icons, for legends and tables."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from essgui.figures.legend import INK, Mark
from essgui.figures.raster import silhouette

_SIDE, _RADIUS = 14, 4.2


@lru_cache(maxsize=256)
def mark_icon(mark: Mark, ratio: float, ink: int) -> QPixmap:
    """`ink` is the text colour, as 0xRRGGBB."""
    side = round(_SIDE * ratio)
    cover = np.ascontiguousarray(silhouette(mark.shape, _RADIUS * ratio * mark.size, side))
    icon = QPixmap(side, side)
    icon.fill(Qt.GlobalColor.transparent)
    with QPainter(icon) as painter:
        painter.fillRect(icon.rect(), QColor(ink) if mark.colour == INK else QColor(mark.colour))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, QImage(cover.data, side, side, side, QImage.Format.Format_Alpha8))
    icon.setDevicePixelRatio(ratio)
    return icon
