"""Each score as its definition reads, on a networkx graph: the oracles for the compiled code."""

from fractions import Fraction
from math import comb, factorial

import networkx as nx
import numpy as np
from scipy.linalg import expm


def matrix(graph):
    return nx.to_numpy_array(graph, sorted(graph))


def by_name(graph, values):
    return dict(zip(sorted(graph), values, strict=True))


def shared(graph, u, v):
    return len(set(graph[u]) & set(graph[v]))


def ecc0(graph, u, v):
    possible = min(len(graph[u]), len(graph[v])) - 1
    return shared(graph, u, v) / possible if possible else 0


def cc(graph):
    n = len(graph)
    return {
        u: (n - 1) / sum(found.get(v, n) for v in graph)
        for u, found in nx.all_pairs_shortest_path_length(graph)
    }


def ec(graph):
    values, vectors = np.linalg.eigh(matrix(graph))
    leading = vectors[:, values > values[-1] - 1e-9]
    vector = leading @ leading.sum(axis=0)
    return by_name(graph, vector / np.linalg.norm(vector))


def ic(graph):
    largest = graph.subgraph(min(nx.connected_components(graph), key=lambda c: (-len(c), min(c))))
    a = matrix(largest)
    c = np.linalg.inv(np.diag(a.sum(1)) - a + 1)
    values = 1 / (c.diagonal() + (c.trace() - 2 * c.sum(1)) / len(a))
    return dict.fromkeys(graph, 0) | by_name(largest, values)


def bn(graph):
    counts = dict.fromkeys(graph, 0)
    for root in graph:
        edges = list(nx.bfs_edges(graph, root, sort_neighbors=sorted))
        below = dict.fromkeys(graph, 1)
        for parent, child in reversed(edges):
            below[parent] += below[child]
            counts[child] += below[child] > (len(edges) + 1) / 4
    return counts


def largest_group(graph, u):
    around = graph.subgraph(graph[u])
    groups = [around.subgraph(group) for group in nx.connected_components(around)]
    return max([(len(group), group.size()) for group in groups], default=(0, 0))


def dmnc(graph):
    groups = {u: largest_group(graph, u) for u in graph}
    return {u: edges / size**1.7 if size else 0 for u, (size, edges) in groups.items()}


def mcc(graph):
    totals = dict.fromkeys(graph, 0)
    for clique in nx.find_cliques(graph):
        for u in clique:
            totals[u] += factorial(len(clique) - 1)
    return totals


TOPOLOGICAL = {
    "dc": lambda graph: dict(graph.degree),
    "bc": lambda graph: nx.betweenness_centrality(graph, normalized=False),
    "cc": cc,
    "sc": lambda graph: by_name(graph, expm(matrix(graph)).diagonal()),
    "ec": ec,
    "ic": ic,
    "bn": bn,
    "mnc": lambda graph: {u: largest_group(graph, u)[0] for u in graph},
    "dmnc": dmnc,
    "lac": lambda g: {u: sum(shared(g, u, v) for v in g[u]) / max(len(g[u]), 1) for u in g},
    "nc": lambda graph: {u: sum(ecc0(graph, u, v) for v in graph[u]) for u in graph},
    "mcc": mcc,
}


def diamond(graph, seeds):
    """With exact fractions."""
    members, n = list(seeds), len(graph)

    def tail(u):
        degree, links, s = len(graph[u]), len(set(graph[u]) & set(members)), len(members)
        ways = sum(comb(s, k) * comb(n - s, degree - k) for k in range(links, degree + 1))
        return Fraction(ways, comb(n, degree)), u

    while candidates := nx.node_boundary(graph, members):
        members.append(min(candidates, key=tail))
    return members[len(seeds) :]
