"""The expansion as the paper words it, on networkx: the oracle for the compiled engine."""

import networkx as nx
import numpy as np


def plain_weights(graph, method, profiles=None):
    weights = {}
    for u, v in graph.edges:
        weight = 1.0
        if method != "cdpk":
            shared = len(nx.common_neighbors(graph, u, v))
            weight = (shared + 1) / min(graph.degree[u], graph.degree[v])
        if method == "ceppk":
            weight *= plain_correlation(profiles[u], profiles[v])
        weights[u, v] = weights[v, u] = weight
    return weights


def plain_correlation(x, y):
    both = ~np.isnan(x + y)
    x, y = x[both], y[both]
    if len(x) < 3 or x.min() == x.max() or y.min() == y.max():
        return 0.0
    return float(np.corrcoef(x, y)[0, 1])


def plain_expansion(graph, weights, seeds, rejected=(), skipped=(), added=()):
    """(protein, score) of each pick. Every score is summed afresh at every step."""
    members, picks, added = set(seeds), [], list(added)
    barred = {*rejected, *(protein for _, protein in added)}

    def score(protein):
        return sum(weights[protein, other] for other in graph[protein] if other in members)

    while True:
        candidates = nx.node_boundary(graph, members) - barred
        if added and (added[0][0] <= len(picks) or not candidates):
            best = added.pop(0)[1]
        elif candidates:
            best = min(candidates, key=lambda protein: (-round(score(protein), 9), protein))
        else:
            return picks
        if best not in skipped:
            picks.append((best, score(best)))
        members.add(best)
