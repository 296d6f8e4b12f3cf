"""A study's mean curves, with 95% intervals."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from essgui.data.arrays import Floats
from essgui.evaluation.comparison import CUTOFF
from essgui.evaluation.findings import AUC, CURVE, ROC, ROC_RATES, Findings
from essgui.evaluation.protocols import ALL_REPEATS, UNCHANGED, Setting
from essgui.figures.curves import (
    PRECISION_AXIS,
    RANK_AXIS,
    ROC_AXES,
    captioned,
    chance_line,
    line_style,
)
from essgui.figures.plot import NEUTRAL, Plot, Series
from essgui.methods.method import Method

# Ordered settings run from blue through red to yellow, a ramp that colour-blind readers can follow.
_RAMP = np.array([(60, 90, 220), (150, 60, 180), (215, 80, 105), (240, 135, 50), (215, 180, 20)])
_VARIED = {
    "seed-count": "by number of seeds",
    "cross-validation": "in cross-validation",
    "remove": "with interactions removed",
    "add": "with interactions added",
    "shuffle": "with interactions shuffled",
}
_NOTHING = "No trial has finished yet."


def plot_pair(
    findings: Findings, method: Method, top: int, change: str = "", *, include_seeds: bool = False
) -> tuple[Plot, Plot]:
    """The two plots that answer a study's question, for one method, cut-off and kind of change."""
    if findings.protocol.study == "repeats":
        return (
            methods_plot(findings, bold=method, include_seeds=include_seeds),
            mean_roc_plot(findings, bold=method, include_seeds=include_seeds),
        )
    return (
        settings_plot(findings, method, change, include_seeds=include_seeds),
        trend_plot(findings, top, change, bold=method, include_seeds=include_seeds),
    )


def study_plots(findings: Findings, include_seeds: bool = False) -> dict[str, Plot]:
    """Every plot of a study, by file name."""
    study = findings.protocol.study
    plots = {f"{study}-methods": methods_plot(findings, include_seeds=include_seeds)}
    if study == "repeats":
        roc = mean_roc_plot(findings, include_seeds=include_seeds)
        return plots | ({f"{study}-roc": roc} if roc.series else {})
    for change in findings.protocol.changes if study == "robustness" else [""]:
        stem = f"{study}-{change}".rstrip("-")
        trend = trend_plot(findings, CUTOFF, change, include_seeds=include_seeds)
        plots[f"{stem}-trend"] = trend
        for method in findings.methods:
            # A user's own score column can have any name, and this one becomes a file's.
            name = f"{stem}-of-" + re.sub(r"\W+", "-", method.key)
            while name in plots:
                name += "_"
            plots[name] = settings_plot(findings, method, change, include_seeds=include_seeds)
    return plots


def methods_plot(
    findings: Findings, *, bold: Method | None = None, include_seeds: bool = False
) -> Plot:
    """A curve for each method in the first setting."""
    if not findings.settings:
        return Plot(_name(findings), note=_NOTHING)
    setting = findings.settings[0]
    series = [
        _curve(findings, setting, method, include_seeds, method.name, method.colour, method == bold)
        for method in findings.methods
    ]
    return _against_rank(findings, f"{_name(findings)}, {setting.label}", series, include_seeds)


def settings_plot(
    findings: Findings, method: Method, change: str = "", *, include_seeds: bool = False
) -> Plot:
    """One method's curve in each setting; in the robustness study, for one kind of change."""
    shown = [setting for setting in findings.protocol.settings if setting.change in ("", change)]
    varied = [setting for setting in shown if setting.label not in (UNCHANGED, ALL_REPEATS)]
    colours = dict(zip(varied, _ramp(len(varied)), strict=True))
    series = [
        _curve(findings, s, method, include_seeds, s.label, colours.get(s), s not in colours)
        for s in shown
        if s in findings.settings
    ]
    title = f"{_name(findings)} of {method.name} {_VARIED[change or findings.protocol.study]}"
    # These curves lie close together, and it is their differences that matter.
    return replace(_against_rank(findings, title, series, include_seeds), y_range=None)


