"""The player's icons, drawn in the theme's colours."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap, QTransform

from essgui.gui.widgets.theme import Role, colour

_Outline = tuple[tuple[int, int], ...]
_SIDE = 48


def _bar(left: int, width: int) -> _Outline:
    return (left, 10), (left + width, 10), (left + width, 38), (left, 38)


_OUTLINES: dict[str, tuple[_Outline, ...]] = {
    "play": (((14, 8), (40, 24), (14, 40)),),
    "pause": (_bar(12, 9), _bar(27, 9)),
    "forward": (((17, 9), (22, 6), (38, 24), (22, 42), (17, 39), (29, 24)),),
    "end": (((10, 10), (32, 24), (10, 38)), _bar(33, 5)),
}
_MIRRORED = {"back": "forward", "start": "end"}


def glyph(name: str) -> QIcon:
    image = QPixmap(_SIDE, _SIDE)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(Role.ButtonText))
        for outline in _OUTLINES[_MIRRORED.get(name, name)]:
            painter.drawPolygon([QPointF(x, y) for x, y in outline])
    return QIcon(image.transformed(QTransform.fromScale(-1, 1)) if name in _MIRRORED else image)
