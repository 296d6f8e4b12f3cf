"""Small graphs for tests, as networkx holds them and as essgui does."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from essgui.data.network import Network


def network_of(graph):
    return Network.from_pairs(graph.edges, alone=graph.nodes)


def network_from(text):
    """`A-B B-C D` is a path of three and a protein with no interaction."""
    words = [word.split("-") for word in text.split()]
    return Network.from_pairs([w for w in words if len(w) == 2], [w[0] for w in words])


def indices(network, names):
    return np.array([network.position[name] for name in names], np.int64)


@st.composite
def graphs(draw, largest=14):
    """Graphs with at least one edge, whose names sort differently as text and as numbers."""
    size = draw(st.integers(2, largest))
    graph = nx.gnp_random_graph(size, draw(st.floats(0.05, 0.9)), seed=draw(st.integers(0, 10**6)))
    graph.add_edge(0, 1)
    return nx.relabel_nodes(graph, lambda node: f"P{node}")
