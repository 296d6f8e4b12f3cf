import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from essgui.data.errors import Cancelled, EssguiError
from essgui.data.evidence import Evidence, Expression
from essgui.data.progress import Progress
from essgui.data.simulated import simulate
from essgui.evaluation.shortlist import draw_up
from essgui.methods import method as method_module
from essgui.methods.centrality import paths
from essgui.methods.registry import BASELINES, METHODS, available_methods, find_method
from essgui.methods.run import Steering
from essgui.methods.seedless import settle_ties
from tests.graphs import indices, network_from

EVERY = [*METHODS.values(), *(m.sampled for m in METHODS.values() if m.sampled)]
SHAPES = {
    "a single edge": "A-B",
    "a star": "A-B A-C A-D A-E A-F",
    "a clique": "A-B A-C A-D B-C B-D C-D",
    "in pieces": "A-B B-C A-C D-E F-G G-H",
    "a protein with no edge": "A-B B-C D",
    "a seed with no edge": "A B-C C-D",
    "no edge at all": "A B C",
}


def annotated(network):
    random = np.random.default_rng(1)
    n = network.size
    profiles, counts = random.random((n, 4)), random.integers(1, 9, n).astype(float)
    profiles[-1] = counts[-1] = np.nan
    expression = Expression(tuple("wxyz"), profiles)
    return Evidence(network, expression, orthology=counts, length=300 * counts, throwaway=True)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("method", EVERY, ids=lambda method: method.key)
def test_every_method_keeps_the_contract(method, shape):
    network = network_from(SHAPES[shape])
    first, second = (method.rank(annotated(network), np.array([0])) for _ in range(2))
    assert sorted(first.order) == list(range(method.uses_seeds, network.size))
    assert np.isfinite(first.scores[first.order]).all()
    assert (np.diff(first.scores[first.order]) <= 1e-9).all()
    np.testing.assert_array_equal(first.scores, second.scores)
    np.testing.assert_array_equal(first.order, second.order)


@pytest.mark.parametrize("method", EVERY, ids=lambda method: method.key)
def test_the_number_of_threads_changes_nothing(method, demo, monkeypatch):
    found = []
    for threads in "13":
        monkeypatch.setenv("ESSGUI_THREADS", threads)
        found.append(method.rank(replace(demo.evidence, throwaway=True), np.arange(20)).scores)
    np.testing.assert_array_equal(*found)


@pytest.mark.parametrize(
    "key", ["bc", "cc", "sc", "ec", "ic", "bn", "mnc", "epc", "mcc", "rwr", "diamond"]
)
def test_a_cancelled_method_stops_and_can_be_run_again(key, demo):
    evidence, progress = replace(demo.evidence, throwaway=True), Progress()
    progress.stop.set()
    with pytest.raises(Cancelled):
        METHODS[key].rank(evidence, np.arange(20), progress)
    assert len(METHODS[key].rank(evidence, np.arange(20)).order) >= 580


def test_entries_are_complete_and_documented():
    manual = (Path(__file__).parents[2] / "docs" / "methods.md").read_text(encoding="utf-8")
    for key, method in METHODS.items():
        assert method.explanation.endswith(".")
        assert re.fullmatch("#[0-9A-F]{6}", method.colour)
        assert f"`{key}`" in manual
        assert method.citation in manual
    assert len({method.colour for method in METHODS.values()}) == len(METHODS)
    assert set(BASELINES) < set(METHODS)


@pytest.mark.parametrize("key", ["cppk", "rwr", "diamond", "own"])
def test_a_protein_that_a_method_knows_nothing_of_is_no_candidate(key):
    network = network_from("A-B C S-X X-Y")
    evidence = Evidence(network, features={"own": np.array([np.nan] * 4 + [1, 0])})
    method, seeds = find_method(key, evidence), indices(network, "S")
    run = method.run(evidence, seeds)
    assert "".join(network.proteins[run.picks]) == "XY"
    assert set(run.ranking.order) >= {0, 1, 2, 4, 5}
    steered = method.run(evidence, seeds, Steering(added=((1, network.position["C"]),)))
    assert "".join(network.proteins[steered.picks]) == "XCY"
    known = network.proteins == "X"
    listed = draw_up(network, run, np.arange(network.size), None, known=known).proteins
    assert "".join(network.proteins[listed]) == "Y"


def test_a_missing_input_is_named():
    bare = Evidence(network_from("A-B"))
    assert METHODS["ion"] not in available_methods(bare)
    with pytest.raises(EssguiError, match="ION needs ortholog counts"):
        METHODS["ion"].rank(bare)


def test_a_score_column_is_one_more_method():
    column = np.array([np.nan, -2, 5, np.nan])
    evidence = Evidence(network_from("A-B C-D"), features={"CRISPR, day 7": column, "DC": column})
    own = available_methods(evidence)[-2:]
    assert [method.key for method in own] == ["crispr day 7", "own-dc"]
    assert find_method("dc", evidence) is METHODS["dc"]
    ranking = find_method("CRISPR day 7", evidence).rank(evidence)
    assert ranking.order.tolist() == [2, 1, 0, 3]
    assert ranking.level.tolist() == [0, 1, 2, 2]


def test_slow_scores_give_way_to_a_labelled_sample(monkeypatch):
    evidence, exact = simulate(300, random_state=41).evidence, METHODS["bc"]
    assert exact.affordable(evidence) is exact
    monkeypatch.setattr(method_module, "ON_REQUEST_SECONDS", exact.wait(evidence) / 2)
    assert exact.affordable(evidence) == find_method("bc-sampled")
    assert exact.affordable(evidence).name == "BC (sampled)"
    exact.rank(evidence)
    assert exact.wait(evidence) == 0
    assert exact.affordable(evidence) == find_method("bc-sampled")


def test_scores_are_kept_on_disk_for_the_same_network_only(monkeypatch):
    evidence, exact = simulate(300, random_state=42).evidence, METHODS["bc"]
    expected = exact.rank(evidence).scores
    changed = evidence.network.with_edges(*(ends[1:] for ends in evidence.network.edge_ends))
    exact.rank(evidence.with_network(changed))
    assert exact.wait(Evidence(changed)) > 0

    monkeypatch.delattr(paths, "betweenness")
    without_expression = Evidence(simulate(300, random_state=42).network)
    assert exact.wait(without_expression) == 0
    np.testing.assert_array_equal(exact.rank(without_expression).scores, expected)


def test_a_changed_input_is_never_answered_from_the_cache(demo):
    METHODS["orfl"].rank(demo.evidence)
    longer = replace(demo.evidence, length=demo.evidence.length + 3)
    np.testing.assert_array_equal(METHODS["orfl"].rank(longer).scores, longer.length)


def test_rounding_error_never_separates_scores():
    settled = settle_ties(np.array([0.1 + 0.2, 0.3, 0.3000001, 0, 1e-300, -0.3, -0.1 - 0.2]))
    assert settled.tolist() == [0.3, 0.3, 0.3000001, 0, 1e-300, -0.1 - 0.2, -0.1 - 0.2]
