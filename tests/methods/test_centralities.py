import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy.stats import spearmanr

from essgui.data.errors import Cancelled, EssguiError
from essgui.data.evidence import Evidence
from essgui.data.metrics import judge
from essgui.data.progress import Progress
from essgui.data.simulated import simulate
from essgui.methods.centrality import cliques, elimination
from essgui.methods.registry import find_method
from tests.graphs import graphs, network_from, network_of
from tests.methods.plain_scores import TOPOLOGICAL


def named(graph):
    return nx.relabel_nodes(nx.convert_node_labels_to_integers(graph), lambda node: f"P{node}")


def ranking(key, graph):
    return find_method(key).rank(Evidence(network_of(graph), throwaway=True))


def assert_as_defined(key, graph):
    expected = TOPOLOGICAL[key](graph)
    expected = [float(expected[u]) for u in sorted(graph)]
    np.testing.assert_allclose(ranking(key, graph).scores, expected, rtol=1e-8, atol=1e-11)


@pytest.mark.parametrize("key", TOPOLOGICAL)
@given(graph=graphs(24))
def test_small_graphs_score_as_defined(key, graph):
    assert_as_defined(key, graph)


LARGER = {
    "scale-free": nx.powerlaw_cluster_graph(300, 3, 0.5, seed=1),
    "sparse, in pieces": nx.gnm_random_graph(280, 300, seed=2),
    "grid": nx.grid_2d_graph(12, 14),
    "tree": nx.barabasi_albert_graph(150, 1, seed=3),
    "two equal halves": nx.disjoint_union(nx.wheel_graph(40), nx.wheel_graph(40)),
}


@pytest.mark.parametrize("key", TOPOLOGICAL)
@pytest.mark.parametrize("shape", LARGER)
def test_graphs_of_several_batches_score_as_defined(key, shape):
    assert_as_defined(key, named(LARGER[shape]))


def test_information_with_a_core_of_several_bands():
    assert_as_defined("ic", named(nx.gnm_random_graph(500, 6000, seed=1)))


def test_cliques_wider_than_a_word_and_a_search_that_pauses():
    graph = nx.complete_graph(140)
    graph.remove_edges_from((u, u + 70) for u in range(60, 68))
    assert_as_defined("mcc", named(graph))
    # Each of 15 triples gives one member to a clique, so there are 14 million of them.
    scores = ranking("mcc", named(nx.complete_multipartite_graph(*[3] * 15))).scores
    np.testing.assert_allclose(scores, 3**14 * math.factorial(14))


def log_closed_walks(graph):
    """The diagonal of exp(A) by repeated squaring of a positive matrix, which loses nothing."""
    step = nx.to_numpy_array(graph, sorted(graph)).astype(np.longdouble) / 2**11
    power = term = np.eye(len(step), dtype=np.longdouble)
    for k in range(1, 14):
        term = term @ step / k
        power = power + term
    for _ in range(11):
        power = power @ power
    return np.log(power.diagonal()).astype(float)


def test_subgraph_centrality_is_right_far_from_a_dense_core():
    graph = nx.lollipop_graph(120, 30)
    graph.add_edges_from((u, 150 + 3 * u + k) for u in range(40) for k in range(3))
    scores = ranking("sc", named(graph)).scores
    np.testing.assert_allclose(np.log(scores), log_closed_walks(named(graph)), rtol=0, atol=1e-9)


def test_scores_too_large_for_a_float_become_logarithms():
    graph = named(nx.disjoint_union(nx.complete_graph(800), nx.path_graph(2)))
    for key, core, pair in [
        ("sc", 799 - math.log(800), math.log(math.cosh(1))),
        ("mcc", math.lgamma(800), 0),
    ]:
        found = ranking(key, graph)
        np.testing.assert_allclose(found.scores[found.order], [core] * 800 + [pair] * 2)
        assert found.level[-1] == 1


@pytest.mark.parametrize("key", ["bc", "cc", "sc", "ec", "ic", "nc"])
def test_mirror_images_tie(key):
    half = nx.powerlaw_cluster_graph(200, 3, 0.4, seed=5)
    graph = nx.disjoint_union(half, half)
    graph.add_edges_from((u, u + 200) for u in range(0, 200, 7))
    names = [f"P{number:03}" for number in np.random.default_rng(0).permutation(400)]
    scores = ranking(key, nx.relabel_nodes(graph, dict(enumerate(names)))).scores
    mirrored = scores[[int(name[1:]) for name in names]]
    assert mirrored[:200].tolist() == mirrored[200:].tolist()


def test_eigenvector_is_exactly_zero_outside_the_leading_component():
    found = find_method("ec").rank(Evidence(network_from("A-B B-C A-C C-D E-F F-G H")))
    assert found.scores[4:].tolist() == [0] * 4
    assert found.level.tolist() == [0, 1, 1, 2, 3, 3, 3, 3]


