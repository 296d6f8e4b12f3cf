"""How rankings fare against an answer key: precision, hits, ROC and precision-recall.

Each builder takes the judged ranking of each method. `bold` is drawn last and heavier, `limit`
is the last rank shown, and `include_seeds` must say how the rankings were judged, so that a
flattered curve is labelled as such.
"""

from collections.abc import Callable, Mapping
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.metrics import Outcome
from essgui.figures.plot import Plot, Series
from essgui.methods.method import Method

Curves = Mapping[Method, Outcome]

POINTS = 300
RANK_AXIS = "Top-ranked proteins"
PRECISION_AXIS = "Precision (share essential)"
ROC_AXES = ("False positive rate", "Sensitivity")
SEEDS_INCLUDED = "Seeds are counted as hits, which flatters the methods that start from them."
_NOTHING = "There is no ranking to judge yet."
_ONE_CLASS = "This plot needs both essential and other proteins among those ranked."
_UNIT = (0.0, 1.0)
_SKETCHES: WeakKeyDictionary[Outcome, dict[str, tuple[Floats, Floats]]] = WeakKeyDictionary()


def precision_plot(
    curves: Curves,
    *,
    bold: Method | None = None,
    limit: int | None = None,
    include_seeds: bool = False,
) -> Plot:
    """The share of essential proteins among the first k, for every k."""
    last = _last_rank(curves, limit)
    if not last:
        return Plot("Precision at k", note=_NOTHING)

    def curve(outcome: Outcome) -> tuple[Indices, Floats, str]:
        ranks = sampled_ranks(min(last, len(outcome.hits)))
        return ranks, outcome.precision[ranks - 1], ""

    chance = chance_line((1, last), (_prevalence(curves),) * 2)
    series = (chance, *_series(curves, curve, bold, include_seeds))
    title, note = captioned("Precision at k", include_seeds)
    return Plot(title, RANK_AXIS, PRECISION_AXIS, series, (0, last), _UNIT, note=note)


def hits_plot(
    curves: Curves,
    *,
    bold: Method | None = None,
    limit: int | None = None,
    include_seeds: bool = False,
) -> Plot:
    """The number of essential proteins among the first k (the jackknife curve)."""
    last = _last_rank(curves, limit)
    if not last:
        return Plot("Cumulative hits", note=_NOTHING)

    def curve(outcome: Outcome) -> tuple[Indices, Floats, str]:
        ranks = sampled_ranks(min(last, len(outcome.hits)))
        return np.r_[0, ranks], np.r_[0.0, outcome.cumulative_hits[ranks - 1]], ""

    chance = chance_line((0, last), (0, last * _prevalence(curves)))
    series = (chance, *_series(curves, curve, bold, include_seeds))
    title, note = captioned("Cumulative hits", include_seeds)
    return Plot(title, RANK_AXIS, "Essential proteins found", series, (0, last), note=note)


def roc_plot(curves: Curves, *, bold: Method | None = None, include_seeds: bool = False) -> Plot:
    """Sensitivity against the false positive rate, with each AUC in the legend."""
    if not (judged := _with_both_classes(curves)):
        return Plot("ROC", note=_ONE_CLASS if curves else _NOTHING)

    def curve(outcome: Outcome) -> tuple[Floats, Floats, str]:
        return *sketch(outcome, "roc"), f"AUC {outcome.auc:.3f}"

    series = (chance_line(_UNIT, _UNIT), *_series(judged, curve, bold, include_seeds))
    title, note = captioned("ROC", include_seeds)
    return Plot(title, *ROC_AXES, series, _UNIT, _UNIT, note=note)


