"""The CPPK paper's studies, beside the script that one would otherwise write for them.

Run with `python benchmarks/studies.py`. The plain version uses networkx, a heap and scikit-learn,
and must give the same numbers.
"""

import heapq
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace

import networkx as nx
import numpy as np
from harness import duration, peak_megabytes, print_table, seconds
from sklearn.metrics import average_precision_score, roc_auc_score

import essgui
from essgui.data.dataset import Dataset
from essgui.data.metrics import judge
from essgui.evaluation.bootstrap import RESAMPLES, Bootstrap
from essgui.methods.registry import METHODS

TOPS = (100, 200, 300, 400, 500, 600)
STUDIED = ("cppk", "ceppk", "cdpk")


def plain_weights(graph: nx.Graph, profiles: np.ndarray) -> None:
    centred = np.nan_to_num(profiles - profiles.mean(axis=1, keepdims=True))
    unit = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-12)
    neighbours = {u: set(graph[u]) for u in graph}
    for u, v, weights in graph.edges(data=True):
        a, b = neighbours[u], neighbours[v]
        ecc = (len(a & b) + 1) / min(len(a), len(b))
        weights.update(cppk=ecc, ceppk=ecc * float(unit[u] @ unit[v]), cdpk=1.0)


def plain_expansion(graph: nx.Graph, weight: str, seeds: list[int]) -> list[int]:
    inside, score, heap, picks = set(seeds), {}, [], []

    def support(member: int) -> None:
        for other, weights in graph.adj[member].items():
            if other not in inside:
                score[other] = score.get(other, 0.0) + weights[weight]
                heapq.heappush(heap, (-round(score[other], 9), other))

    for seed in seeds:
        support(seed)
    while heap:
        negated, best = heapq.heappop(heap)
        if best not in inside and -negated == round(score[best], 9):
            inside.add(best)
            picks.append(best)
            support(best)
    return picks


def plain_repeats(dataset: Dataset, graph: nx.Graph, draws: list[list[int]]) -> np.ndarray:
    """For each method, the mean precision at TOPS, AUC and AUPR."""
    essential, results = dataset.key.essential, []
    plain_weights(graph, dataset.evidence.expression.values)
    for weight in STUDIED:
        for seeds in draws:
            picks, scores = plain_expansion(graph, weight, seeds), np.zeros(len(essential))
            scores[picks] = np.arange(len(picks), 0, -1)
            judged = np.delete(essential, seeds), np.delete(scores, seeds)
            precision = [essential[picks[:top]].mean() for top in TOPS]
            results.append([*precision, roc_auc_score(*judged), average_precision_score(*judged)])
    return np.reshape(results, (len(STUDIED), len(draws), -1)).mean(axis=1)


def repeats_row(dataset: Dataset) -> list[str]:
    names = [essgui.random_seeds(dataset, 100, state) for state in range(20)]
    draws = [[dataset.network.position[name] for name in draw] for draw in names]
    graph = nx.Graph(zip(*(ends.tolist() for ends in dataset.network.edge_ends), strict=True))
    results = {}

    def ours() -> None:
        # New evidence each time, so that the edge weights are part of the work.
        network = dataset.network.with_edges(*dataset.network.edge_ends)
        fresh = replace(dataset, evidence=dataset.evidence.with_network(network))
        table = essgui.study(fresh, "repeats", STUDIED, seed_draws=names, tops=TOPS)
        areas = table[["auc", "aupr"]].to_numpy()[:: len(TOPS)]
        results["ours"] = np.c_[table["precision"].to_numpy().reshape(-1, len(TOPS)), areas]

    def plain() -> None:
        results["plain"] = plain_repeats(dataset, graph, draws)

    times = seconds(ours, 3), seconds(plain, 1, warm_up=False)
    np.testing.assert_allclose(results["ours"], results["plain"], atol=1e-4)
    return compared("Repeats study: 3 methods, 20 seed sets", "networkx, scikit-learn", *times)


def bootstrap_row(dataset: Dataset) -> list[str]:
    rankings = {METHODS[key]: METHODS[key].rank(dataset.evidence) for key in ("dc", "nc")}
    outcomes = {method: judge(ranking, dataset.key) for method, ranking in rankings.items()}
    essential, random = dataset.key.essential, np.random.default_rng(0)

    def plain() -> None:
        for _ in range(RESAMPLES):
            drawn = random.integers(len(essential), size=len(essential))
            for ranking in rankings.values():
                roc_auc_score(essential[drawn], ranking.scores[drawn])
                average_precision_score(essential[drawn], ranking.scores[drawn])

    ours = seconds(lambda: Bootstrap(outcomes).differences(METHODS["dc"], 100), 3)
    task = f"Bootstrap: 2 methods, {RESAMPLES:,} resamples"
    return compared(task, "scikit-learn", ours, seconds(plain, 1, warm_up=False))


def compared(task: str, peer: str, ours: float, theirs: float) -> list[str]:
    return [task, duration(ours), peer, duration(theirs), f"{theirs / ours:.0f}x"]


def whole_runs(dataset: Dataset) -> Iterator[list[str]]:
    for study in ("seed-count", "cross-validation", "robustness"):
        taken = seconds(lambda study=study: essgui.study(dataset, study), 1, warm_up=False)
        yield [f"`study {study}`, 3 methods", duration(taken)]
    seeds = essgui.random_seeds(dataset, 100)
    taken = seconds(lambda: essgui.compare(dataset, seeds), 1)
    yield ["`compare`, every method, seedless scores in memory", duration(taken)]
    # A new home has no stored dataset or score. The compiled code is inherited from this process.
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "essgui", "reproduce", "--out", f"{home}/paper"]
        environment = os.environ | {"ESSGUI_HOME": home}
        taken = seconds(
            lambda: subprocess.run(command, env=environment, check=True, capture_output=True),
            1,
            warm_up=False,
        )
    yield ["`essgui reproduce`, start to last file, nothing cached but code", duration(taken)]


def main() -> None:
    dip = essgui.load("yeast-dip")
    rows = (row(dip) for row in (repeats_row, bootstrap_row))
    print_table(("On yeast DIP", "essgui", "Peer", "Peer's time", "Ratio"), rows)
    print_table(("On yeast DIP", "essgui"), whole_runs(dip))
    print(f"Peak memory: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
