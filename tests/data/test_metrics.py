import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from essgui.data.dataset import AnswerKey, Status
from essgui.data.metrics import judge
from essgui.data.ranking import Ranking

E, N, U = Status.ESSENTIAL, Status.NON_ESSENTIAL, Status.UNKNOWN


def key_of(*status):
    return AnswerKey(np.array(status), complete=True)


@st.composite
def marked_scores(draw):
    """Scores with anything from no ties to nothing but ties, and labels of both classes."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    size = draw(st.integers(2, 200))
    labels = random.random(size) < draw(st.floats(0.05, 0.9))
    labels[:2] = True, False
    scores = random.normal(size=size) + labels
    levels = draw(st.sampled_from([None, 0, 1, 5]))
    return (scores if levels is None else np.round(scores * levels)), labels


def outcome_of(scores, labels):
    return judge(Ranking.from_scores(scores), key_of(*np.where(labels, E, N)))


@given(marked_scores())
def test_areas_agree_with_scikit_learn(case):
    scores, labels = case
    outcome = outcome_of(scores, labels)
    assert outcome.auc == pytest.approx(metrics.roc_auc_score(labels, scores), abs=1e-12)
    assert outcome.aupr == pytest.approx(metrics.average_precision_score(labels, scores), abs=1e-12)


@given(marked_scores())
def test_curves_agree_with_scikit_learn(case):
    scores, labels = case
    outcome = outcome_of(scores, labels)
    false_rate, true_rate, _ = metrics.roc_curve(labels, scores, drop_intermediate=False)
    np.testing.assert_allclose(outcome.roc, (false_rate, true_rate))
    precision, recall, _ = metrics.precision_recall_curve(labels, scores)
    np.testing.assert_allclose(outcome.precision_recall, (recall[-2::-1], precision[-2::-1]))


@given(marked_scores(), st.floats(0, 1))
def test_measures_at_a_cutoff_agree_with_scikit_learn(case, share):
    scores, labels = case
    cutoff = max(1, round(share * len(scores)))
    called = np.zeros(len(scores), bool)
    called[sorted(range(len(scores)), key=lambda p: (-scores[p], p))[:cutoff]] = True
    specificity = metrics.recall_score(~labels, ~called)
    expected = {
        "sn": metrics.recall_score(labels, called),
        "sp": specificity,
        "fpr": 1 - specificity,
        "ppv": metrics.precision_score(labels, called),
        "npv": metrics.precision_score(~labels, ~called, zero_division=0),
        "f": metrics.f1_score(labels, called),
        "acc": metrics.accuracy_score(labels, called),
        "mcc": metrics.matthews_corrcoef(labels, called),
    }
    outcome = outcome_of(scores, labels)
    assert outcome.at_cutoff(cutoff) == pytest.approx(expected, abs=1e-12)
    assert outcome.precision_at([cutoff]) == pytest.approx([expected["ppv"]])


KEY = key_of(E, N, U, E, E)
SCORES = np.array([5.0, 4, 3, 2, 1])
SEEDS = np.array([3])


@pytest.mark.parametrize(
    ("seeded", "rules", "order"),
    [
        (True, {}, [0, 1, 2, 4]),
        (False, {}, [0, 1, 2, 4]),
        (True, {"include_seeds": True}, [3, 0, 1, 2, 4]),
        (False, {"include_seeds": True}, [0, 1, 2, 3, 4]),
        (True, {"skip_unknown": True}, [0, 1, 4]),
        (True, {"leave_out": np.array([0])}, [1, 2, 4]),
    ],
)
def test_which_proteins_are_judged(seeded, rules, order):
    ranking = Ranking.from_scores(SCORES, SEEDS) if seeded else Ranking.from_scores(SCORES)
    outcome = judge(ranking, KEY, SEEDS, **rules)
    assert outcome.proteins.tolist() == order
    assert outcome.hits.tolist() == [protein in (0, 3, 4) for protein in order]


def test_a_cutoff_past_the_end_has_no_precision():
    precision = judge(Ranking.from_scores(SCORES), KEY).precision_at([2, 5, 6])
    np.testing.assert_array_equal(precision, [0.5, 0.6, np.nan])


def test_areas_need_something_to_find():
    outcome = judge(Ranking.from_scores(SCORES), KEY, np.array([0, 3, 4]))
    assert np.isnan([outcome.auc, outcome.aupr]).all()
    nothing = judge(Ranking.from_scores(SCORES), KEY, np.arange(5))
    assert np.isnan([nothing.auc, nothing.aupr]).all()