def precision_recall_plot(
    curves: Curves, *, bold: Method | None = None, include_seeds: bool = False
) -> Plot:
    """Precision against recall, with each average precision (AUPR) in the legend."""
    if not (judged := _with_both_classes(curves)):
        return Plot("Precision-recall", note=_ONE_CLASS if curves else _NOTHING)

    def curve(outcome: Outcome) -> tuple[Floats, Floats, str]:
        recall, precision = sketch(outcome, "precision_recall")
        return np.r_[0, recall], np.r_[precision[0], precision], f"AUPR {outcome.aupr:.3f}"

    chance = chance_line(_UNIT, (_prevalence(judged),) * 2)
    series = (chance, *_series(judged, curve, bold, include_seeds))
    title, note = captioned("Precision-recall", include_seeds)
    return Plot(title, "Recall", PRECISION_AXIS, series, _UNIT, _UNIT, note=note)


def all_plots(
    curves: Curves,
    *,
    bold: Method | None = None,
    limit: int | None = None,
    include_seeds: bool = False,
) -> dict[str, Plot]:
    return {
        "precision": precision_plot(curves, bold=bold, limit=limit, include_seeds=include_seeds),
        "hits": hits_plot(curves, bold=bold, limit=limit, include_seeds=include_seeds),
        "roc": roc_plot(curves, bold=bold, include_seeds=include_seeds),
        "precision-recall": precision_recall_plot(curves, bold=bold, include_seeds=include_seeds),
    }


def chance_line(x: tuple[float, float], y: tuple[float, float]) -> Series:
    """What picking proteins at random would give."""
    return Series("Chance", np.array(x, float), np.array(y, float), style="dotted")


def line_style(method: Method) -> Literal["line", "dashed"]:
    """Methods that need no seeds are dashed, so that colour is not the only cue."""
    return "line" if method.uses_seeds else "dashed"


def captioned(title: str, include_seeds: bool) -> tuple[str, str]:
    """A plot's title and caption, which say so whenever seeds count as hits."""
    return (f"{title} (seeds included)", SEEDS_INCLUDED) if include_seeds else (title, "")


def sampled_ranks(last: int) -> Indices:
    """About `POINTS` ranks from 1 to `last`: every one at first, where precision moves most."""
    if last <= POINTS:
        return np.arange(1, last + 1)
    dense = POINTS // 3
    sparse = np.linspace(dense + 1, last, POINTS - dense).round().astype(np.int64)
    return np.r_[1 : dense + 1, sparse]


def _series(
    curves: Curves,
    curve: Callable[[Outcome], tuple[Floats | Indices, Floats, str]],
    bold: Method | None,
    include_seeds: bool,
) -> list[Series]:
    series = []
    for method, outcome in sorted(curves.items(), key=lambda item: item[0] == bold):
        x, y, figure = curve(outcome)
        flattered = "seeds included" if include_seeds and method.uses_seeds else ""
        remarks = ", ".join(filter(None, (figure, flattered)))
        label = f"{method.name} ({remarks})" if remarks else method.name
        series.append(Series(label, x, y, method.colour, line_style(method), bold=method == bold))
    return series


def sketch(outcome: Outcome, curve: Literal["roc", "precision_recall"]) -> tuple[Floats, Floats]:
    """A curve thinned only once, since a plot is built anew whenever a method joins it."""
    sketches = _SKETCHES.setdefault(outcome, {})
    if curve not in sketches:
        sketches[curve] = _thinned(*getattr(outcome, curve))
    return sketches[curve]


def _thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Points at even distances along a curve. Both ends of a long jump, such as a tie, stay."""
    if len(x) <= POINTS:
        return x, y
    travelled = np.r_[0, np.cumsum(np.abs(np.diff(x)) + np.abs(np.diff(y)))]
    stretch = np.floor(travelled * (POINTS / 2 / travelled[-1]))
    crossing = np.diff(stretch) > 0
    kept = np.r_[True, crossing] | np.r_[crossing, True]
    return x[kept], y[kept]


def _last_rank(curves: Curves, limit: int | None) -> int:
    longest = max((len(outcome.hits) for outcome in curves.values()), default=0)
    return longest if limit is None else min(limit, longest)


def _prevalence(curves: Curves) -> float:
    return float(max((outcome.hits for outcome in curves.values()), key=len).mean())


def _with_both_classes(curves: Curves) -> Curves:
    return {method: outcome for method, outcome in curves.items() if np.isfinite(outcome.auc)}
