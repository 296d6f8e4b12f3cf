import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence, Expression
from essgui.data.ranking import Ranking
from essgui.methods.expansion import next_in_line
from essgui.methods.registry import METHODS
from essgui.methods.run import Run, Steering
from essgui.methods.support import support
from essgui.methods.weights import coexpression
from tests.graphs import graphs, indices, network_from, network_of
from tests.plain_expansion import plain_expansion, plain_weights

EXPANSIONS = ["cppk", "ceppk", "cdpk"]


@pytest.mark.parametrize("method", EXPANSIONS)
def test_the_first_thousand_picks_on_dip_equal_the_reference(dip, reference, method):
    expected = pd.read_csv(reference / f"dip_{method}.csv")
    seeds = indices(dip.network, (reference / "dip_seeds.txt").read_text().split())
    run = METHODS[method].run(dip.evidence, seeds)
    assert list(dip.network.proteins[run.picks[:1000]]) == list(expected["protein"])
    np.testing.assert_allclose(run.scores[:1000], expected["score"], rtol=0, atol=1e-8)


@given(graphs(), st.sampled_from(EXPANSIONS), st.integers(0, 10**6), st.booleans())
def test_any_run_agrees_with_a_plain_one(graph, method, state, steered):
    random, network = np.random.default_rng(state), network_of(graph)
    values = random.normal(size=(network.size, 6))
    values[random.random(values.shape) < 0.2] = np.nan
    values[random.random(network.size) < 0.1] = 7.1
    evidence = Evidence(network, Expression(tuple("abcdef"), values))
    roles = random.choice(list("skrafff" if steered else "sffff"), network.size)
    roles[0] = "s"
    seeds, skipped, rejected, hand = (np.flatnonzero(roles == role) for role in "skra")
    added = tuple(sorted((int(random.integers(6)), int(protein)) for protein in hand))

    run = METHODS[method].run(evidence, seeds[::-1], Steering(rejected, skipped, added))

    names = network.proteins
    weights = plain_weights(graph, method, dict(zip(names, values, strict=True)))
    named = [(step, names[protein]) for step, protein in added]
    expected = plain_expansion(
        graph, weights, names[seeds], names[rejected], set(names[skipped]), named
    )
    assert list(names[run.picks]) == [protein for protein, _ in expected]
    np.testing.assert_allclose(run.scores, [score for _, score in expected], atol=1e-9)
    assert set(run.picks[run.by_hand]) == set(hand)
    for step, (protein, score) in enumerate(zip(run.picks, run.scores, strict=True)):
        waiting, scores = next_in_line(network, run, step, 3)
        assert (waiting[0], scores[0]) == (protein, pytest.approx(score))
        assert not np.isin(waiting, np.r_[seeds, rejected, run.picks[:step]]).any()
        assert support(network, run, protein).weights.sum() == pytest.approx(score)


def test_next_in_line_on_a_graph_worked_by_hand():
    network = network_from("A-B A-C B-C A-D D-E D-F")  # ECC from A: B 2/2, C 2/2, D 1/3
    run = METHODS["cppk"].run(Evidence(network), indices(network, "A"))
    waiting, scores = next_in_line(network, run, 0, 5)
    assert list(network.proteins[waiting]) == ["B", "C", "D"]
    assert scores == pytest.approx([1, 1, 1 / 3])
    assert next_in_line(network, run, 1, 5)[1] == pytest.approx([2, 1 / 3])


def test_proteins_out_of_reach_share_the_last_rank():
    network = network_from("A-B C-D")
    ranking = METHODS["cppk"].rank(Evidence(network), indices(network, "A"))
    assert list(network.proteins[ranking.order]) == ["B", "C", "D"]
    assert list(ranking.level) == [0, 1, 1]


def test_correlation_survives_values_far_from_zero():
    values = np.array([[1.0, 2, 3, 5], [4, 3, 2, 0]]) + 1e9
    evidence = Evidence(network_from("A-B"), Expression(tuple("abcd"), values))
    assert coexpression(evidence) == pytest.approx([-1])


def test_a_missing_input_is_named():
    with pytest.raises(EssguiError, match="CEPPK needs an expression matrix"):
        METHODS["ceppk"].run(Evidence(network_from("A-B")), np.array([0]))


def test_stepping_along_a_ranking_obeys_the_same_decisions():
    ranking = Ranking.from_scores(np.arange(8, 0, -1))
    steering = Steering(rejected=np.array([1]), skipped=np.array([3]), added=((1, 7), (1, 6)))
    run = Run.along(ranking, np.array([0]), steering)
    assert list(run.picks) == [2, 7, 6, 4, 5]
    assert list(run.by_hand) == [False, True, True, False, False]
