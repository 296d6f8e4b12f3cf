"""Ranking every protein from the seeds alone."""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.evidence import Evidence
from essgui.data.progress import SILENT, Progress
from essgui.methods.weights import cppk_weights


def contributions(
    evidence: Evidence, seeds: Indices, progress: Progress = SILENT
) -> dict[str, Floats]:
    """What each kind of evidence adds to every protein's score. The parts sum to the score."""
    weights = evidence.network.adjacency(cppk_weights(evidence))
    is_seed = np.isin(np.arange(evidence.network.size), seeds)
    parts = {"Network position": weights.sum(axis=1), "Closeness to seeds": weights @ is_seed}
    return {kind: np.log1p(part) - np.log1p(part).mean() for kind, part in parts.items()}


def combined_scores(evidence: Evidence, seeds: Indices, progress: Progress = SILENT) -> Floats:
    return np.sum(list(contributions(evidence, seeds, progress).values()), axis=0)
