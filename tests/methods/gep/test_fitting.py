from threading import Event

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.utils.estimator_checks import check_estimator

from essgui.data.errors import Cancelled, EssguiError
from essgui.data.progress import Progress
from essgui.methods.features import Feature, FeatureTable
from essgui.methods.gep.estimator import GEPClassifier
from essgui.methods.gep.fitting import fit_formula
from essgui.methods.gep.settings import PRESETS, preset_settings
from tests.plain_gep import text_values

SMALL = {
    "paper": preset_settings("paper", population=1500, generations=25),
    "quick": preset_settings("quick", generations=20),
}


@pytest.fixture(scope="module")
def problem():
    """Labels that follow a product, which no weighted sum of the features can tell."""
    values = np.random.default_rng(0).uniform(-1, 1, (900, 5))
    features = tuple(Feature(name, name, "", "own", "signed") for name in "abcde")
    return FeatureTable(features, values), values[:, 0] * values[:, 1] > 0.1


def test_the_paper_preset_has_the_papers_settings():
    paper = PRESETS["paper"]
    assert (paper.population, paper.generations, paper.genes) == (12_000, 500, 1)
    assert (paper.head, paper.length, paper.fitness, paper.size_penalty) == (20, 60, "sspn", 0)
    assert (paper.selected, paper.mutation, paper.crossover) == (0.3, 0.25, 0.1)


@pytest.mark.parametrize("preset", SMALL)
def test_evolution_finds_a_planted_rule_and_reports_it_truly(problem, preset):
    table, labels = problem
    fit = fit_formula(table, labels, SMALL[preset], 0)
    assert {"a", "b"} <= fit.models[-1].features.keys()
    assert fit.models[-1].training["auc"] > 0.99
    for model in fit.models:
        scores = text_values(model.text, table.columns)
        assert scores == pytest.approx(model.scores(table.columns, 900))
        assert model.training["auc"] == pytest.approx(roc_auc_score(labels, scores))
        tn, fp, fn, tp = confusion_matrix(labels, scores > model.threshold).ravel()
        sspn = tp / (tp + fn) * tn / (tn + fp) * tp / (tp + fp) * tn / (tn + fn)
        assert model.training["sspn"] == pytest.approx(sspn)
    assert (np.diff([model.size for model in fit.models]) > 0).all()


def test_the_best_is_never_lost(problem):
    settings = preset_settings("paper", population=30, generations=60, mutation=1, crossover=1)
    best = fit_formula(*problem, settings, 0).history[:, 0]
    assert (np.diff(best) >= 0).all()
    assert best[-1] > best[0]


@pytest.mark.parametrize("preset", SMALL)
def test_the_random_state_fixes_the_formula_on_any_number_of_threads(problem, preset, monkeypatch):
    monkeypatch.setattr("essgui.methods.gep.evaluator._SMALLEST_PIECE", 1)
    fits = []
    for threads, state in ("1", 5), ("3", 5), ("3", 6):
        monkeypatch.setenv("ESSGUI_THREADS", threads)
        fits.append(fit_formula(*problem, SMALL[preset], state))
    assert fits[0].models == fits[1].models
    assert np.array_equal(fits[0].history, fits[1].history)
    assert not np.array_equal(fits[0].history, fits[2].history)


def test_stopping_keeps_the_best_so_far_and_cancelling_keeps_nothing(problem):
    enough, endless = Event(), preset_settings(generations=100_000)
    fit = fit_formula(*problem, endless, 0, watch=lambda _: enough.set(), enough=enough)
    assert len(fit.history) == fit.models[-1].origin["generations"] == 2
    progress = Progress()
    with pytest.raises(Cancelled):
        fit_formula(*problem, endless, 0, progress, watch=lambda _: progress.stop.set())


def test_features_that_never_vary_give_a_formula_that_calls_nothing(problem):
    table = FeatureTable(problem[0].features, np.ones((900, 5)))
    for settings in SMALL.values():
        model = fit_formula(table, problem[1], settings, 0).models[-1]
        assert model.training["auc"] == 0.5
        assert not (model.scores(table.columns, 900) > model.threshold).any()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"population": 0}, "'population' must be a whole number from 10"),
        ({"generations": 2.5}, "'generations' must be a whole number"),
        ({"size_penalty": float("nan")}, "'size penalty' must be a number"),
        ({"fitness": "luck"}, "sspn or auc"),
        ({"populaton": 5}, "no setting 'populaton'"),
        ({"preset": "slow"}, "quick, thorough, paper"),
        ({"population": 100_000, "genes": 24, "head": 40}, "symbols"),
    ],
)
def test_bad_settings_are_named(changes, message):
    with pytest.raises(EssguiError, match=message):
        preset_settings(**changes)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_estimator_passes_scikit_learns_own_checks():
    results = check_estimator(GEPClassifier(population=30, generations=3, genes=2), on_fail=None)
    assert len(results) > 40
    assert not [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"]


def test_the_estimator_names_columns_and_keeps_class_labels(problem):
    table = pd.DataFrame(100 * problem[0].values[:, :3], columns=["GC content", "max", "noise"])
    labels = np.where(problem[1], "lethal", "harmless")
    classifier = GEPClassifier(generations=15).fit(table[:600], labels[:600])
    assert {"gc_content", "max_"} <= classifier.model_.features.keys()
    assert classifier.score(table[600:], labels[600:]) > 0.95
