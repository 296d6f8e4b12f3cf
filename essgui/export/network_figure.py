"""The network picture to PNG, SVG and PDF."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.progress import SILENT, Progress
from essgui.export.printing import (
    FAINT_INK,
    INK,
    POINTS_PER_MM,
    WIDTH_MM,
    drawing_svg,
    label_legend,
    save_drawing,
    set_size,
    text_width,
    wrapped,
)
from essgui.figures import legend
from essgui.figures.labels import place_labels
from essgui.figures.legend import HIGHLIGHT, Mark, Shape
from essgui.figures.picture import Label, Picture
from essgui.figures.scene import Scene
from essgui.figures.styling import channels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Each shape's marker, and the factor that makes it look as large as the circle.
_MARKERS = {
    Shape.CIRCLE: ("o", 1.0),
    Shape.SQUARE: ("s", 0.85),
    Shape.DIAMOND: ("D", 0.85),
    Shape.TRIANGLE: ("^", 1.05),
    Shape.RING: ("o", 0.9),
    Shape.PLUS: ("P", 1.0),
    Shape.CROSS: ("X", 1.0),
}
# A label's size in points, and its look.
_LABELS: dict[str, tuple[float, dict[str, Any]]] = {
    "name": (5.5, {}),
    "focus": (7.0, {"fontweight": "bold"}),
    "cluster": (7.0, {"fontweight": "bold", "fontstyle": "italic", "color": FAINT_INK}),
}
# All in points.
_MARGIN, _TALLEST, _LARGEST_UNIT, _LINE = 24.0, 560.0, 11.0, 10.5
_PROTEIN_WIDTH = 0.9
_MOST_NAMES = 800
_SHADES, _LINES_A_PATH = 10, 2000


def save_picture(
    picture: Picture, path: str | PathLike[str], title: str = "", progress: Progress = SILENT
) -> None:
    """Write the picture at a journal's page width, in the format of the file's extension."""
    save_drawing(partial(_draw, picture, title), path, progress)


def picture_svg(picture: Picture, progress: Progress = SILENT) -> str:
    """The picture as an `<svg>` element, for the report."""
    return drawing_svg(partial(_draw, picture, ""), progress)


def fully_named(scene: Scene, picture: Picture) -> Picture:
    """With a name for every protein that has room for one, since paper cannot be zoomed."""
    more = scene.further_labels(picture, picture.proteins, _MOST_NAMES)
    return replace(picture, labels=(*picture.labels, *more))


def printed_colours(colours: Indices) -> Indices:
    """Rows of red, green and blue, with the ink that a picture leaves to its renderer filled in."""
    return np.where(colours < 0, channels(INK), colours)


def _draw(picture: Picture, title: str, figure: Figure) -> None:
    """The axes count in points from the top left of the map, as label placement does."""
    width = WIDTH_MM * POINTS_PER_MM
    low, high = picture.points.min(axis=0) - 1, picture.points.max(axis=0) + 1
    unit = min(*(np.array([width - 2 * _MARGIN, _TALLEST]) / (high - low)), _LARGEST_UNIT)
    height = (high - low)[1] * unit + 2 * _MARGIN
    origin = np.array([width, height]) / 2 - unit * (low + high) / 2

    title, caption = (
        wrapped(title, width - 8, 10, bold=True),
        wrapped(picture.caption, width - 8, 7),
    )
    marks, columns = _legend_marks(picture, width)
    above = 13.0 * len(title.splitlines()) + 4
    below = _LINE * (-(-len(marks) // columns) + len(caption.splitlines())) + 10
    set_size(figure, WIDTH_MM, (above + height + below) / POINTS_PER_MM)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height + below, -above))
    axes.set_axis_off()

    points = origin + unit * picture.positions
    _draw_interactions(axes, picture, points)
    _draw_proteins(axes, picture, points, unit)
    _draw_labels(axes, picture, origin, unit, (width, height))
    axes.text(4, 4 - above, title, va="top", fontsize=10, fontweight="bold")
    axes.text(4, height + below - 3, caption, va="bottom", fontsize=7, color=FAINT_INK)
    label_legend(
        axes,
        [_key(axes, mark) for mark in marks],
        [mark.label if mark else "supports the protein in bold" for mark in marks],
        loc="upper left",
        bbox_to_anchor=(0, height),
        bbox_transform=axes.transData,
        ncols=columns,
        borderaxespad=0,
        handlelength=1.2,
        handletextpad=0.4,
        columnspacing=1.2,
    )


def _legend_marks(picture: Picture, width: float) -> tuple[list[Mark | None], int]:
    """The entries, where None is the highlighted line, and how many columns of them fit."""
    marks: list[Mark | None] = [*picture.legend, *[None] * bool(len(picture.supporters))]
    widths = [22 + (text_width(mark.label, 7) if mark else 90) for mark in marks]
    return marks, len(marks) if sum(widths) < width else max(1, int(width // max(widths)))


def _key(axes: Axes, mark: Mark | None) -> Any:
    if mark is None:
        return axes.plot([], [], color=HIGHLIGHT, linewidth=0.8)[0]
    colour = INK if mark.colour == legend.INK else mark.colour
    return _scatter(axes, np.empty((0, 2)), mark.shape, 6.0 * mark.size, colour)


def _scatter(axes: Axes, points: Floats, shape: Shape, widths: Any, colours: Any) -> Any:
    marker, factor = _MARKERS[shape]
    hollow = shape == Shape.RING
    return axes.scatter(
        points[:, 0],
        points[:, 1],
        s=(factor * widths) ** 2,
        marker=marker,
        facecolors="white" if hollow else colours,
        edgecolors=colours if hollow else "white",
        linewidths=(0.2 if hollow else 0.05) * np.mean(widths),
        zorder=3,
    )


def _draw_interactions(axes: Axes, picture: Picture, points: Floats) -> None:
    u, v, opacity = picture.edges()
    # The more lines there are, the fainter each is, so that no crowd turns black.
    faintness = 0.75 * min(1.0, (1500 / max(len(u), 1)) ** 0.3)
    shade = np.ceil(opacity * _SHADES) / _SHADES
    for level in np.unique(shade):
        ends = np.stack([points[u[shade == level]], points[v[shade == level]]], axis=1)
        _draw_lines(
            axes, ends, edgecolor=FAINT_INK, linewidth=0.35, alpha=min(level + 0.1, 1) * faintness
        )
    focus = np.full(len(picture.supporters), picture.focus)
    ends = np.stack([points[focus], points[picture.supporters]], axis=1)
    _draw_lines(axes, ends, edgecolor=HIGHLIGHT, linewidth=0.6, alpha=0.7)


def _draw_lines(axes: Axes, ends: Floats, **look: Any) -> None:
    """Many lines to a path, which keeps a file of 100,000 interactions small enough to open."""
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path

    for start in range(0, len(ends), _LINES_A_PATH):
        part = ends[start : start + _LINES_A_PATH]
        path = Path(part.reshape(-1, 2), np.tile([Path.MOVETO, Path.LINETO], len(part)))
        axes.add_artist(PathPatch(path, fill=False, snap=False, **look))


def _draw_proteins(axes: Axes, picture: Picture, points: Floats, unit: float) -> None:
    colours, widths = printed_colours(picture.colours) / 255, _PROTEIN_WIDTH * unit * picture.sizes
    for shape in np.unique(picture.shapes):
        own = picture.shapes == shape
        _scatter(axes, points[picture.proteins[own]], Shape(shape), widths[own], colours[own])


def _draw_labels(
    axes: Axes, picture: Picture, origin: Floats, unit: float, area: tuple[float, float]
) -> None:
    labels = picture.labels
    boxes = np.array([_box(label) for label in labels]).reshape(-1, 2)
    anchors = origin + unit * np.array([(label.x, label.y) for label in labels]).reshape(-1, 2)
    reaches = unit * np.array([label.reach for label in labels])
    corners = place_labels(
        anchors,
        reaches,
        boxes,
        np.array([label.style != "name" for label in labels]),
        origin + unit * picture.points,
        0.3 * unit,
        area,
    )
    _draw_pointers(axes, anchors, reaches, corners, boxes)
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 0.3}
    for label, (x, y) in zip(labels, corners + boxes / 2, strict=True):
        if np.isfinite(x):
            size, look = _LABELS[label.style]
            # A cluster's label lies under the proteins, so that its backing hides none.
            look = look | {"bbox": backing, "zorder": 2.5 if label.style == "cluster" else 4}
            axes.text(x, y, label.text, fontsize=size, ha="center", va="center", **look)


def _draw_pointers(
    axes: Axes, anchors: Floats, reaches: Floats, corners: Floats, boxes: Floats
) -> None:
    """A line from each label to what it names, since in a crowd the nearest is anyone's guess."""
    placed = np.isfinite(corners[:, 0])
    anchors, corners = anchors[placed], corners[placed]
    nearest = np.clip(anchors, corners, corners + boxes[placed])
    away = nearest - anchors
    short = np.minimum(0.6 * reaches[placed] / np.maximum(np.hypot(*away.T), 1e-9), 1)
    ends = np.stack([anchors + short[:, None] * away, nearest], axis=1)
    _draw_lines(axes, ends, edgecolor=INK, linewidth=0.3, zorder=2)


def _box(label: Label) -> tuple[float, float]:
    size, lines = _LABELS[label.style][0], label.text.split("\n")
    width = max(text_width(line, size, bold=label.style != "name") for line in lines)
    return width + 1, size * (1.25 * len(lines) - 0.25)
