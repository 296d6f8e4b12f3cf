from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score

import essgui
from essgui.data.dataset import AnswerKey, Status
from essgui.data.errors import EssguiError
from essgui.evaluation import training as module
from essgui.evaluation.training import Recipe, stratified_folds, train_models
from essgui.evaluation.training_tables import feature_use, fold_table, size_table
from essgui.methods.features import choose_features, feature_table
from essgui.methods.gep.settings import preset_settings
from essgui.methods.learners import LEARNERS

TINY = Recipe(settings=preset_settings(population=100, generations=8), folds=3)
EVERYTHING = replace(TINY, learners=tuple(LEARNERS))


@pytest.fixture(scope="module")
def trained(demo):
    return train_models(demo, EVERYTHING)


def relabelled(dataset, status):
    return replace(dataset, key=AnswerKey.from_status(status))


def test_the_quick_preset_beats_the_papers_auc_on_dip(dip):
    training = train_models(dip, Recipe(final=False))
    table = fold_table(training)
    assert len(table) == 10
    assert table["auc"].mean() >= 0.773
    assert {"ion", "nucleus"} <= set(feature_use(training).query("folds == 10")["feature"])


def test_shuffled_labels_give_chance(dip):
    shuffled = relabelled(dip, np.random.default_rng(0).permutation(dip.key.status))
    recipe = Recipe(settings=preset_settings(generations=20), final=False)
    assert fold_table(train_models(shuffled, recipe))["auc"].mean() == pytest.approx(0.5, abs=0.025)


def test_folds_share_out_every_status_evenly(demo):
    fold = stratified_folds(demo.key.status, 10, 3)
    for members in (*(demo.key.status == s for s in Status), ~demo.key.essential):
        assert np.ptp(np.bincount(fold[members], minlength=10)) <= 2
    assert np.ptp(np.bincount(fold[demo.key.essential])) <= 1
    assert not np.array_equal(fold, stratified_folds(demo.key.status, 10, 4))


def test_every_learner_learns_something(trained):
    means = fold_table(trained).groupby("model")["auc"].mean()
    assert set(means.index) == set(LEARNERS)
    assert means.min() > 0.55


def test_fold_measures_match_scikit_learn(demo, trained):
    values = feature_table(demo.evidence, choose_features(demo.evidence)).values
    for row in fold_table(trained).query("model == 'logistic'").itertuples():
        test, labels = trained.fold == row.fold - 1, demo.key.essential
        fitted = LogisticRegression(max_iter=1000).fit(values[~test], labels[~test])
        scores = fitted.decision_function(values[test])
        assert row.auc == pytest.approx(roc_auc_score(labels[test], scores))
        assert row.aupr == pytest.approx(average_precision_score(labels[test], scores))
        called = np.argsort(-scores)[: round(labels[~test].mean() * test.sum())]
        assert row.ppv == pytest.approx(labels[test][called].mean())


def test_a_folds_own_labels_reach_neither_its_scores_nor_its_formula(demo, trained, monkeypatch):
    held = trained.fold == 0
    status = demo.key.status.copy()
    status[held] = np.random.default_rng(0).permutation(status[held])
    monkeypatch.setattr(module, "stratified_folds", lambda *_: trained.fold)
    again = train_models(relabelled(demo, status), EVERYTHING)
    assert again.fold_fits[0].fit.models == trained.fold_fits[0].fit.models
    for key in LEARNERS:
        assert np.array_equal(again.scores[key][held], trained.scores[key][held]), key
        assert not np.array_equal(again.scores[key][~held], trained.scores[key][~held]), key


def test_unknown_proteins_can_be_left_out_and_are_still_scored(demo):
    training = train_models(demo, replace(TINY, skip_unknown=True))
    judged = sum(len(outcome.hits) for outcome in training.outcomes("gep"))
    assert judged == 600 - demo.key.count(Status.UNKNOWN) < 600
    assert np.isfinite(training.scores["gep"]).all()


def test_the_size_list_trades_size_for_accuracy(trained):
    table = size_table(trained)
    assert len(table) > 3
    assert table["size"].is_monotonic_increasing
    assert table["training_auc"].is_monotonic_increasing
    assert table["held_out_auc"].between(0.55, 0.9).all()


def test_adding_a_learner_keeps_earlier_results_unless_the_recipe_changed(demo):
    first, both = train_models(demo, TINY), replace(TINY, learners=("gep", "naive-bayes"))
    second = train_models(demo, both, earlier=first)
    assert second.final is first.final
    assert fold_table(second).equals(fold_table(train_models(demo, both)))
    assert train_models(demo, replace(both, folds=2), earlier=first).final is not first.final


def test_every_learner_copes_with_two_essential_proteins_and_a_constant_feature():
    small = essgui.simulate(50)
    small = replace(small, evidence=replace(small.evidence, features={"flat": np.ones(50)}))
    small = relabelled(small, np.r_[1, 1, np.full(48, 2)])
    for features in (None, ("flat",)):
        table = fold_table(train_models(small, replace(EVERYTHING, folds=2, features=features)))
        assert table["auc"].between(0, 1).sum() == 2 * len(LEARNERS)


@pytest.mark.parametrize(
    ("status", "changes", "message"),
    [
        (np.zeros(600), {}, "no list of essential"),
        (np.r_[np.ones(10), np.zeros(590)], {}, "only a partial list"),
        (np.r_[np.ones(2), np.full(598, 2)], {}, "at least 3 essential proteins, and there are 2"),
        (np.r_[np.ones(99), np.zeros(501)], {"skip_unknown": True}, "3 non-essential"),
        (np.r_[np.zeros(4), np.ones(592), np.full(4, 2)], {"folds": 7}, "only essential"),
        (np.arange(600) % 3, {"folds": 1}, "2 to 100 folds"),
        (np.arange(600) % 3, {"folds": 0, "learners": ("svm",)}, "only GEP"),
    ],
)
def test_what_cannot_be_trained_is_explained(demo, status, changes, message):
    with pytest.raises(EssguiError, match=message):
        train_models(relabelled(demo, status), replace(TINY, **changes))
