"""Clusters against igraph, enrichment against scipy, and what a shortlist's limit costs."""

from collections.abc import Iterator
from functools import partial

import igraph
import numpy as np
from harness import duration, print_table, seconds
from scipy import stats

import essgui
from essgui.data.arrays import Floats, Indices
from essgui.data.dataset import Dataset
from essgui.data.evidence import Groups
from essgui.evaluation.enrichment import default_sources, enrich, pooled_terms
from essgui.evaluation.louvain import RESOLUTION, complex_sized, partition, similarity
from essgui.evaluation.shortlist import PER_CLUSTER

TESTED = 300
DRAWS, SEEDS = 20, 40


def datasets() -> Iterator[tuple[str, Dataset]]:
    for name in ("ecoli-string", "yeast-dip", "human-menche"):
        yield name, essgui.load(name)
    for proteins, interactions in ((50_000, 250_000), (20_000, 1_000_000)):
        yield f"simulated {proteins:,} x {interactions:,}", essgui.simulate(proteins, interactions)


def quality(dataset: Dataset, cluster: Indices) -> float:
    """The constant Potts quality, which essgui and igraph's Leiden both maximise here."""
    u, v = dataset.network.edge_ends
    sizes = np.bincount(cluster)
    inside = similarity(dataset.network)[cluster[u] == cluster[v]].sum()
    return float(inside - RESOLUTION * (sizes * (sizes - 1) / 2).sum())


def cluster_row(name: str, dataset: Dataset) -> tuple[str, ...]:
    """igraph is handed its graph and weights; both sides start from counted common neighbours.

    The peers make one partition, so ours is timed that way too, and apart from that in full,
    with the large clusters divided again.
    """
    network = dataset.network
    graph = igraph.Graph(network.size, np.column_stack(network.edge_ends))
    weights = similarity(network).tolist()
    leiden = partial(graph.community_leiden, "CPM", weights, resolution=RESOLUTION)

    def one_pass() -> Indices:
        return partition(network, similarity(network), RESOLUTION)

    ours = seconds(one_pass, 3)
    full = seconds(partial(complex_sized, network), 3)
    peers = [
        seconds(peer, 3, False) for peer in (leiden, partial(graph.community_multilevel, weights))
    ]
    share = quality(dataset, one_pass()) / quality(dataset, np.array(leiden().membership))
    return name, *map(duration, (full, ours, *peers)), f"{min(peers) / ours:.1f}x", f"{share:.3f}"


def scipy_loop(sets: list[set[int]], chosen: set[int], size: int) -> Floats:
    p = [stats.hypergeom.sf(len(s & chosen) - 1, size, len(s), len(chosen)) for s in sets]
    return stats.false_discovery_control(p)


def scipy_arrays(terms: Groups, chosen: Indices, size: int) -> Floats:
    overlap = np.bincount(terms.group, np.isin(terms.protein, chosen))
    p = stats.hypergeom.sf(overlap - 1, size, np.bincount(terms.group), len(chosen))
    return stats.false_discovery_control(p)


def enrichment_row(name: str, dataset: Dataset) -> tuple[str, ...]:
    size, (terms, _) = dataset.network.size, pooled_terms(dataset, default_sources(dataset))
    chosen = np.random.default_rng(0).choice(size, TESTED, replace=False)
    sets = [set(terms.members(term).tolist()) for term in range(len(terms.names))]
    ours = seconds(partial(enrich, dataset, chosen))
    loop = seconds(partial(scipy_loop, sets, set(chosen.tolist()), size), 1, False)
    arrays = seconds(partial(scipy_arrays, terms, chosen, size), 3, False)
    times = map(duration, (ours, loop, arrays))
    return name, f"{len(sets):,}", *times, f"{min(loop, arrays) / ours:.0f}x"


def shortlist_row(name: str, dataset: Dataset) -> tuple[str, ...]:
    """Means over random draws of seeds, with the dataset's default method."""
    figures = []
    for draw in range(DRAWS):
        seeds = essgui.random_seeds(dataset, SEEDS, draw)
        lists = [essgui.shortlist(dataset, seeds, per_cluster=most) for most in (0, PER_CLUSTER)]
        figures.append(
            [(t["cluster"].nunique(), t["status"].eq("essential").mean()) for t in lists]
        )
    return name, *(
        f"{value:.{d}f}"
        for pair in np.mean(figures, 0)
        for value, d in zip(pair, (1, 2), strict=True)
    )


def main() -> None:
    loaded = list(datasets())
    print_table(
        (
            "Clusters",
            "essgui in full",
            "essgui",
            "igraph Leiden",
            "igraph Louvain",
            "Speed-up",
            "Quality / Leiden's",
        ),
        (cluster_row(*each) for each in loaded),
    )
    print_table(
        (f"Enrichment of {TESTED}", "Terms", "essgui", "scipy loop", "scipy arrays", "Speed-up"),
        (enrichment_row(*each) for each in loaded),
    )
    print_table(
        ("Shortlist of 30", "Clusters", "Precision", "Clusters, limited", "Precision, limited"),
        (shortlist_row(*each) for each in loaded if not each[1].simulated),
    )


if __name__ == "__main__":
    main()
