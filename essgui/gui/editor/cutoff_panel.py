"""Choosing the confidence cut-off, on a histogram and with live counts."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from essgui.figures.plot import Plot, Series
from essgui.gui.editor.report_views import named
from essgui.gui.widgets.controls import column, row
from essgui.gui.widgets.plot_view import PlotView
from essgui.gui.widgets.text import label
from essgui.io.cutoffs import ScoreProfile
from essgui.workspace.draft import Reading
from essgui.workspace.workspace import Workspace

_PAUSE_MS = 300


class CutoffPanel(QWidget):
    """Counts follow the control at once; `chosen` is called when it has come to rest."""

    def __init__(
        self,
        workspace: Workspace,
        seeds: Iterable[str],
        moved: Callable[[], None],
        chosen: Callable[[float], None],
    ) -> None:
        super().__init__()
        self._seeds, self._moved = frozenset(seeds), moved
        self._profile: ScoreProfile | None = None
        self._essential: frozenset[str] = frozenset()
        self.score = named(QDoubleSpinBox(), "Lowest score kept")
        self.score.valueChanged.connect(self._move)
        self.counts = label(wrap=True)
        self.histogram = PlotView(workspace, "Interactions by score", other_data=True)
        self.histogram.canvas.pressed.connect(lambda x, _: self.score.setValue(x))
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(lambda: chosen(self.score.value()))
        title = label("&Lowest score kept")
        title.setBuddy(self.score)
        hint = label("or drag on the histogram", muted=True)
        self.setLayout(
            column(row(title, self.score, hint, None), self.counts, (self.histogram, 1), margin=6)
        )

    def show_reading(self, reading: Reading) -> None:
        profile, self._essential = reading.profile, reading.essential
        if profile is None or self.pause.isActive():
            return
        low, high = profile.span
        cut = low if reading.min_score is None else reading.min_score
        with QSignalBlocker(self.score):
            if profile is not self._profile:
                self._profile, whole = profile, high > 20
                self.score.setDecimals(0 if whole else 3)
                self.score.setSingleStep(10 if whole else 0.01)
                self.score.setRange(min(np.floor(low), 0, cut), max(np.ceil(high), cut))
                self.histogram.set_plot(_histogram(profile))
            if self.score.value() != cut:  # or it would rewrite a number that is half typed
                self.score.setValue(cut)
        self._count(cut)

    def _move(self, cut: float) -> None:
        self._count(cut)
        self.pause.start()
        self._moved()

    def _count(self, cut: float) -> None:
        if self._profile:
            self.counts.setText(self._profile.summary(cut, self._seeds, self._essential))
            self.histogram.set_marker(cut)


def _histogram(profile: ScoreProfile) -> Plot:
    counts, edges = profile.histogram
    steps = np.r_[0, np.repeat(counts, 2), 0].astype(float)
    bars = Series("", np.repeat(edges, 2), steps, "#0072B2", low=0 * steps, high=steps)
    return Plot("Interactions by score", "Score", "Interactions", (bars,))
