"""Which terms a group of proteins has more often than the network as a whole.

A term of K proteins, k of them in a group of n, in a network of N, has the hypergeometric
p = P(X >= k). The false discovery rate is Benjamini and Hochberg's (1995) over every term that
was tested, those with k = 0 included.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from essgui.data.arrays import Floats, Indices, Texts
from essgui.data.dataset import Dataset
from essgui.data.errors import EssguiError
from essgui.data.evidence import Groups
from essgui.data.progress import SILENT, Progress
from essgui.evaluation.phrases import shared_phrases
from essgui.methods.diamond import log_tail

if TYPE_CHECKING:
    import pandas as pd

SIGNIFICANT = 0.05
GENE_SETS, COMPLEXES, COMPARTMENTS, DESCRIPTIONS = SOURCES = (
    "gene-sets",
    "complexes",
    "compartments",
    "descriptions",
)
SOURCE_TITLES = dict(
    zip(SOURCES, ("gene set", "complex", "compartment", "description phrase"), strict=True)
)
SOURCE_NAMES = {source: source.replace("-", " ") for source in SOURCES}
# What the readers call a complex that its file gives no name.
NUMBERED_COMPLEX = re.compile(r"complex \d+", re.IGNORECASE)
NO_TERMS = (
    "Enrichment needs gene sets, complexes, compartments or protein descriptions, and this "
    "dataset has none. Add a file of gene sets (such as GMT or GAF) to it."
)


@dataclass(frozen=True, eq=False)
class Enrichment:
    """The terms that hold any of `proteins`, most significant first."""

    proteins: Indices
    background: int
    tested: int
    term: Texts
    source: Texts
    term_size: Indices
    members: tuple[Indices, ...]
    log_p: Floats
    log_fdr: Floats

    @property
    def overlap(self) -> Indices:
        return np.array([len(members) for members in self.members], np.int64)

    @property
    def significant(self) -> int:
        """How many of the leading terms have a false discovery rate of 5% or less."""
        return int((self.log_fdr <= math.log(SIGNIFICANT)).sum())

    @property
    def summary(self) -> str:
        return f"{self.significant:,} of {self.tested:,} terms enriched (FDR ≤ {SIGNIFICANT})."

    def labels(self, dataset: Dataset) -> Texts:
        """The terms for display. A complex with only a number gets its best connected member."""
        labels, degree = self.term.copy(), dataset.network.degree
        for row, members in enumerate(self.members):
            if NUMBERED_COMPLEX.fullmatch(labels[row]):
                labels[row] += f" with {dataset.names.name[members[degree[members].argmax()]]}"
        return labels

    def table(self, dataset: Dataset) -> pd.DataFrame:
        import pandas as pd

        expected = self.term_size * len(self.proteins) / self.background
        return pd.DataFrame(
            {
                "term": self.term,
                "source": [SOURCE_TITLES[source] for source in self.source],
                "overlap": self.overlap,
                "term_size": self.term_size,
                "expected": expected,
                "fold": self.overlap / expected,
                "p": np.exp(self.log_p),
                "fdr": np.exp(self.log_fdr),
                "members": [", ".join(dataset.names.name[m]) for m in self.members],
            }
        )


def available_sources(dataset: Dataset) -> tuple[str, ...]:
    described = any(dataset.names.description)
    curated = [source for source, sets in _curated(dataset).items() if sets and sets.names]
    return (*curated, DESCRIPTIONS) if described else tuple(curated)


def default_sources(dataset: Dataset) -> tuple[str, ...]:
    """Gene sets and complexes; failing those, whatever else the dataset has."""
    available = available_sources(dataset)
    return tuple(s for s in available if s in (GENE_SETS, COMPLEXES)) or available


def terms_of(dataset: Dataset, source: str, progress: Progress = SILENT) -> Groups:
    if source not in SOURCES:
        raise EssguiError(
            f"There are no terms called {source!r}. Choose from: {', '.join(SOURCES)}."
        )
    if source not in (available := available_sources(dataset)):
        instead = f"Choose from: {', '.join(available)}." if available else NO_TERMS
        raise EssguiError(f"This dataset has no {SOURCE_NAMES[source]}. {instead}")
    return _curated(dataset).get(source) or dataset.evidence.remember(
        (DESCRIPTIONS, dataset.names),
        lambda: shared_phrases(dataset.names.description, progress),
        progress,
    )


def _curated(dataset: Dataset) -> dict[str, Groups | None]:
    return {
        GENE_SETS: dataset.gene_sets,
        COMPLEXES: dataset.evidence.complexes,
        COMPARTMENTS: dataset.evidence.localisation,
    }


def pooled_terms(
    dataset: Dataset, sources: Sequence[str], progress: Progress = SILENT
) -> tuple[Groups, Texts]:
    """The terms of several sources as one collection, and each term's source."""
    if not sources:
        raise EssguiError(NO_TERMS)
    parts = {source: terms_of(dataset, source, progress) for source in sources}
    counts = [len(part.names) for part in parts.values()]
    offsets = np.cumsum([0, *counts[:-1]])
    pooled = Groups(
        tuple(name for part in parts.values() for name in part.names),
        np.concatenate([part.group + by for part, by in zip(parts.values(), offsets, strict=True)]),
        np.concatenate([part.protein for part in parts.values()]),
    )
    return pooled, np.repeat(np.array(list(parts), object), counts)


def enrich(
    dataset: Dataset, proteins: Indices, sources: Sequence[str] = (), progress: Progress = SILENT
) -> Enrichment:
    """Test every term of `sources` (gene sets and complexes by default) in a group of proteins."""
    terms, source = pooled_terms(dataset, sources or default_sources(dataset), progress)
    proteins, size = np.unique(proteins).astype(np.int64), dataset.network.size
    chosen = np.zeros(size, bool)
    chosen[proteins] = True
    inside = chosen[terms.protein]
    overlap = np.bincount(terms.group[inside], minlength=len(terms.names))
    term_size = np.bincount(terms.group, minlength=len(terms.names))
    log_p = log_tail(overlap, term_size, np.full(len(overlap), len(proteins)), size)

    order = np.argsort(log_p, kind="stable")
    scaled = log_p[order] + np.log(len(order) / np.arange(1, len(order) + 1))
    log_fdr = np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 0.0)
    found = overlap[order] > 0
    order, hits, ends = order[found], terms.protein[inside], np.cumsum(overlap)
    return Enrichment(
        proteins,
        size,
        len(terms.names),
        np.array(terms.names, object)[order],
        source[order],
        term_size[order],
        tuple(hits[ends[term] - overlap[term] : ends[term]] for term in order),
        log_p[order],
        log_fdr[found],
    )
