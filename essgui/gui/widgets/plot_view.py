"""A `Plot` on screen: title, canvas, legend and caption, with a menu to save it."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from essgui.export import figures
from essgui.figures.plot import Plot, Series
from essgui.gui.widgets import files
from essgui.gui.widgets.controls import column, row, small_button
from essgui.gui.widgets.plot_canvas import PlotCanvas
from essgui.gui.widgets.text import label, tip
from essgui.gui.widgets.theme import Role, readable

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace

_KEYS = {"dashed": "╍╍", "dotted": "┅┅", "points": "●", "bars": "■"}


class PlotView(QFrame):
    """`canvas.pressed` reports clicks and drags. `captioned=False` puts the note in a tooltip.

    A saved plot is labelled if the open dataset is simulated, unless it shows `other_data`.
    """

    def __init__(
        self, workspace: Workspace, name: str, captioned: bool = True, other_data: bool = False
    ) -> None:
        super().__init__()
        self.workspace, self._captioned, self._other_data = workspace, captioned, other_data
        self.canvas = PlotCanvas()
        self._title, self._caption = label(bold=True), label(muted=True, wrap=True)
        self._legend = QLabel()
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self._legend.setWordWrap(True)
        small = self._legend.font()
        small.setPointSizeF(0.9 * small.pointSizeF())
        self._legend.setFont(small)
        for text in (self._title, self._caption, self._legend):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._save = small_button("Save…", self.export, "Save this plot as PNG, SVG or PDF.")
        self._save.setAutoRaise(True)
        self._save.setAccessibleName(f"Save the plot: {name}")
        heading = row((self._title, 1), self._save)
        parts = (heading, (self.canvas, 1), self._legend, self._caption)
        self.setLayout(column(*parts, margin=4, spacing=0))
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setBackgroundRole(Role.Base)
        self.setAutoFillBackground(True)
        self.set_plot(Plot(name))

    @property
    def plot(self) -> Plot:
        return self.canvas.plot

    def set_plot(self, plot: Plot) -> None:
        self.canvas.set_plot(plot)
        self._title.setText(plot.title)
        self._title.setToolTip(tip(f"{plot.title}\n{plot.note}".strip()))
        self._caption.setText(plot.note)
        self._caption.setVisible(bool(self._captioned and plot.series and plot.note))
        keys = [_legend_entry(series) for series in plot.series if series.label]
        self._legend.setText("&nbsp; ".join(keys))
        self._legend.setToolTip(tip(self._explain(plot)))
        self._legend.setVisible(bool(keys))
        self._save.setEnabled(bool(plot.series))
        self.setAccessibleDescription(", ".join(filter(None, (s.label for s in plot.series))))

    def set_marker(self, x: float | None, y: float | None = None) -> None:
        """A vertical line at x, or a dot at (x, y). None removes it."""
        marker = None if x is None else (x, y)
        if marker != self.canvas.marker:
            self.canvas.marker = marker
            self.canvas.update()

    def set_spots(self, spots: tuple[tuple[float, float], ...]) -> None:
        """Rings around the points that stand for the selected proteins."""
        if spots != self.canvas.spots:
            self.canvas.spots = spots
            self.canvas.update()

    def export(self) -> None:
        export_plot(self, self.workspace, self.plot, self._other_data)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self.set_plot(self.plot)

    @staticmethod
    def _explain(plot: Plot) -> str:
        """The registry's sentence for each method that the legend abbreviates."""
        from essgui.methods.registry import METHODS

        words = {series.label.partition(" ")[0] for series in plot.series}
        return "\n".join(f"{m.name}: {m.explanation}" for m in METHODS.values() if m.name in words)


def export_plot(
    parent: QWidget, workspace: Workspace, plot: Plot, other_data: bool = False
) -> None:
    plot = plot if other_data else figures.labelled_plot(plot, workspace.dataset)
    if path := files.ask_save(parent, "Save the plot", plot.title, files.PICTURES):
        files.write_later(
            workspace, path, lambda progress: figures.save_plot(plot, path, progress=progress)
        )


def _legend_entry(series: Series) -> str:
    text = html.escape(series.label).replace(" ", "&nbsp;")
    key = f"<b style='color:{readable(series.colour).name()}'>{_KEYS.get(series.style, '▬')}</b>"
    return f"<nobr>{key}&nbsp;{f'<b>{text}</b>' if series.bold else text}</nobr>"
