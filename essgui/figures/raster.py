"""Draws a picture's interactions and proteins into pixels, at any size within a frame.

Interactions add whole units of ink to a buffer, so a step forward adds only the new ones and a
step back subtracts them exactly. Ink becomes a shade that levels off, so no crowd turns black.
"""

from time import monotonic

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.figures.legend import Shape
from essgui.figures.picture import Picture
from essgui.figures.ties import Lines

Colour = tuple[int, int, int]
_FULL_INK = 256
_LINES_AT_ONCE = 10_000
_DARKEST = 0.55
_RING_WIDTH = 0.4
_SQUARE, _DIAMOND, _TRIANGLE, _RING, _PLUS, _CROSS = (int(shape) for shape in list(Shape)[1:])


class Raster:
    """Pixels are 0xFFRRGGBB, in rows.

    After `patience` seconds, `draw` gives what it has, and is not `finished` until called again.
    """

    def __init__(self, patience: float = np.inf) -> None:
        self._patience, self.finished = patience, True
        self._ink = np.zeros((0, 0), np.int32)
        self._points: Floats = np.zeros((0, 2))
        self._drawn: dict[Lines, int] = {}

    def draw(
        self,
        picture: Picture,
        points: Floats,
        size: tuple[int, int],
        paper: Colour,
        text: Colour,
    ) -> Indices:
        """The interactions. `points` has every protein's pixel; a new array starts afresh."""
        wanted = dict(picture.lines)
        if (
            points is not self._points
            or self._ink.shape != size[::-1]
            or self._drawn.keys() - wanted
            or sum(self._drawn.values()) > 2 * sum(wanted.values())  # less work than erasing
        ):
            self._ink, self._points, self._drawn = np.zeros(size[::-1], np.int32), points, {}
        deadline, self.finished = monotonic() + self._patience, True
        for lines, count in wanted.items():
            while self.finished and (had := self._drawn.setdefault(lines, 0)) != count:
                now = self._drawn[lines] = min(
                    max(count, had - _LINES_AT_ONCE), had + _LINES_AT_ONCE
                )
                part, sign = slice(min(had, now), max(had, now)), 1 if now > had else -1
                _add_lines(
                    self._ink, points, lines.u[part], lines.v[part], lines.opacity[part], sign
                )
                self.finished = now == count or monotonic() < deadline
        # The more lines there are, the fainter each is.
        thinning = min(1.0, (1300 / max(sum(wanted.values()), 1)) ** 0.65)
        shade = _DARKEST * (1 - np.exp(-1.6 * thinning * np.arange(4096) / _FULL_INK))[:, None]
        mixed = np.rint((1 - shade) * paper + shade * text).astype(np.uint32)
        return _shade(self._ink, 0xFF000000 | mixed[:, 0] << 16 | mixed[:, 1] << 8 | mixed[:, 2])


def draw_proteins(
    pixels: Indices,
    points: Floats,
    radii: Floats,
    shapes: Indices,
    colours: Indices,
    paper: Colour,
    text: Colour,
) -> None:
    """Each shape has a thin rim of the paper's colour, which parts it from its neighbours."""
    inked = np.where(colours < 0, text, colours).astype(float)
    _stamp(pixels, points, radii, shapes, inked, np.array(paper, float))


def silhouette(shape: Shape, radius: float, side: int) -> Indices:
    """How much of each pixel of a small square a shape covers, from 0 to 255."""
    # Uncompiled, since a table may want an icon before any kernel has been loaded.
    at = np.arange(side) + 0.5 - side / 2
    outside = np.array([[_outside.py_func(shape, x, y, radius) for x in at] for y in at])
    cover = np.clip(0.5 - outside, 0, 1)
    if shape == Shape.RING:
        cover *= np.clip(outside + _RING_WIDTH * radius + 0.5, 0, 1)
    return (255 * cover).astype(np.uint8)


