import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from essgui.data.evidence import Evidence, Expression
from essgui.data.metrics import judge
from essgui.methods.registry import find_method
from tests.graphs import graphs, indices, network_from, network_of
from tests.methods import plain_scores


@given(graphs())
def test_random_walk_is_personalised_pagerank(graph):
    network = network_of(graph)
    found = find_method("rwr").rank(Evidence(network), indices(network, ["P0", "P1"]))
    expected = nx.pagerank(graph, 0.5, {"P0": 1, "P1": 1}, tol=1e-14)
    for protein in found.order:
        assert found.scores[protein] == pytest.approx(
            expected[network.proteins[protein]], abs=1e-11
        )


def test_random_walk_orders_the_far_end_of_a_chain():
    network = network_from(" ".join(f"P{i + 1:03}-P{i:03}" for i in range(120)))
    found = find_method("rwr").rank(Evidence(network), indices(network, ["P120"]))
    assert found.order.tolist() == list(range(119, -1, -1))


@given(graphs(30))
def test_diamond_adds_the_least_likely_candidate(graph):
    network = network_of(graph)
    found = find_method("diamond").rank(Evidence(network), indices(network, ["P0", "P1"]))
    picks = found.order[found.scores[found.order] > 0]
    assert network.proteins[picks].tolist() == plain_scores.diamond(graph, ["P0", "P1"])


@given(graphs())
def test_ion_solves_its_equation(graph):
    names = sorted(graph)
    orthologs = np.arange(len(names)) % 5.0
    h = np.array([[v in graph[u] and plain_scores.ecc0(graph, u, v) for v in names] for u in names])
    h = h / np.maximum(h.sum(axis=1, keepdims=True), 1e-300)
    expected = np.linalg.solve(np.eye(len(names)) - h / 2, orthologs / orthologs.max() / 2)
    orthologs[0] = np.nan
    found = find_method("ion").rank(Evidence(network_of(graph), orthology=orthologs))
    np.testing.assert_allclose(found.scores, expected, atol=1e-11)


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("pec", [0, 0, -3, -1]),
        ("wdc", [1, 1, -0.5, -0.5]),
        ("coewc", [2 / 3, 2 / 3, -2, -1 / 3]),
        ("orfl", [300, 0, 900, 600]),
    ],
)
def test_annotated_scores_worked_by_hand(key, expected):
    # C falls while the others rise. ECC is 1 everywhere; ECC0 is 1 in the triangle and 0 on C-D.
    profiles = np.array([[1.0, 2, 3], [2, 4, 6], [3, 2, 1], [0, 1, 2]])
    evidence = Evidence(
        network_from("A-B B-C A-C C-D"),
        expression=Expression(("x", "y", "z"), profiles),
        length=np.array([300, np.nan, 900, 600]),
    )
    np.testing.assert_allclose(find_method(key).rank(evidence).scores, expected, atol=1e-12)


@pytest.mark.parametrize(
    ("key", "precision", "auc"),
    [
        ("rwr", [0.514, 0.505, 0.491, 0.479, 0.463, 0.451], 0.684),
        ("diamond", [0.615, 0.547, 0.497, 0.454, 0.429, 0.414], None),
        ("ion", [0.756, 0.732, 0.692, 0.669, 0.622, 0.595], 0.753),
    ],
)
def test_means_over_the_reference_seed_sets(dip, dip_draws, key, precision, auc):
    outcomes = [judge(find_method(key).rank(dip.evidence, s), dip.key, s) for s in dip_draws]
    found = np.mean([outcome.precision_at(range(100, 700, 100)) for outcome in outcomes], axis=0)
    # DIAMOnD's figures depend on how ties are broken.
    assert found == pytest.approx(precision, abs=5.01e-4 if auc else 0.005)
    if auc:
        assert np.mean([outcome.auc for outcome in outcomes]) == pytest.approx(auc, abs=5.01e-4)
