"""The network's clusters, what to call them, and whether a list of picks crowds into one."""

import math
import re
from collections import Counter, defaultdict

import numpy as np

from essgui.data.arrays import Indices, Texts
from essgui.data.dataset import Dataset
from essgui.data.evidence import Evidence
from essgui.data.progress import SILENT, Progress
from essgui.evaluation.enrichment import (
    NUMBERED_COMPLEX,
    SIGNIFICANT,
    available_sources,
    pooled_terms,
)
from essgui.evaluation.louvain import complex_sized
from essgui.methods.diamond import log_tail

# Among fewer picks than this, a majority in one cluster says nothing.
MIN_CROWD = 5
_MIN_NAMED = 3
_MANY = 5
_CLOSE = 0.6
_SHORT = 36
_NAME_STEM = re.compile(r"[A-Za-z]{3}")


def find_clusters(evidence: Evidence, progress: Progress = SILENT) -> Indices:
    """Each protein's cluster, numbered from 0 by falling size. Tables number them from 1."""
    return evidence.remember(
        "clusters", lambda: complex_sized(evidence.network, progress), progress
    )


def cluster_terms(dataset: Dataset, progress: Progress = SILENT) -> Texts:
    """A label for each cluster, never empty.

    It is the most enriched gene set, complex, compartment or description phrase, if one is
    significant after Bonferroni's correction and covers five members or a quarter of them.
    Otherwise it is the stem of most members' names ("nuo… genes"), or else the best connected
    member ("around ACT1").
    """
    return dataset.evidence.remember(
        ("cluster terms", dataset.names, dataset.gene_sets),
        lambda: _label_clusters(dataset, progress),
        progress,
    )


def crowding(dataset: Dataset, picks: Indices, progress: Progress = SILENT) -> str:
    """What to tell the user when over half of the picks share a cluster; otherwise nothing."""
    if len(picks) < MIN_CROWD:
        return ""
    counts = np.bincount(find_clusters(dataset.evidence, progress)[picks])
    fullest = int(counts.argmax())
    if 2 * counts[fullest] <= len(picks):
        return ""
    share = "All" if counts[fullest] == len(picks) else f"{counts[fullest]:,} of the"
    return (
        f"{share} {len(picks):,} picks are in one cluster "
        f"({cluster_terms(dataset, progress)[fullest]}). Testing them would teach much the same "
        "thing each time: a shortlist can limit how many come from one cluster."
    )


def _label_clusters(dataset: Dataset, progress: Progress) -> Texts:
    cluster = find_clusters(dataset.evidence, progress.part(0, 0.5))
    sizes = np.bincount(cluster)
    best = _best_terms(dataset, cluster, progress.part(0.5, 1))
    by_degree = np.lexsort((-dataset.network.degree, cluster))
    names = dataset.names.name[by_degree]
    named = names != dataset.network.proteins[by_degree]
    labels = np.empty(len(sizes), object)
    for number, end in enumerate(np.cumsum(sizes)):
        members = slice(end - sizes[number], end)
        labels[number] = best.get(number) or _from_names(
            names[members], named[members] & (not dataset.simulated)
        )
    return labels


def _best_terms(dataset: Dataset, cluster: Indices, progress: Progress) -> dict[int, str]:
    if not (sources := available_sources(dataset)):
        return {}
    terms, _ = pooled_terms(dataset, sources, progress)
    if not terms.names:
        return {}
    # "Complex 12" would tell the reader no more than the cluster's own number does.
    telling = np.array([not NUMBERED_COMPLEX.fullmatch(name) for name in terms.names])
    sizes = np.bincount(cluster)
    pairs, overlap = np.unique(
        terms.group * len(sizes) + cluster[terms.protein], return_counts=True
    )
    term, number = np.divmod(pairs, len(sizes))
    typical = (overlap >= _MANY) | (4 * overlap >= sizes[number])
    kept = (overlap > 1) & typical & telling[term]
    term, number, overlap = term[kept], number[kept], overlap[kept]
    log_p = log_tail(overlap, np.bincount(terms.group)[term], sizes[number], len(cluster))
    significant = np.flatnonzero(log_p <= math.log(SIGNIFICANT / len(terms.names)))
    ranked: dict[int, list[tuple[str, float]]] = defaultdict(list)
    for pair in significant[np.argsort(log_p[significant], kind="stable")]:
        ranked[int(number[pair])].append((terms.names[term[pair]], -log_p[pair]))
    return {number: _clearest(rivals) for number, rivals in ranked.items()}


def _clearest(terms: list[tuple[str, float]]) -> str:
    """The strongest term that is short enough for a label, among those close to the strongest.

    A lone word ("cell") yields to a phrase of it ("cell division").
    """
    close = [term for term, strength in terms if strength >= _CLOSE * terms[0][1]]
    close = [term for term in close if len(term) <= _SHORT] or close
    best = close[0]
    return next((term for term in close if best in term.split() and term != best), best)


def _from_names(names: Texts, named: np.ndarray) -> str:
    """`names` are a cluster's, best connected first; `named` marks those that are gene names."""
    if len(names) == 1:
        return f"{names[0]} alone"
    stems = Counter(start[0] for name in names[named] if (start := _NAME_STEM.match(name)))
    for stem, count in stems.most_common(1):
        if count >= _MIN_NAMED and 2 * count > len(names):
            return f"{stem}… genes"
    return f"around {names[0]}"
