"""The plots that stand in for precision and ROC when there is no answer key."""

from dataclasses import replace

import numpy as np

from essgui.data.defaults import STEPS
from essgui.evaluation.recovery import Recovery, recommend
from essgui.figures.curves import POINTS, line_style
from essgui.figures.plot import Plot, Series
from essgui.methods.method import Method


def recovery_plot(
    recovery: Recovery, current: Method | None = None, top: int | None = STEPS
) -> Plot:
    """The share of hidden seeds found against the candidates tried; `top=None` shows them all.

    With a `current` method only that one has a band, since overlapping bands hide the curves.
    """
    last = min(top or recovery.candidates, recovery.candidates)
    tops = np.unique(np.linspace(0, last, POINTS + 1).round().astype(np.int64))
    series = [Series("Random order", tops, recovery.chance(tops), style="dotted")]
    for method in recovery.methods:
        share, low, high = recovery.curve(method, tops)
        line = Series(
            method.name, tops, share, method.colour, line_style(method), bold=method == current
        )
        series.append(replace(line, low=low, high=high) if current in (None, method) else line)
    return Plot(
        "Recovery of hidden seeds",
        "Candidates",
        "Share found",
        tuple(series),
        x_range=(0, last),
        note=f"Not precision: each fifth of {len(recovery.known):,} known essentials was hidden "
        "in turn. Bands are 95% intervals.",
    )


def lead_plot(recovery: Recovery, current: Method, count: int | None = None) -> Plot:
    """Each rival's paired lead over the current method, best first, at most `count` of them."""
    title = f"Recovery compared with {current.name}"
    verdict = recommend(recovery, current).sentence
    if not (leads := recovery.leads(current)):
        return Plot(title, note=verdict)
    shown = sorted(leads, key=lambda method: -leads[method].mean)[:count]
    series = []
    for row, method in enumerate(shown):
        mean, low, high = 100 * np.array(leads[method])[:, None]
        series.append(Series("", mean, np.array([row]), method.colour, "bars", low, high))
    return Plot(
        title,
        "Lead in early recovery (points out of 100)",
        series=tuple(series),
        categories=tuple(method.name for method in shown),
        note=verdict,
    )
