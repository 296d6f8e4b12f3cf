import numpy as np
import pytest
from sklearn import metrics

from essgui.data.dataset import AnswerKey, Status
from essgui.data.metrics import judge
from essgui.data.ranking import Ranking
from essgui.evaluation.bootstrap import Bootstrap
from essgui.methods.method import Method

SIZE = 400
RANDOM = np.random.default_rng(3)
LABELS = RANDOM.random(SIZE) < 0.3
KEY = AnswerKey(np.where(LABELS, Status.ESSENTIAL, Status.NON_ESSENTIAL), complete=True)
FAIR = RANDOM.normal(size=SIZE) + LABELS
SCORES = {
    "fair": FAIR,
    "twin": FAIR + RANDOM.normal(0, 0.01, SIZE),
    "good": np.round(RANDOM.normal(size=SIZE) + 3 * LABELS),
    "noise": RANDOM.normal(size=SIZE),
}
METHODS = {key: Method.of_scores(key, key, scores) for key, scores in SCORES.items()}
LEFT_OUT = np.arange(0, SIZE, 7)


@pytest.fixture(scope="module")
def bootstrap():
    rankings = {METHODS[key]: Ranking.from_scores(scores) for key, scores in SCORES.items()}
    return Bootstrap({m: judge(ranking, KEY, LEFT_OUT) for m, ranking in rankings.items()})


@pytest.mark.parametrize("key", ["fair", "good"])
def test_each_resample_is_measured_as_scikit_learn_would(bootstrap, key):
    samples = bootstrap.samples(METHODS[key], 50)
    for resample in (0, 1, 999):
        drawn = np.repeat(np.delete(np.arange(SIZE), LEFT_OUT), bootstrap.counts[:, resample])
        assert len(drawn) == SIZE - len(LEFT_OUT)
        labels, scores = LABELS[drawn], SCORES[key][drawn]
        expected = (
            labels[np.argsort(-scores, kind="stable")[:50]].mean(),
            metrics.roc_auc_score(labels, scores),
            metrics.average_precision_score(labels, scores),
        )
        assert samples[:, resample] == pytest.approx(expected, abs=1e-12)


def test_clear_differences_are_called_and_slight_ones_are_not(bootstrap):
    table = bootstrap.differences(METHODS["fair"], 100)
    verdicts = table.groupby("method")["verdict"].agg(set).to_dict()
    assert verdicts == {"good": {"better"}, "noise": {"worse"}, "twin": {"too close to tell"}}


def test_the_auc_interval_is_as_wide_as_delongs(bootstrap):
    kept = np.delete(np.arange(SIZE), LEFT_OUT)
    labels = LABELS[kept]

    def wins(key):
        return np.sign(np.subtract.outer(SCORES[key][kept][labels], SCORES[key][kept][~labels])) / 2

    gain = wins("good") - wins("fair")
    variance = sum(gain.mean(axis).var(ddof=1) / gain.shape[1 - axis] for axis in (0, 1))
    table = bootstrap.differences(METHODS["fair"], 100).set_index(["method", "measure"])
    row = table.loc["good", "auc"]
    assert row["difference"] == pytest.approx(gain.mean())
    assert row["high"] - row["low"] == pytest.approx(2 * 1.96 * variance**0.5, rel=0.1)
