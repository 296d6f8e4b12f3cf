import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from threading import Event

import numpy as np
import pytest
from hypothesis import given
from scipy import stats
from scipy.optimize import minimize
from scipy.special import expit, logit

import essgui
from essgui.data.dataset import AnswerKey
from essgui.data.errors import Cancelled
from essgui.data.evidence import Evidence, Expression, Groups
from essgui.data.metrics import judge
from essgui.data.network import Network
from essgui.data.progress import SILENT, Progress
from essgui.methods.combined.features import Kind, normal_scores
from essgui.methods.combined.model import Term, fit
from essgui.methods.combined.ranker import combined_scores, contributions
from essgui.methods.registry import METHODS
from tests.graphs import graphs, indices, network_of

COMBINED = METHODS["combined"]
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def seeds(demo):
    return demo.key.draw_seeds(30, np.random.default_rng(5))


def test_normal_scores_follow_the_ranks_and_leave_gaps_average():
    values = np.array([3, np.nan, 1e200, -2, 3, np.inf, 0])
    present = np.isfinite(values)
    expected = stats.zscore(stats.norm.ppf((stats.rankdata(values[present]) - 0.5) / 5))
    assert normal_scores(values)[present] == pytest.approx(expected)
    assert not normal_scores(values)[~present].any()
    assert not normal_scores(np.array([0.1 + 0.2, 0.3])).any()


@pytest.mark.parametrize("known_share", [0.3, 1])
def test_the_fit_is_the_mode_of_the_posterior_as_written_down(known_share):
    random = np.random.default_rng(0)
    columns = random.normal(size=(300, 3))
    positive = random.random(300) < known_share * expit(columns @ [1, -1, 0] - 1)
    seen = random.random(300) < 0.8

    def surprise(weights):
        marked = known_share * expit(weights[0] + columns @ weights[1:])
        prior = stats.norm.logpdf(weights, [logit(0.2), 0.4, 0.4, 0.4], [1, 0.5, 0.5, 0.5])
        return -stats.bernoulli.logpmf(positive, marked)[seen].sum() - prior.sum()

    mode = minimize(surprise, np.zeros(4)).x
    model = [Term(Kind.OTHER, columns, 0.5, 0.4)]
    intercept, (part,) = fit(model, positive, seen, 0.2, known_share, SILENT)
    assert intercept + part == pytest.approx(mode[0] + columns @ mode[1:], abs=0.01)


def test_the_parts_sum_to_the_score_and_name_only_the_evidence_at_hand(demo, seeds):
    parts = contributions(demo.evidence, seeds)
    scores = COMBINED.rank(demo.evidence, seeds).scores
    assert np.delete(sum(parts.values()), seeds) == pytest.approx(np.delete(scores, seeds))
    assert set(parts) == set(Kind) - {Kind.OTHER}
    bare = contributions(Evidence(demo.network), seeds)
    assert list(bare) == ["Network position", "Closeness to seeds", "Expansion order"]


def test_a_noise_answer_key_gives_the_identical_ranking(demo, seeds):
    noise = AnswerKey.from_status(np.random.default_rng(0).integers(0, 3, demo.network.size))
    fooled = replace(demo, key=noise, evidence=demo.evidence.with_network(demo.network))
    names = list(demo.network.proteins[seeds])
    assert essgui.rank(fooled, "combined", names).equals(essgui.rank(demo, "combined", names))


def test_a_large_clique_without_seeds_loses_to_a_small_one_with_them():
    large, small = [f"L{i}" for i in range(40)], [f"S{i}" for i in range(8)]
    chain = [(f"C{i}", f"C{i + 1}") for i in range(60)]
    network = Network.from_pairs([*combinations(large, 2), *combinations(small, 2), *chain])
    order = COMBINED.rank(Evidence(network), indices(network, small[:4])).order
    assert set(network.proteins[order[:4]]) == set(small[4:])


@pytest.mark.parametrize("sign", [1, -1])
def test_the_seeds_teach_the_direction_of_a_users_feature(demo, seeds, sign):
    hint = demo.key.essential + np.random.default_rng(0).normal(0, 0.5, demo.network.size)
    evidence = Evidence(demo.network, features={"hint": sign * hint})
    part = contributions(evidence, seeds)["Other features"]
    assert stats.pearsonr(part, hint)[0] > 0.8


def test_units_do_not_matter(demo, seeds):
    evidence = demo.evidence
    rescaled = replace(
        evidence,
        expression=replace(evidence.expression, values=1000 * evidence.expression.values + 7),
        orthology=evidence.orthology / 99,
        length=np.log(evidence.length),
    )
    expected = combined_scores(evidence, seeds)
    assert combined_scores(rescaled, seeds) == pytest.approx(expected, abs=1e-6)


@given(graphs())
def test_any_small_network_gets_finite_scores(graph):
    network = network_of(graph)
    for seeds in (np.array([0]), np.arange(network.size)):
        assert np.isfinite(combined_scores(Evidence(network), seeds)).all()


@pytest.mark.parametrize("filler", [np.nan, 0.0, 0.1])
def test_empty_or_constant_annotations_change_nothing(demo, seeds, filler):
    blank, nobody = np.full(demo.network.size, filler), Groups.from_members({})
    expression = Expression(("a", "b", "c"), np.column_stack([blank] * 3))
    parts = contributions(Evidence(demo.network, expression, blank, nobody, nobody, blank), seeds)
    for kind in ("Expression", "Orthology", "Localisation", "Complexes", "Length"):
        assert not parts[kind].any()


def test_it_can_be_stopped(demo, seeds):
    stop = Event()
    with pytest.raises(Cancelled):
        combined_scores(demo.evidence, seeds, Progress(lambda *_: stop.set(), stop=stop))


def test_ranking_does_not_import_scikit_learn():
    script = (
        "import sys, essgui; data = essgui.simulate(100);"
        "essgui.rank(data, 'combined', essgui.random_seeds(data, 5));"
        "sys.exit('sklearn' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_dip_reaches_its_targets_on_the_reference_draws(dip, dip_draws):
    outcomes = [judge(COMBINED.rank(dip.evidence, seeds), dip.key, seeds) for seeds in dip_draws]
    at_100, at_600 = np.mean([outcome.precision_at([100, 600]) for outcome in outcomes], axis=0)
    assert at_100 >= 0.90
    assert at_600 >= 0.68
    assert np.mean([outcome.auc for outcome in outcomes]) >= 0.80


def test_ten_seeds_and_a_bare_network_beat_cppk(dip):
    evidence, random = Evidence(dip.network), np.random.default_rng(0)
    draws = [dip.key.draw_seeds(10, random) for _ in range(20)]

    def precision(method):
        outcomes = [judge(method.rank(evidence, seeds), dip.key, seeds) for seeds in draws]
        return np.mean([outcome.precision_at([100, 600]) for outcome in outcomes], axis=0)

    assert (precision(COMBINED) > precision(METHODS["cppk"])).all()
