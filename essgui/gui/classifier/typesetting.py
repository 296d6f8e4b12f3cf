"""A formula as outlines to paint: fractions, roots and brackets that grow with what they hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainterPath, QPainterPathStroker, QTransform

from essgui.methods.gep.printing import number_text

_SIGNS = {"+": " + ", "-": " − ", "*": " · ", ",": ", ", "negative": "−"}


@dataclass(frozen=True)
class Box:
    """An outline that starts at x = 0 and stands on y = 0, reaching `above` and `below` that."""

    path: QPainterPath
    width: float
    above: float
    below: float


def _placed(width: float, *parts: tuple[Box, float, float]) -> Box:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for box, x, y in parts:
        path.addPath(box.path.translated(x, y))
    above = max(box.above - y for box, _, y in parts)
    return Box(path, width, above, max(box.below + y for box, _, y in parts))


class Typesetter:
    """A `printing.Notation` whose pieces are boxes."""

    def __init__(self, font: QFont, titles: Mapping[str, str]) -> None:
        self._font, self._titles = font, titles
        self._em = QFontMetricsF(font).capHeight() / 0.7

    def text(self, text: str, italic: bool = False) -> Box:
        font, path = QFont(self._font), QPainterPath()
        font.setItalic(italic)
        path.addText(0, 0, font, text)
        width = QFontMetricsF(font).horizontalAdvance(text)
        return Box(path, width, 0.8 * self._em, 0.25 * self._em)

    def number(self, value: float) -> Box:
        return self.text(number_text(value).replace("-", "−"))

    def feature(self, name: str) -> Box:
        return self.text(self._titles[name], italic=True)

    def sign(self, symbol: str) -> Box:
        return self.text(_SIGNS[symbol])

    def row(self, pieces: Sequence[Box]) -> Box:
        parts, x = [], 0.0
        for piece in pieces:
            parts.append((piece, x, 0.0))
            x += piece.width
        return _placed(x, *parts)

    def brackets(self, inside: Box, pair: str = "()") -> Box:
        def stretched(mark: str) -> Box:
            box = self.text(mark)
            ink = box.path.boundingRect()
            scale = (inside.above + inside.below) / (ink.height() or 1)
            fit = QTransform(1, 0, 0, scale, 0, -inside.above - scale * ink.top())
            return Box(fit.map(box.path), box.width, inside.above + 1, inside.below + 1)

        return self.row([stretched(pair[0]), inside, stretched(pair[1])])

    def fraction(self, top: Box, bottom: Box, grouped: tuple[bool, bool]) -> Box:
        axis, gap = -0.3 * self._em, 0.15 * self._em
        width = max(top.width, bottom.width) + 2 * gap
        return _placed(
            width,
            (top, (width - top.width) / 2, axis - gap - top.below),
            (bottom, (width - bottom.width) / 2, axis + gap + bottom.above),
            (self._line((0, axis), (width, axis)), 0, 0),
        )

    def equality(self, a: Box, b: Box) -> Box:
        return self.brackets(self.row([a, self.text(" ≈ "), b]), "[]")

    def call(self, function: str, arguments: Box) -> Box:
        if function == "abs":
            return self.brackets(arguments, "||")
        if function != "sqrt":
            name = "ln" if function == "log" else function
            return self.row([self.text(name), self.brackets(arguments)])
        em, top, foot = self._em, -arguments.above - 0.12 * self._em, arguments.below / 2
        end = arguments.width + 0.8 * em
        hook = (0, foot - 0.35 * em), (0.15 * em, foot - 0.45 * em), (0.35 * em, foot)
        root = self._line(*hook, (0.6 * em, top), (end, top))
        return _placed(end, (root, 0, 0), (arguments, 0.68 * em, 0))

    def _line(self, *points: tuple[float, float]) -> Box:
        path, stroker = QPainterPath(QPointF(*points[0])), QPainterPathStroker()
        for point in points[1:]:
            path.lineTo(*point)
        stroker.setWidth(0.06 * self._em)
        outline = stroker.createStroke(path)
        ink = outline.boundingRect()
        return Box(outline, ink.width(), -ink.top(), ink.bottom())
