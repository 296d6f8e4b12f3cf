"""The combined learner with full labels: the same model, averaged with extra trees."""

from dataclasses import replace

import numpy as np
from scipy.sparse import diags_array, issparse
from scipy.special import expit, logit

from essgui.data.arrays import Floats, Indices, Mask
from essgui.data.defaults import RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.parallel import parallel_map
from essgui.data.progress import SILENT, Progress
from essgui.methods.combined.features import Kind, features, membership, neighbour_overlap
from essgui.methods.combined.model import Term, fit, terms
from essgui.methods.weights import coexpression

# Full labels can carry weights this many times further from the prior than seeds can.
LOOSENESS = 2.0
TREES = 150
_COMPARTMENTS = 40


def supervised_scores(
    evidence: Evidence,
    train: Indices,
    labels: Mask,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> Floats:
    """Every protein's probability of being essential. `labels[i]` is the label of `train[i]`.

    No other label is passed in, so none can leak through a protein's neighbours.
    """
    if len(labels) != len(train):
        raise ValueError("There must be one label for each training protein.")
    if np.all(labels) or not np.any(labels):
        raise EssguiError("Training needs both essential and non-essential proteins.")
    seen, positive = np.zeros((2, evidence.network.size), bool)
    seen[train], positive[train] = True, labels
    prevalence = float(positive[seen].mean())
    model = [
        term if term.kind == Kind.CLOSENESS else replace(term, spread=LOOSENESS * term.spread)
        for term in terms(evidence, progress)
    ]
    intercept, parts = fit(model, positive, seen, prevalence, 1, progress.part(0, 0.2))
    odds = intercept + np.sum(parts, axis=0)
    table = np.column_stack(
        [*_own_columns(evidence, model), *labels_around(evidence, positive, seen)]
    )
    votes = _forest(table, positive, seen, random_state, progress.part(0.2, 1))
    return expit((odds + logit(votes.clip(0.005, 0.995))) / 2)


def labels_around(evidence: Evidence, positive: Mask, seen: Mask) -> list[Floats]:
    """How many more of a protein's partners are essential than chance gives, and what share.

    Only training proteins count, and never the protein itself, so a training protein's columns
    are distributed like a held-out one's.
    """
    network, overlap = evidence.network, neighbour_overlap(evidence.network)
    ties = [np.ones(network.edge_count), overlap, overlap**3]
    if evidence.expression is not None:
        ties.append(overlap * coexpression(evidence).clip(0))
    counted = np.column_stack([np.where(seen, positive - positive[seen].mean(), 0), seen])
    sums = [network.adjacency(tie) @ counted for tie in ties]
    if evidence.complexes is not None:
        member = membership(evidence.complexes, network.size)
        for power in (1, 2):
            weighted = member @ diags_array(member.sum(axis=0) ** -power)
            with_itself = weighted @ (member.T @ counted)
            # Rounding removes the trace that subtraction leaves of the protein's own label.
            sums.append((with_itself - weighted.sum(axis=1)[:, None] * counted).round(9))
    columns = []
    for excess, total in (pair.T for pair in sums):
        doubt = 0.2 * np.median(total[total > 0]) if (total > 0).any() else 1
        columns += [excess, excess / (total + doubt)]
    return columns


def _own_columns(evidence: Evidence, model: list[Term]) -> list[Floats]:
    """The features as measured and as smoothed, and the largest compartments."""
    columns = [feature.values for feature in features(evidence)]
    columns += [term.columns for term in model if not issparse(term.columns)]
    if evidence.localisation is not None:
        places = membership(evidence.localisation, evidence.network.size)
        largest = np.argsort(-places.sum(axis=0), kind="stable")[:_COMPARTMENTS]
        columns.append(places[:, largest].toarray())
    return columns


def _forest(
    table: Floats, positive: Mask, seen: Mask, random_state: int, progress: Progress
) -> Floats:
    """The mean of single trees, so that it can be stopped and is the same on any number of cores.

    On labels of 0 and 1 a regression tree splits as a Gini tree does. scikit-learn's forests and
    input checks swap the process's warning filters, which is not safe on several threads.
    """
    from sklearn.tree import ExtraTreeRegressor

    table = np.ascontiguousarray(table, np.float32)
    rows, labels = np.asfortranarray(table[seen]), positive[seen].astype(float)

    def votes(state: int) -> Floats:
        tree = ExtraTreeRegressor(min_samples_leaf=3, max_features=0.3, random_state=state)
        return tree.fit(rows, labels, check_input=False).predict(table, check_input=False)

    states = np.random.default_rng(random_state).integers(2**31, size=TREES).tolist()
    return np.mean(list(parallel_map(votes, states, progress)), axis=0)
