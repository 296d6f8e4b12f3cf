"""The combined ranker and the estimates, beside networkx's seeded ranking (personalised PageRank).

PageRank uses the network alone, so it is a yardstick and not the same computation.
"""

from collections.abc import Iterator, Sequence

import networkx as nx
import numpy as np
from harness import duration, peak_megabytes, print_table, seconds

import essgui
from essgui.data.dataset import Dataset
from essgui.evaluation.recovery import recover
from essgui.evaluation.stability import stability
from essgui.methods.registry import METHODS, default_method


def datasets() -> Iterator[Dataset]:
    yield from map(essgui.load, ("ecoli-string", "yeast-dip", "human-menche"))
    yield essgui.simulate(20_000, 1_000_000)


def row(dataset: Dataset) -> Sequence[str]:
    evidence, network, combined = dataset.evidence, dataset.network, METHODS["combined"]
    seeds, expansion = (
        dataset.key.draw_seeds(100, np.random.default_rng(0)),
        default_method(evidence),
    )
    graph = nx.Graph(np.column_stack(network.edge_ends).tolist())
    peer = seconds(lambda: nx.pagerank(graph, 0.5, dict.fromkeys(seeds.tolist(), 1)), 1)
    first = seconds(lambda: combined.rank(evidence.with_network(network), seeds), 1)
    again = seconds(lambda: combined.rank(evidence, seeds), 3)
    estimates = (
        seconds(lambda: stability(evidence, expansion, seeds), 1),
        seconds(lambda: stability(evidence, combined, seeds), 1, warm_up=False),
        seconds(lambda: recover(evidence, seeds, [expansion, combined]), 1, warm_up=False),
    )
    return (
        f"{dataset.title}, {network.edge_count:,} interactions",
        *map(duration, (first, again, peer)),
        f"{peer / again:.1f}x",
        *map(duration, estimates),
        f"{peak_megabytes():,.0f} MB",
    )


if __name__ == "__main__":
    header = (
        *("Dataset", "Combined with its features", "Combined, new seeds", "networkx PageRank"),
        *("Ratio", "Stability, expansion", "Stability, Combined", "Recovery of both", "Peak"),
    )
    print_table(header, map(row, datasets()))
