"""One Bayesian logistic regression over all the evidence.

A protein's log-odds of being essential is a sum of terms. Some weigh its features. Others give
each neighbourhood, complex and compartment an effect of its own, which rises with the seeds in
it and falls when it holds fewer than its features promise. Every weight has a normal prior, so
ten seeds move the model a little and a thousand labels move it a lot.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, diags_array
from scipy.special import expit, log_expit, logit

from essgui.data.arrays import Floats, Mask
from essgui.data.evidence import Evidence
from essgui.data.parallel import ONE_BLAS_THREAD
from essgui.data.progress import Progress
from essgui.methods.combined.features import (
    Kind,
    features,
    membership,
    neighbour_overlap,
    profiles,
    unit_rows,
)
from essgui.methods.weights import coexpression

# A feature is mostly the protein's own, and for this share the mean of its neighbourhood.
SMOOTHING = 0.35
# Prior standard deviations, in log-odds.
NEIGHBOURHOOD_SPREAD = 1.2
COMPLEX_SPREAD = 0.85
COMPARTMENT_SPREAD = 0.6
PATTERN_SPREAD = 0.2
_TYPICAL_ITERATIONS = 30


@dataclass(frozen=True, eq=False)
class Term:
    """Adds `columns @ weights` to the log-odds; a weight's prior is N(expected, spread²)."""

    kind: Kind
    columns: Floats | csr_array
    spread: Floats | float
    expected: Floats | float = 0.0


def terms(evidence: Evidence, progress: Progress) -> list[Term]:
    """The model's terms. They do not depend on the seeds, so they are built once."""
    return evidence.remember("combined terms", lambda: _terms(evidence, progress), progress)


def _terms(evidence: Evidence, progress: Progress) -> list[Term]:
    size, near = evidence.network.size, neighbourhoods(evidence)
    progress.check()
    found = features(evidence)
    progress.check()

    def smooth(columns: Floats) -> Floats:
        around = (near @ columns) / near.sum(axis=1)[:, None]
        return (1 - SMOOTHING) * columns + SMOOTHING * around

    built = [Term(Kind.CLOSENESS, near, NEIGHBOURHOOD_SPREAD)]
    for kind in dict.fromkeys(feature.kind for feature in found):
        own = [feature for feature in found if feature.kind == kind]
        columns = smooth(np.column_stack([feature.values for feature in own]))
        spread, expected = np.array([(feature.spread, feature.expected) for feature in own]).T
        built.append(Term(kind, columns, spread, expected))
    if evidence.expression is not None:
        patterns = smooth(profiles(evidence.expression).patterns)
        built.append(Term(Kind.EXPRESSION, patterns, PATTERN_SPREAD))
    for kind, groups, deviation in (
        (Kind.LOCALISATION, evidence.localisation, COMPARTMENT_SPREAD),
        (Kind.SEED_COMPLEXES, evidence.complexes, COMPLEX_SPREAD),
    ):
        if groups is not None:
            built.append(Term(kind, unit_rows(membership(groups, size)), deviation))
    return built


def neighbourhoods(evidence: Evidence) -> csr_array:
    """How much each protein belongs to the neighbourhood of each partner, and to its own.

    A partner counts by shared neighbours and co-expression, and the protein itself as much as
    its closest partner. Rows have length 1.
    """
    network = evidence.network
    ties = network.adjacency(neighbour_overlap(network) * np.exp(coexpression(evidence)))
    closest = ties.max(axis=1).toarray()
    return unit_rows(ties + diags_array(np.where(closest > 0, closest, 1)))


@ONE_BLAS_THREAD
def fit(
    model: Sequence[Term],
    positive: Mask,
    seen: Mask,
    prevalence: float,
    known_share: float,
    progress: Progress,
) -> tuple[float, list[Floats]]:
    """The intercept and each term's part of every protein's log-odds, at the posterior mode.

    Only the `seen` proteins are evidence. An essential one among them is marked `positive` with
    probability `known_share`, so unless that is 1, an unmarked protein is only weak evidence
    against. `prevalence` centres the prior of the intercept.
    """
    bounds = np.cumsum([1, *(term.columns.shape[1] for term in model)])
    blocks = list(zip(model, map(slice, bounds, bounds[1:]), strict=True))
    transposed = [term.columns.T for term in model]
    marked, unmarked = positive & seen, ~positive & seen
    log_missed = np.log1p(-known_share) if known_share < 1 else -np.inf
    evaluations = 0

    # The unknowns are the weights in prior standard deviations, after the intercept.
    def parts(unknowns: Floats) -> list[Floats]:
        return [t.columns @ (t.expected + t.spread * unknowns[block]) for t, block in blocks]

    def cost(unknowns: Floats) -> tuple[float, Floats]:
        nonlocal evaluations
        evaluations += 1
        progress.update(evaluations / (evaluations + _TYPICAL_ITERATIONS))
        odds = logit(prevalence) + unknowns[0] + np.sum(parts(unknowns), axis=0)
        # With q = expit(odds): 1 - known_share * q = (1 - q) / (1 - q_unmarked).
        odds_unmarked = odds[unmarked] + log_missed
        likelihood = log_expit(odds[marked]).sum() + log_expit(-odds[unmarked]).sum()
        likelihood -= log_expit(-odds_unmarked).sum()
        error = np.where(seen, expit(odds) - marked, 0)
        error[unmarked] -= expit(odds_unmarked)
        slopes = [t.spread * (rows @ error) for t, rows in zip(model, transposed, strict=True)]
        return unknowns @ unknowns / 2 - likelihood, unknowns + np.hstack([error.sum(), *slopes])

    options = {"ftol": 1e-7, "maxcor": 5}
    best = minimize(cost, np.zeros(bounds[-1]), jac=True, method="L-BFGS-B", options=options).x
    return logit(prevalence) + best[0], parts(best)