def test_percolation_nears_its_expectation_on_a_tree():
    # On a tree, v stays joined to u with probability 2^-distance.
    tree = named(nx.balanced_tree(2, 3))
    distance = nx.floyd_warshall_numpy(tree, sorted(tree))
    np.testing.assert_allclose(ranking("epc", tree).scores, (0.5**distance).sum(1), rtol=0.08)


def test_cliques_give_up_with_a_message(monkeypatch):
    monkeypatch.setattr(cliques, "WORK_LIMIT", 1000)
    with pytest.raises(EssguiError, match="too many maximal cliques"):
        ranking("mcc", named(nx.complete_multipartite_graph(*[3] * 30)))


def test_cliques_can_be_cancelled_inside_an_endless_search():
    progress = Progress(lambda *_: progress.stop.set())
    endless = network_of(named(nx.complete_multipartite_graph(*[3] * 30)))
    with pytest.raises(Cancelled):
        find_method("mcc").rank(Evidence(endless), progress=progress)


def test_a_core_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr(elimination, "LARGEST_CORE", 10)
    with pytest.raises(EssguiError, match="ic-sampled"):
        ranking("ic", named(nx.complete_graph(20)))


@pytest.mark.parametrize(
    ("key", "agreement"), [("bc", 0.97), ("ic", 0.99), ("sc", 0.98), ("bn", 0.85)]
)
def test_a_sample_comes_close_to_the_exact_scores(key, agreement):
    evidence = simulate(5000, 20000).evidence
    exact = find_method(key).rank(evidence).scores
    sampled = find_method(f"{key}-sampled").rank(evidence).scores
    assert not np.array_equal(exact, sampled)
    assert spearmanr(exact, sampled).statistic > agreement
    assert sampled.sum() == pytest.approx(exact.sum(), rel=0.03)


def test_dip_scores_equal_the_reference(dip, reference):
    table = pd.read_csv(reference / "dip_scores.csv", index_col="protein")
    assert len(table.columns) == 14
    for key, column in table.loc[dip.network.proteins].items():
        floor = 1e-9 * column.max() if key == "ec" else 1e-12
        scores = find_method(key).rank(dip.evidence).scores
        np.testing.assert_allclose(scores, column, rtol=1e-6, atol=floor, err_msg=key)


# Precision at 100 to 600, precision at 1,167 and AUC, as separate code measured them.
ON_DIP = {
    "dc": ([0.460, 0.410, 0.383, 0.395, 0.402, 0.418], 0.4002, 0.6705),
    "bc": ([0.440, 0.385, 0.373, 0.362, 0.354, 0.367], 0.3505, 0.6256),
    "cc": ([0.410, 0.395, 0.390, 0.383, 0.378, 0.380], 0.3548, 0.6293),
    "sc": ([0.370, 0.385, 0.397, 0.395, 0.384, 0.368], 0.3676, 0.6385),
    "ec": ([0.370, 0.385, 0.397, 0.395, 0.384, 0.368], 0.3676, 0.6386),
    "ic": ([0.440, 0.400, 0.393, 0.403, 0.414, 0.418], 0.4010, 0.6679),
    "bn": ([0.400, 0.355, 0.357, 0.332, 0.334, 0.315], None, 0.5522),
    "dmnc": ([0.570, 0.450, 0.450, 0.448, 0.448, 0.433], 0.3762, 0.6602),
    "lac": ([0.590, 0.600, 0.587, 0.570, 0.532, 0.510], 0.4490, 0.6901),
    "nc": ([0.550, 0.630, 0.607, 0.575, 0.558, 0.515], 0.4353, 0.6889),
    "mcc": ([0.720, 0.680, 0.613, 0.588, 0.554, 0.503], None, 0.6892),
    "pec": ([0.750, 0.690, 0.667, 0.618, 0.574, 0.547], 0.4070, 0.6341),
    "wdc": ([0.690, 0.665, 0.633, 0.615, 0.594, 0.567], 0.4636, 0.6886),
    "coewc": ([0.730, 0.720, 0.680, 0.637, 0.596, 0.570], 0.4490, 0.6512),
    "ion": ([0.780, 0.750, 0.720, 0.700, 0.652, 0.623], 0.5124, 0.7524),
}


@pytest.mark.parametrize("key", ON_DIP)
def test_precision_on_dip_holds_to_the_digits_shown(dip, key):
    precision, at_1167, auc = ON_DIP[key]
    outcome = judge(find_method(key).rank(dip.evidence), dip.key)
    assert outcome.precision_at(range(100, 700, 100)) == pytest.approx(precision, abs=5.01e-4)
    assert outcome.auc == pytest.approx(auc, abs=5.01e-5)
    if at_1167:
        assert outcome.precision[1166] == pytest.approx(at_1167, abs=5.01e-5)


def test_the_random_and_the_weak_score_on_dip(dip):
    epc = judge(find_method("epc").rank(dip.evidence), dip.key)
    assert epc.auc == pytest.approx(0.6709, abs=0.003)
    # Li et al. 2014 report ORFL below 0.4 throughout.
    orfl = judge(find_method("orfl").rank(dip.evidence), dip.key)
    assert orfl.precision_at(range(100, 700, 100)).max() < 0.4
