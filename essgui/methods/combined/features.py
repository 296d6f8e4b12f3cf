"""What is known of each protein before any seed is named, as columns of numbers."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import ndtri

from essgui.data.arrays import Floats
from essgui.data.evidence import Evidence, Expression, Groups
from essgui.data.network import Network
from essgui.methods.weights import coexpression

PATTERNS = 12


class Kind(StrEnum):
    """The kinds of evidence, as "why this protein" names them."""

    TOPOLOGY = "Network position"
    CLOSENESS = "Closeness to seeds"
    EXPANSION = "Expansion order"
    EXPRESSION = "Expression"
    ORTHOLOGY = "Orthology"
    LOCALISATION = "Localisation"
    COMPLEXES = "Complexes"
    SEED_COMPLEXES = "Seeds in its complexes"
    LENGTH = "Length"
    OTHER = "Other features"


@dataclass(frozen=True, eq=False)
class Feature:
    """Normal scores, and what is believed of their weight before any seed is seen.

    The weight is in log-odds for a standard deviation: `expected`, give or take `spread`.
    """

    kind: Kind
    values: Floats
    expected: float
    spread: float = 0.1


def features(evidence: Evidence) -> list[Feature]:
    """Every feature that the evidence allows. Each costs one pass over the interactions."""
    network, overlap = evidence.network, neighbour_overlap(evidence.network)
    links, degree = network.adjacency(), network.degree
    found: list[Feature] = []

    def add(kind: Kind, values: Floats, expected: float, spread: float = 0.1) -> None:
        found.append(Feature(kind, normal_scores(values), expected, spread))

    # Each partner shares one vote among its partners, so a big clique does not make hubs.
    add(Kind.TOPOLOGY, links @ (1 / np.maximum(degree, 1)), 0.2)
    in_triangles = network.common_neighbours > 0
    add(Kind.TOPOLOGY, network.sum_over_edges(overlap**2 * in_triangles), 0.1)
    if evidence.expression is not None:
        correlation = coexpression(evidence)
        profile = profiles(evidence.expression)
        add(Kind.EXPRESSION, network.sum_over_edges(overlap**2 * correlation), 0.2)
        add(Kind.EXPRESSION, network.sum_over_edges(correlation) / (degree + 2), 0.1)
        add(Kind.EXPRESSION, profile.level, 0.1, 0.15)
        add(Kind.EXPRESSION, profile.variation, -0.05)
    if evidence.orthology is not None:
        add(Kind.ORTHOLOGY, evidence.orthology, 0.6)
    if evidence.localisation is not None:
        places = unit_rows(membership(evidence.localisation, network.size))
        add(Kind.LOCALISATION, ((links @ places) * places).sum(axis=1) / (degree + 1), 0.1)
    if evidence.complexes is not None:
        complexes = membership(evidence.complexes, network.size)
        add(Kind.COMPLEXES, complexes.sum(axis=1), 0.25)
        add(Kind.COMPLEXES, ((links @ complexes) * complexes).sum(axis=1), 0.2)
    if evidence.length is not None:
        add(Kind.LENGTH, evidence.length, 0)
    for name in sorted(evidence.features):
        add(Kind.OTHER, evidence.features[name], 0, 0.3)
    return found


def neighbour_overlap(network: Network) -> Floats:
    """(common neighbours + 1) / sqrt((degree u + 1) * (degree v + 1)) for each interaction.

    Unlike ECC it is low between a hub and a protein that has no other partner.
    """
    u, v = network.edge_ends
    size = network.degree + 1.0
    return (network.common_neighbours + 1) / np.sqrt(size[u] * size[v])


def normal_scores(values: Floats) -> Floats:
    """Ranks put on a normal curve with variance 1, so units and outliers do not matter.

    Ties share a score, and a missing value counts as average.
    """
    scores, present = np.zeros(len(values)), np.isfinite(values)
    # Single precision joins sums that differ only by the order of their terms.
    mantissa, exponent = np.frexp(values[present])
    rounded = np.ldexp(mantissa.astype(np.float32).astype(float), exponent)
    _, level, count = np.unique(rounded, return_inverse=True, return_counts=True)
    if len(count) > 1:
        normal = ndtri((np.cumsum(count) - count / 2) / len(level))[level]
        scores[present] = (normal - normal.mean()) / normal.std()
    return scores


def membership(groups: Groups, size: int) -> csr_array:
    """A row for each protein and a column for each set."""
    ones = np.ones(len(groups.protein))
    return csr_array((ones, (groups.protein, groups.group)), shape=(size, len(groups.names)))


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows scaled to length 1, so that a much-annotated protein does not swing further."""
    length = np.sqrt(matrix.power(2).sum(axis=1))
    return diags_array(1 / np.where(length > 0, length, 1)) @ matrix


@dataclass(frozen=True, eq=False)
class Profiles:
    """How high each protein is expressed, how much that varies, and in what pattern.

    `patterns` holds the profiles' leading principal components, the first with variance 1.
    """

    level: Floats
    variation: Floats
    patterns: Floats


# Changed copies of a network share their expression, so this outlives `Evidence.remember`.
_PROFILES: WeakKeyDictionary[Expression, Profiles] = WeakKeyDictionary()


def profiles(expression: Expression) -> Profiles:
    if expression not in _PROFILES:
        scores = np.column_stack([normal_scores(sample) for sample in expression.values.T])
        present = np.isfinite(expression.values)
        level, variation, _ = _standardise(np.where(present, scores, np.nan))
        shape = _standardise(expression.values)[2]
        shape -= shape.mean(axis=0)
        patterns = shape @ np.linalg.eigh(shape.T @ shape)[1][:, ::-1][:, :PATTERNS]
        _PROFILES[expression] = Profiles(level, variation, patterns / (patterns[:, 0].std() or 1))
    return _PROFILES[expression]


def _standardise(rows: Floats) -> tuple[Floats, Floats, Floats]:
    """Each row's mean and deviation (NaN if it is empty), and its z-scores (0 in a gap)."""
    present = np.isfinite(rows)
    count = np.where(present.any(axis=1), present.sum(axis=1), np.nan)
    mean = rows.sum(axis=1, where=present) / count
    centred = np.where(present, rows - mean[:, None], 0)
    deviation = np.sqrt((centred**2).sum(axis=1) / count)
    varies = deviation > 1e-12 * np.abs(mean)
    return mean, deviation, centred / np.where(varies, deviation, np.inf)[:, None]
