import networkx as nx
import numpy as np
from hypothesis import given

from essgui.data.network import Network
from tests.graphs import graphs, network_from, network_of


def test_loops_and_repeats_are_dropped_and_proteins_sort_by_code_point():
    network = network_from("b-B B-b a-a 10-9 b-10")
    assert list(network.proteins) == ["10", "9", "B", "a", "b"]
    assert list(network.degree) == [2, 1, 1, 0, 2]


@given(graphs())
def test_rows_and_common_neighbours_agree_with_networkx(graph):
    network = network_of(graph)
    names = network.proteins
    for protein, name in enumerate(names):
        assert list(names[network.neighbours(protein)]) == sorted(graph[name])
    for u, v, shared in zip(*network.edge_ends, network.common_neighbours, strict=True):
        assert shared == len(nx.common_neighbors(graph, names[u], names[v]))
    assert (network.adjacency() != nx.to_scipy_sparse_array(graph, list(names))).nnz == 0


@given(graphs())
def test_the_order_and_direction_of_pairs_change_nothing(graph):
    backwards = Network.from_pairs([(b, a) for a, b in reversed(list(graph.edges))], graph.nodes)
    assert np.array_equal(backwards.edge_ends, network_of(graph).edge_ends)
