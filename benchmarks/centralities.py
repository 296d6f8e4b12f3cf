"""The exact centralities beside igraph, rustworkx, networkit and dense numpy.

python benchmarks/centralities.py             ratios to the peers, on yeast and human
python benchmarks/centralities.py --large     every score on two large simulated networks
python benchmarks/centralities.py --sampled   how well the sampled scores follow the exact ones
"""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from threading import Event
from typing import Any

import numpy as np
from harness import duration, peak_megabytes, print_table, seconds

import essgui
from essgui.data.arrays import Floats
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.network import Network
from essgui.data.parallel import thread_count
from essgui.data.progress import Progress
from essgui.methods.centrality.parts import component_sizes, components
from essgui.methods.method import Method
from essgui.methods.registry import METHODS

Peers = dict[str, Callable[[], Any]]


def ours(method: Method, evidence: Evidence, progress: Progress | None = None) -> Floats:
    """Computed afresh: a throw-away copy has nothing in memory and stays out of the disk cache."""
    fresh = replace(evidence, network=replace(evidence.network), throwaway=True)
    return method.rank(fresh, np.arange(100), progress or Progress()).scores


def peers_of(network: Network, dense: bool) -> dict[str, Peers]:
    """Building each library's graph is left out of its time."""
    import igraph
    import networkit
    import rustworkx

    n, edges = network.size, list(zip(*(ends.tolist() for ends in network.edge_ends), strict=True))
    i_graph, r_graph, k_graph = igraph.Graph(n, edges), rustworkx.PyGraph(), networkit.Graph(n)
    r_graph.add_nodes_from(range(n))
    r_graph.add_edges_from_no_data(edges)
    for edge in edges:
        k_graph.addEdge(*edge)
    networkit.setNumberOfThreads(thread_count())

    def rustworkx_betweenness() -> list[float]:
        return list(rustworkx.betweenness_centrality(r_graph, normalized=False).values())

    def networkit_closeness() -> Floats:
        variant = networkit.centrality.ClosenessVariant.GENERALIZED
        found = np.array(networkit.centrality.Closeness(k_graph, True, variant).run().scores())
        # Its convention for unreachable proteins differs, but gives the same distance sums.
        reached = component_sizes(network) - 1
        return (n - 1) / (reached**2 / (n - 1) / found + n * (n - 1 - reached))

    def dense_subgraph() -> Floats:
        values, vectors = np.linalg.eigh(network.adjacency().toarray())
        return vectors**2 @ np.exp(values)

    def dense_information() -> Floats:
        largest, scores = next(components(network)).proteins, np.zeros(n)
        a = network.adjacency()[largest][:, largest].toarray()
        c = np.linalg.inv(np.diag(a.sum(axis=1)) - a + 1)
        scores[largest] = 1 / (c.diagonal() + (c.trace() - 2 * c.sum(axis=1)) / len(a))
        return scores

    return {
        "bc": {"igraph": i_graph.betweenness, "rustworkx": rustworkx_betweenness},
        "cc": {"networkit": networkit_closeness},
        "ic": {"dense numpy": dense_information} if dense else {},
        "sc": {"dense numpy": dense_subgraph} if dense else {},
    }


def against_peers(name: str, dense: bool, beaten: set[str]) -> Iterator[tuple[str, ...]]:
    """A peer that another outran on a smaller network joins `beaten`, and is not timed again."""
    evidence = essgui.load(name).evidence
    for key, peers in peers_of(evidence.network, dense).items():
        method = METHODS[key]
        ours(method, essgui.simulate(400).evidence)
        tracemalloc.start()
        scores = ours(method, evidence)
        memory = f"{tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB"
        tracemalloc.stop()
        own = seconds(lambda method=method: ours(method, evidence), 3 if dense else 1, False)
        if not peers:
            matrix = f"one dense matrix is {8 * evidence.network.size**2 / 2**20:,.0f} MB"
            yield name, method.name, duration(own), memory, matrix, "", "", ""
        times = {}
        for peer in sorted(peers.keys() - beaten):
            start = time.perf_counter()
            theirs = np.array(peers[peer]())
            taken = times[peer] = time.perf_counter() - start
            difference = np.max(np.abs(scores - theirs) / np.maximum(scores, 1e-9))
            figures = duration(taken), f"{taken / own:.1f}x", f"{difference:.0e}"
            yield name, method.name, duration(own), memory, peer, *figures
        beaten.update(sorted(times, key=times.__getitem__)[1:])


class Watch(Event):
    """A stop signal that notes the longest time for which nobody looked at it."""

    def __init__(self) -> None:
        super().__init__()
        self.last, self.longest = time.perf_counter(), 0.0

    def is_set(self) -> bool:
        now = time.perf_counter()
        self.last, self.longest = now, max(self.longest, now - self.last)
        return False


def at_scale(proteins: int, interactions: int) -> Iterator[tuple[str, ...]]:
    evidence = essgui.simulate(proteins, interactions).evidence
    for entry in METHODS.values():
        if entry.kind == "expansion" or entry.key == "combined":
            continue
        method, watch = entry.affordable(evidence), Watch()
        ours(method, essgui.simulate(400).evidence)
        start = watch.last = time.perf_counter()
        try:
            ours(method, evidence, Progress(stop=watch))
            ending = ""
        except EssguiError:
            ending = ", gave up"
        watch.is_set()
        exact = "" if method is entry else duration(entry.wait(replace(evidence, throwaway=True)))
        times = duration(watch.last - start) + ending, duration(watch.longest), exact
        yield f"{proteins:,} / {interactions:,}", method.name, *times, f"{peak_megabytes():.0f} MB"


def sampled_against_exact() -> Iterator[tuple[str, ...]]:
    from scipy.stats import spearmanr

    evidence = essgui.simulate(20_000, 100_000).evidence
    for method in METHODS.values():
        if method.sampled:
            exact, sampled = ours(method, evidence), ours(method.sampled, evidence)
            shared = np.intersect1d(np.argsort(-exact)[:100], np.argsort(-sampled)[:100])
            yield method.name, f"{spearmanr(exact, sampled).statistic:.3f}", str(len(shared))


if __name__ == "__main__":
    if "--sampled" in sys.argv:
        print_table(["Score", "Spearman", "Of the top 100, shared"], sampled_against_exact())
    elif "--large" in sys.argv:
        print_table(
            [
                "Network",
                "Score",
                "Time",
                "Longest wait to cancel",
                "Exact, estimated",
                "Peak so far",
            ],
            (row for size in [(20_000, 1_000_000), (50_000, 250_000)] for row in at_scale(*size)),
        )
    else:
        beaten: set[str] = set()
        print_table(
            [
                "Network",
                "Score",
                "essgui",
                "Its arrays",
                "Peer",
                "Time",
                "Ratio",
                "Largest difference",
            ],
            (
                row
                for data in [("yeast-dip", True), ("human-menche", False)]
                for row in against_peers(*data, beaten)
            ),
        )
