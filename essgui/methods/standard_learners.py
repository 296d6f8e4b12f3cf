"""The learners that GEP is compared with, from scikit-learn. None is tuned to any dataset.

Each learns from a `Problem` and returns a score for each of its unseen proteins.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import BisectingKMeans
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from essgui.data.arrays import Floats, Mask
from essgui.data.progress import Progress

# An SVM's time grows with the square of this, and it cannot be interrupted.
SVM_PROTEINS = 5000
_SVM_BATCH = 1000
_TREES = 100


@dataclass(frozen=True, eq=False)
class Problem:
    features: Floats
    labels: Mask
    unseen: Floats
    random_state: int
    progress: Progress

    def probability(self, estimator: Any, **options: Any) -> Floats:
        self.progress.check()
        return estimator.fit(self.features, self.labels, **options).predict_proba(self.unseen)[:, 1]


def logistic(problem: Problem) -> Floats:
    return problem.probability(LogisticRegression(max_iter=1000))


def radial_svm(problem: Problem) -> Floats:
    return _margin(problem, SVC(kernel="rbf", gamma="auto"))


def linear_svm(problem: Problem) -> Floats:
    return _margin(problem, SVC(kernel="linear"))


def _margin(problem: Problem, machine: SVC) -> Floats:
    """On a large dataset, from a random sample with the same share of essential proteins."""
    shuffled = np.random.default_rng(problem.random_state).permutation(len(problem.labels))
    by_class = shuffled[np.argsort(problem.labels[shuffled], kind="stable")]
    rows = np.unique(by_class[np.linspace(0, len(by_class) - 1, SVM_PROTEINS).round().astype(int)])
    machine.fit(problem.features[rows], problem.labels[rows])
    margins = []
    for start in range(0, len(problem.unseen), _SVM_BATCH):
        problem.progress.check()
        margins.append(machine.decision_function(problem.unseen[start : start + _SVM_BATCH]))
    return np.concatenate(margins)


def naive_bayes(problem: Problem) -> Floats:
    """Log odds, since its probabilities round to 0 and 1 and would tie."""
    if not np.ptp(problem.features, axis=0).any():
        return np.zeros(len(problem.unseen))
    fitted = GaussianNB().fit(problem.features, problem.labels)
    return np.diff(fitted.predict_joint_log_proba(problem.unseen))[:, 0]


def rbf_network(problem: Problem) -> Floats:
    """Two Gaussian units for each class, each as wide as its cluster, and a logistic output."""
    centres, variances = [], []
    for label in (False, True):
        members = problem.features[problem.labels == label]
        count = min(2, len(np.unique(members, axis=0)))
        clusters = BisectingKMeans(count, random_state=problem.random_state).fit_predict(members)
        for cluster in np.unique(clusters):
            centres.append(members[clusters == cluster].mean(axis=0))
            variances.append(max(members[clusters == cluster].var(axis=0).sum(), 0.01))

    def units(features: Floats) -> Floats:
        return np.exp(-cdist(features, centres, "sqeuclidean") / (2 * np.array(variances)))

    return logistic(
        replace(problem, features=units(problem.features), unseen=units(problem.unseen))
    )


def _tree(problem: Problem, **options: Any) -> Floats:
    state = problem.random_state
    return problem.probability(
        DecisionTreeClassifier(criterion="entropy", random_state=state, **options)
    )


def decision_tree(problem: Problem) -> Floats:
    return _tree(problem, min_samples_leaf=2, ccp_alpha=0.001)


def random_tree(problem: Problem) -> Floats:
    return _tree(problem, max_features="log2")


def random_forest(problem: Problem) -> Floats:
    """Tree by tree, so that it can be stopped.

    scikit-learn's own forest resets the warning filters, which is not safe beside other threads.
    """
    random, count = np.random.default_rng(problem.random_state), len(problem.labels)
    features, unseen = problem.features.astype(np.float32), problem.unseen.astype(np.float32)
    votes = np.zeros(len(unseen))
    for state in random.integers(2**31, size=_TREES):
        problem.progress.check()
        resample = np.bincount(random.integers(count, size=count), minlength=count)
        tree = DecisionTreeClassifier(criterion="entropy", max_features="log2", random_state=state)
        tree.fit(features, problem.labels, resample, check_input=False)
        votes += tree.predict_proba(unseen, check_input=False)[:, 1]
    return votes / _TREES


def tree_vote(problem: Problem) -> Floats:
    """A pruned tree, a best-first tree, a random tree, a forest and boosted stumps."""
    stumps = GradientBoostingClassifier(
        n_estimators=30, learning_rate=0.5, max_depth=1, random_state=problem.random_state
    )
    votes = [
        decision_tree(problem),
        _tree(problem, max_leaf_nodes=16),
        random_tree(problem),
        random_forest(problem),
        problem.probability(stumps, monitor=lambda *_: problem.progress.check()),
    ]
    return np.mean(votes, axis=0)