@kernel
def _shade(ink: Indices, shades: Indices) -> Indices:
    pixels = np.empty(ink.shape, np.uint32)
    source, target, last = ink.ravel(), pixels.ravel(), np.uint32(len(shades) - 1)
    for i in range(len(source)):
        target[i] = shades[min(np.uint32(source[i]), last)]
    return pixels


@kernel(error_model="numpy")
def _add_lines(
    ink: Indices, points: Floats, u: Indices, v: Indices, opacity: Floats, sign: int
) -> None:
    """Wu's lines: each step along the longer axis shares its ink between two pixels."""
    height, width = ink.shape
    flat = ink.ravel()
    for e in range(len(u)):
        a0, b0 = points[u[e], 0] - 0.5, points[u[e], 1] - 0.5
        a1, b1 = points[v[e], 0] - 0.5, points[v[e], 1] - 0.5
        length, breadth, along, across = width, height, 1, width
        if abs(b1 - b0) > abs(a1 - a0):
            a0, b0, a1, b1 = b0, a0, b1, a1
            length, breadth, along, across = height, width, width, 1
        if a0 > a1:
            a0, b0, a1, b1 = a1, b1, a0, b0
        if a1 - a0 < 1 or max(b0, b1) < 0 or min(b0, b1) > breadth:
            continue
        slope = (b1 - b0) / (a1 - a0)
        amount = int(_FULL_INK * opacity[e] * np.sqrt(1 + slope * slope))
        first, last = int(max(np.ceil(a0), 0.0)), int(min(a1, length - 1.0))
        fixed, rise = int(65536 * (b0 + slope * (first - a0))), int(65536 * slope)
        for a in range(first, last + 1):
            b = fixed >> 16
            if np.uint64(b) < np.uint64(breadth - 1):
                lower = (amount * (fixed & 0xFFFF)) >> 16
                at = np.uint64(a * along + b * across)
                flat[at] += sign * (amount - lower)
                flat[at + np.uint64(across)] += sign * lower
            fixed += rise


@kernel(inline="always")
def _outside(shape: int, x: float, y: float, radius: float) -> float:
    """How far a point lies outside a shape; negative inside it."""
    ax, ay = abs(x), abs(y)
    if shape == _SQUARE:
        return max(ax, ay) - 0.88 * radius
    if shape == _DIAMOND:
        return 0.707 * (ax + ay) - 0.85 * radius
    if shape == _TRIANGLE:
        return max(0.866 * ax - 0.5 * (y - 0.2 * radius), y - 0.2 * radius) - 0.62 * radius
    if shape == _CROSS:
        ax, ay = 0.707 * (ax + ay), 0.707 * abs(ax - ay)
    if shape in (_PLUS, _CROSS):
        return max(max(ax, ay) - radius, min(ax, ay) - 0.3 * radius)
    return np.sqrt(x * x + y * y) - radius


@kernel(fastmath=True)
def _stamp(
    pixels: Indices, points: Floats, radii: Floats, shapes: Indices, colours: Floats, paper: Floats
) -> None:
    height, width = pixels.shape
    for p in range(len(points)):
        x, y, radius, shape = points[p, 0], points[p, 1], radii[p], shapes[p]
        reach, rim = 1.25 * radius + 1.5, min(1.0, radius / 4)
        for row in range(max(int(y - reach), 0), min(int(y + reach) + 1, height)):
            for column in range(max(int(x - reach), 0), min(int(x + reach) + 1, width)):
                outside = _outside(shape, column + 0.5 - x, row + 0.5 - y, radius)
                if outside >= 0.5 + rim:
                    continue
                blank, fill = min(0.5 + rim - outside, 1.0), min(max(0.5 - outside, 0.0), 1.0)
                if shape == _RING:
                    fill *= min(max(outside + _RING_WIDTH * radius + 0.5, 0.0), 1.0)
                old, new = pixels[row, column], 0xFF
                for c in range(3):
                    value = float((old >> (16 - 8 * c)) & 0xFF)
                    value += blank * (paper[c] - value)
                    new = new << 8 | int(value + fill * (colours[p, c] - value) + 0.5)
                pixels[row, column] = new
