"""Paints a `Picture` onto a widget."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QApplication

from essgui.data.arrays import Floats, Indices
from essgui.figures.labels import place_labels
from essgui.figures.legend import HIGHLIGHT
from essgui.figures.picture import Label, Picture
from essgui.figures.raster import Colour, Raster, draw_proteins
from essgui.gui.widgets.theme import Role, colour

_MOST_HIGHLIGHTED = 60
_MOST_RINGS = 400
_LONGEST_NAME = 32


def paint_picture(
    painter: QPainter,
    raster: Raster,
    picture: Picture,
    points: Floats,
    radius: float,
    area: QSizeF,
    further: Sequence[Label],
    anchors: Floats,
) -> list[tuple[str, tuple[float, float, float, float]]]:
    """Draw in device pixels, and return each label placed with its box.

    `points` has every protein's pixel, and `anchors` a row of (x, y, reach) for each of the
    picture's labels and then the `further` ones.
    """
    ratio = painter.device().devicePixelRatioF()
    paper, text = _rgb(Role.Base), _rgb(Role.Text)
    size = (max(1, round(area.width() * ratio)), max(1, round(area.height() * ratio)))
    pixels = raster.draw(picture, points, size, paper, text)
    image = _image(pixels)
    if picture.focus >= 0:
        with QPainter(image) as lines:
            lines.setRenderHint(QPainter.RenderHint.Antialiasing)
            lines.setPen(QPen(QColor(HIGHLIGHT), 0))
            ends = points[picture.supporters[:_MOST_HIGHLIGHTED]].tolist()
            x, y = points[picture.focus].tolist()
            # Two hairlines side by side are many times cheaper than one wide line.
            for dx, dy in ((-0.3, -0.3), (0.3, -0.3), (0, 0.3)):
                lines.drawLines([QLineF(x + dx, y + dy, a + dx, b + dy) for a, b in ends])
    drawn = points[picture.proteins]
    draw_proteins(
        pixels, drawn, radius * picture.sizes, picture.shapes, picture.colours, paper, text
    )
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    painter.drawImage(0, 0, image)

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour(Role.Text), 1.2 * ratio))
    for x, y in points[picture.selected[:_MOST_RINGS]].tolist():
        painter.drawEllipse(QPointF(x, y), radius + 2 * ratio, radius + 2 * ratio)
    if picture.focus >= 0:
        painter.setPen(QPen(QColor(HIGHLIGHT), 2.4 * ratio))
        painter.drawEllipse(QPointF(*points[picture.focus]), radius + 4 * ratio, radius + 4 * ratio)

    labels = (*picture.labels, *further)
    boxes = np.array([_extent(label.text, label.style, ratio) for label in labels], float)
    needed = np.arange(len(labels)) < len(picture.labels)
    corners = place_labels(anchors[:, :2], anchors[:, 2], boxes, needed, drawn, radius, size)
    shown = np.flatnonzero(~np.isnan(corners[:, 0])).tolist()
    for at in shown:
        (left, top), (width, height), (x, y, reach) = corners[at], boxes[at], anchors[at]
        near = np.array([min(max(x, left), left + width), min(max(y, top), top + height)])
        gap = np.hypot(*(near - (x, y)))
        if gap > reach + 8 * ratio:
            painter.setPen(
                QPen(colour(Role.Link if labels[at].style == "cluster" else Role.Text), 0)
            )
            painter.drawLine(QPointF(*near), QPointF(*((x, y) + (near - (x, y)) * reach / gap)))
    placed = []
    for at in shown:  # after the pointers, so that none runs through a name
        label, (left, top), (width, height) = labels[at], corners[at], boxes[at]
        painter.drawPixmap(
            round(left), round(top), _tag(label.text, label.style, ratio, paper, text)
        )
        placed.append((label.text, (left, top, width, height)))
    painter.restore()
    return placed


def _rgb(role: Role) -> Colour:
    shade = colour(role)
    return shade.red(), shade.green(), shade.blue()


def _image(pixels: Indices) -> QImage:
    """A view of the array, not a copy."""
    height, width = pixels.shape
    return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGB32)


@lru_cache(maxsize=12)
def _font(style: str, ratio: float) -> tuple[QFont, QFontMetricsF]:
    font = QFont(QApplication.font())
    font.setPointSizeF(font.pointSizeF() * ratio * (1.0 if style == "focus" else 0.88))
    font.setBold(style == "focus")
    font.setItalic(style == "cluster")
    return font, QFontMetricsF(font)


def _shortened(words: str, style: str) -> str:
    fits = style == "cluster" or len(words) <= _LONGEST_NAME
    return words if fits else words[: _LONGEST_NAME - 1] + "…"


@lru_cache(maxsize=4000)
def _extent(words: str, style: str, ratio: float) -> tuple[int, int]:
    metrics, lines = _font(style, ratio)[1], _shortened(words, style).split("\n")
    width = max(map(metrics.horizontalAdvance, lines)) + (7 if style == "focus" else 4) * ratio
    return int(width), int(len(lines) * metrics.lineSpacing() + 1)


@lru_cache(maxsize=1500)
def _tag(words: str, style: str, ratio: float, paper: Colour, text: Colour) -> QPixmap:
    """A label on a translucent plate, in device pixels."""
    tag = QPixmap(*_extent(words, style, ratio))
    tag.fill(Qt.GlobalColor.transparent)
    with QPainter(tag) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(HIGHLIGHT) if style == "focus" else QColor(*paper, 190))
        painter.drawRoundedRect(tag.rect(), 3 * ratio, 3 * ratio)
        painter.setFont(_font(style, ratio)[0])
        inks = {"focus": QColor("white"), "cluster": colour(Role.Link)}
        painter.setPen(inks.get(style, QColor(*text)))
        painter.drawText(tag.rect(), Qt.AlignmentFlag.AlignCenter, _shortened(words, style))
    return tag
