"""Ranking every protein from the seeds alone: positive-unlabelled learning."""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.evidence import Evidence
from essgui.data.progress import SILENT, Progress
from essgui.methods.combined.features import Kind
from essgui.methods.combined.model import fit, terms
from essgui.methods.expansion import expand
from essgui.methods.weights import ceppk_weights, cppk_weights

# The share of a network's proteins that is assumed to be essential.
PREVALENCE = 0.2
# However long the list of seeds, some essential proteins are taken to be missing from it.
MOST_KNOWN = 0.9
# The expansion's first pick gains this much log-odds, and the pick at the half-way rank half.
EXPANSION_BONUS = 1.0
EXPANSION_HALF_WAY = 100


def combined_scores(evidence: Evidence, seeds: Indices, progress: Progress = SILENT) -> Floats:
    """Log-odds of being essential, above those of the average protein."""
    return np.sum(list(contributions(evidence, seeds, progress).values()), axis=0)


def contributions(
    evidence: Evidence, seeds: Indices, progress: Progress = SILENT
) -> dict[str, Floats]:
    """What each kind of evidence adds to every protein's score. The parts sum to the score.

    Each part is 0 for the average protein. Kinds that the dataset lacks are left out.
    """
    size, model = evidence.network.size, terms(evidence, progress)
    is_seed = np.zeros(size, bool)
    is_seed[seeds] = True
    known_share = min(is_seed.mean() / PREVALENCE, MOST_KNOWN)
    _, fitted = fit(model, is_seed, np.ones(size, bool), PREVALENCE, known_share, progress)
    parts = {Kind.EXPANSION: _expansion_bonus(evidence, seeds)}
    for term, part in zip(model, fitted, strict=True):
        parts[term.kind] = parts.get(term.kind, 0) + part
    return {kind.value: parts[kind] - parts[kind].mean() for kind in Kind if kind in parts}


def _expansion_bonus(evidence: Evidence, seeds: Indices) -> Floats:
    """CEPPK's order, or CPPK's without expression.

    Its weight is fixed: the seeds have no place in that order, so they cannot teach it.
    """
    weights = cppk_weights(evidence) if evidence.expression is None else ceppk_weights(evidence)
    rank = expand(evidence.network, weights, seeds).rank
    return np.where(rank > 0, EXPANSION_BONUS / (1 + rank / EXPANSION_HALF_WAY), 0)
