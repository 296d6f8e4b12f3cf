"""Plots to PNG, SVG and PDF."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from essgui.data.dataset import Dataset
from essgui.data.progress import SILENT, Progress
from essgui.export.printing import (
    FAINT_INK,
    POINTS_PER_MM,
    WIDTH_MM,
    drawing_svg,
    label_legend,
    save_drawing,
    set_size,
    text_width,
    wrapped,
)
from essgui.figures.plot import Plot, Series

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_AXES_HEIGHT_MM, _BAR_MM, _LINE_MM = 80.0, 5.5, 3.6
_DASHES = {"dashed": (0, (4, 2)), "dotted": (0, (1, 1.6))}
# Shapes tell series apart where colour cannot: in grey print, and for colour-blind readers.
_MARKERS = "os^Dv<P>Xh*p"


def labelled_plot(plot: Plot, dataset: Dataset) -> Plot:
    """The plot with a title that says so, if the data is simulated."""
    return replace(plot, title=f"{plot.title} (simulated data)") if dataset.simulated else plot


def save_plot(
    plot: Plot, path: str | PathLike[str], width_mm: float = WIDTH_MM, progress: Progress = SILENT
) -> None:
    """Write a plot at a journal's page width, in the format of the file's extension."""
    save_drawing(partial(_draw, plot, width_mm), path, progress)


def plot_svg(plot: Plot, progress: Progress = SILENT) -> str:
    """A plot as an `<svg>` element, for the report."""
    return drawing_svg(partial(_draw, plot, WIDTH_MM), progress)


def _draw(plot: Plot, width_mm: float, figure: Figure) -> None:
    width = width_mm * POINTS_PER_MM
    title = wrapped(plot.title, 0.94 * width, 10, bold=True)
    note = wrapped(plot.note, 0.94 * width, 7)
    figure.set_layout_engine("constrained")
    figure.suptitle(title, x=0.01, ha="left", fontsize=10, fontweight="bold")
    if note:
        figure.supxlabel(note, x=0.01, ha="left", fontsize=7, color=FAINT_INK)
    words_mm = _LINE_MM * (4 + title.count("\n") + note.count("\n"))
    if not plot.series:
        set_size(figure, width_mm, words_mm)
        return

    axes = figure.add_subplot()
    handles = [_draw_series(axes, series, place) for place, series in enumerate(plot.series)]
    axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
    axes.grid(axis="x" if plot.categories else "both")
    if plot.x_range:
        axes.set_xlim(plot.x_range)
    if plot.y_range:
        axes.set_ylim(plot.y_range)
    height_mm = _name_rows(axes, plot, width) if plot.categories else _AXES_HEIGHT_MM

    listed = [(h, s) for h, s in zip(handles, plot.series, strict=True) if s.label]
    labels = [wrapped(series.label, 0.28 * width, 7) for _, series in listed]
    if listed:
        label_legend(
            axes,
            [handle for handle, _ in listed],
            labels,
            loc="upper left",
            bbox_to_anchor=(1.01, 1),
            borderaxespad=0,
            handlelength=2.6,
        )
    legend_mm = sum(4.2 + 2.8 * label.count("\n") for label in labels) + 10
    set_size(figure, width_mm, max(height_mm, legend_mm) + words_mm)


def _name_rows(axes: Axes, plot: Plot, width: float) -> float:
    """Label the rows of a bar plot, and return the height in millimetres that they need."""
    rows = [wrapped(name, 0.36 * width, 7) for name in plot.categories]
    rows = [
        row if text_width(row.split("\n")[0], 7) < width / 2 else row[:40] + "…" for row in rows
    ]
    axes.set_yticks(range(len(rows)), rows, fontsize=7)
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    lines = 1 + max(row.count("\n") for row in rows)
    return len(rows) * max(_BAR_MM, 3.0 * lines) + 12


def _draw_series(axes: Axes, series: Series, place: int) -> Artist:
    x, y, colour = np.asarray(series.x), np.asarray(series.y), series.colour
    low, high = series.low, series.high
    if series.style == "bars":
        from matplotlib.patches import Patch

        axes.barh(y, x, height=0.7, color=colour)
        if low is not None and high is not None:
            axes.hlines(y, low, high, colors=FAINT_INK, linewidth=0.8)
        return Patch(color=colour)

    if low is not None and high is not None:
        if series.style == "points" or len(x) == 1:
            axes.vlines(x, low, high, colors=colour, linewidth=0.8)
        else:
            axes.fill_between(x, low, high, color=colour, alpha=0.15, linewidth=0)
    every_point = "points" in series.style or len(x) == 1
    shaped = every_point or (series.style != "dotted" and bool(series.label))
    (line,) = axes.plot(
        x,
        y,
        color=colour,
        linestyle="none" if series.style == "points" else _DASHES.get(series.style, "solid"),
        linewidth=2.0 if series.bold else 1.0,
        marker=_MARKERS[place % len(_MARKERS)] if shaped else "",
        markevery=None if every_point else _spread_markers(x, place),
        markersize=4.5 if series.bold else 3.5,
        markeredgewidth=0,
        zorder=3 if series.bold else 2,
    )
    return line


def _spread_markers(x: np.ndarray, place: int) -> list[int]:
    """About five points along a curve, staggered so that those of two curves don't coincide."""
    if not len(x):
        return []
    shares = (np.arange(5) + (0.5 + 0.382 * place) % 1) / 5
    wanted = np.nanmin(x) + shares * (np.nanmax(x) - np.nanmin(x))
    return np.unique(np.abs(np.nan_to_num(x[:, None] - wanted)).argmin(axis=0)).tolist()