def trend_plot(
    findings: Findings,
    top: int,
    change: str = "",
    *,
    bold: Method | None = None,
    include_seeds: bool = False,
) -> Plot:
    """Each method's figure at one cut-off, against the seed count, the change or the repeat."""
    protocol = findings.protocol
    if protocol.study == "robustness":
        axis = f"{_VARIED[change].removeprefix('with ').capitalize()} (%)"
        along = {s: s.percent for s in protocol.settings if s.change in ("", change)}
    elif protocol.study == "cross-validation":
        axis, along = "Repeat", {s: float(r) for r, s in enumerate(protocol.settings) if r}
    else:
        axis, along = "Seeds", dict(zip(protocol.settings, protocol.seed_counts or (), strict=True))
    along = {setting: x for setting, x in along.items() if setting in findings.settings}
    place = min(int(np.searchsorted(findings.ranks, top)), len(findings.ranks) - 1)
    series = []
    for method in findings.methods if along else ():
        summaries = [findings.summary(setting, method, include_seeds)[:3] for setting in along]
        mean, low, high = np.array(summaries)[:, :, CURVE.start + place].T
        x, band = np.array([*along.values()], float), _band(low, high)
        series.append(
            Series(method.name, x, mean, method.colour, "line+points", *band, method == bold)
        )
    title = f"{_name(findings)} in the top {findings.ranks[place]:,}"
    return _plot(findings, title, axis, _axis(findings), series, include_seeds)


def mean_roc_plot(
    findings: Findings, *, bold: Method | None = None, include_seeds: bool = False
) -> Plot:
    """Each method's ROC curve in the first setting, averaged over the trials."""
    if not findings.complete_key:
        return Plot("Mean ROC", note="A ROC curve needs a complete answer key.")
    series = [chance_line((0, 1), (0, 1))] if findings.settings else []
    for method in findings.methods if series else ():
        mean = findings.summary(findings.settings[0], method, include_seeds).mean
        label = f"{method.name} (AUC {mean[AUC]:.3f})"
        x, y = np.r_[0, ROC_RATES], np.r_[0, mean[ROC]]
        series.append(Series(label, x, y, method.colour, line_style(method), bold=method == bold))
    return _plot(findings, "Mean ROC", *ROC_AXES, series, include_seeds, (0, 1))


def _curve(
    findings: Findings,
    setting: Setting,
    method: Method,
    include_seeds: bool,
    label: str,
    colour: str | None,
    bold: bool,
) -> Series:
    summary = findings.summary(setting, method, include_seeds)
    mean, low, high = (values[CURVE] for values in summary[:3])
    style, band = line_style(method), _band(low, high)
    return Series(label, findings.ranks, mean, colour or NEUTRAL, style, *band, bold)


def _band(low: Floats, high: Floats) -> tuple[Floats | None, Floats | None]:
    """A single trial has no interval."""
    return (low, high) if np.isfinite(low).all() else (None, None)


def _against_rank(
    findings: Findings, title: str, series: Sequence[Series], include_seeds: bool
) -> Plot:
    ranks = (0, int(findings.ranks[-1]))
    return _plot(findings, title, RANK_AXIS, _axis(findings), series, include_seeds, ranks)


def _plot(
    findings: Findings,
    title: str,
    x_label: str,
    y_label: str,
    series: Sequence[Series],
    include_seeds: bool,
    x_range: tuple[float, float] | None = None,
) -> Plot:
    title, warning = captioned(title, include_seeds and findings.complete_key)
    drawn = tuple(one for one in series if np.isfinite(one.y).any())
    if not drawn:
        return Plot(title, note=" ".join(findings.problems.values()) or _NOTHING)
    banded = any(one.low is not None for one in drawn)
    notes = (
        ""
        if findings.finished
        else f"{len(findings.values):,} of {len(findings.trials):,} trials.",
        "Bands are 95% intervals of the mean." if banded else "",
        warning if findings.complete_key else "Not precision: the answer key is partial.",
    )
    y_range = (0, 1) if findings.complete_key else None
    return Plot(
        title, x_label, y_label, drawn, x_range, y_range, note=" ".join(filter(None, notes))
    )


def _name(findings: Findings) -> str:
    return "Precision" if findings.complete_key else "Seed recovery"


def _axis(findings: Findings) -> str:
    return PRECISION_AXIS if findings.complete_key else "Share of hidden essentials found"


def _ramp(count: int) -> list[str]:
    places = np.linspace(0, len(_RAMP) - 1, count)
    channels = [np.interp(places, range(len(_RAMP)), channel) for channel in _RAMP.T]
    return ["#{:02X}{:02X}{:02X}".format(*rgb) for rgb in np.array(channels).T.round().astype(int)]
