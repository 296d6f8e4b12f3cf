import numpy as np
import pytest

from essgui.data.metrics import judge
from essgui.figures import curves
from essgui.methods.registry import METHODS

CPPK, CDPK, DC = METHODS["cppk"], METHODS["cdpk"], METHODS["dc"]
BUILDERS = [curves.precision_plot, curves.hits_plot, curves.roc_plot, curves.precision_recall_plot]


@pytest.fixture(scope="module")
def judged(demo):
    seeds = demo.key.draw_seeds(20, np.random.default_rng(0))
    return {m: judge(m.rank(demo.evidence, seeds), demo.key, seeds) for m in (CPPK, CDPK, DC)}


def test_precision_is_the_share_of_hits_so_far(demo, judged):
    chance, *_, last = curves.precision_plot(judged, bold=CPPK, limit=400).series
    assert (last.label, last.bold, last.x[-1]) == ("CPPK", True, 400)
    essential = demo.key.essential[judged[CPPK].proteins]
    assert last.y == pytest.approx([essential[:k].mean() for k in last.x])
    assert chance.y == pytest.approx([essential.mean()] * 2)


def test_a_thinned_roc_keeps_its_area(judged):
    for series, outcome in zip(curves.roc_plot(judged).series[1:], judged.values(), strict=True):
        assert len(series.x) <= curves.POINTS + 2
        assert np.trapezoid(series.y, series.x) == pytest.approx(outcome.auc, abs=1e-3)
        assert f"AUC {outcome.auc:.3f}" in series.label


@pytest.mark.parametrize("build", BUILDERS)
def test_only_flattered_methods_are_labelled_so(build, judged):
    plot = build(judged, include_seeds=True)
    assert "seeds included" in plot.title
    assert ["seeds included" in s.label for s in plot.series] == [False, True, True, False]


@pytest.mark.parametrize("build", BUILDERS)
def test_an_empty_plot_says_why(build):
    plot = build({})
    assert not plot.series
    assert "no ranking" in plot.note
