"""The classifiers that can be trained: GEP, the combined learner, and the paper's comparison."""

from collections.abc import Iterable
from dataclasses import dataclass

from essgui.data.errors import EssguiError


@dataclass(frozen=True)
class Learner:
    """`function` names one in `standard_learners`; GEP and the combined learner have their own."""

    key: str
    name: str
    explanation: str
    colour: str
    function: str | None = None


_ENTRIES = (
    Learner(
        "gep", "GEP", "Gene expression programming: evolves a formula you can read.", "#C2185B"
    ),
    Learner(
        "combined",
        "Combined",
        "Logistic regression and extra trees on every kind of evidence, and on the training "
        "labels of a protein's partners. It makes its own features, and gives no formula.",
        "#009E73",
    ),
    Learner(
        "logistic",
        "Logistic regression",
        "A weighted sum of the features: the plainest yardstick for a formula.",
        "#283593",
        "logistic",
    ),
    Learner(
        "svm",
        "SVM (RBF)",
        "A support vector machine with a Gaussian kernel.",
        "#8D6E00",
        "radial_svm",
    ),
    Learner(
        "linear-svm",
        "SVM (linear)",
        "A support vector machine with a linear kernel.",
        "#5D4037",
        "linear_svm",
    ),
    Learner(
        "naive-bayes",
        "Naive Bayes",
        "Takes the features for independent and normally distributed within each class.",
        "#006064",
        "naive_bayes",
    ),
    Learner(
        "rbf-network",
        "RBF network",
        "Logistic regression on the closeness to two cluster centres of each class.",
        "#6A1B9A",
        "rbf_network",
    ),
    Learner(
        "decision-tree",
        "Decision tree",
        "One pruned tree of yes-or-no questions about the features.",
        "#556B2F",
        "decision_tree",
    ),
    Learner(
        "random-tree",
        "Random tree",
        "One unpruned tree that sees a few random features at each split.",
        "#455A64",
        "random_tree",
    ),
    Learner(
        "random-forest",
        "Random forest",
        "The mean of 100 random trees, each grown on a resample of the proteins.",
        "#1B5E20",
        "random_forest",
    ),
    Learner(
        "tree-vote",
        "Vote of trees",
        "The mean probability from five tree learners, after Acencio.",
        "#8E2B0E",
        "tree_vote",
    ),
)
LEARNERS = {learner.key: learner for learner in _ENTRIES}
GEP, COMBINED = LEARNERS["gep"], LEARNERS["combined"]


def learner_keys(keys: str | Iterable[str]) -> tuple[str, ...]:
    """From a list, a string separated by commas, or "all". They come out in the usual order."""
    listed = keys.split(",") if isinstance(keys, str) else keys
    wanted = {key.strip().lower().replace("_", "-") for key in listed} - {""}
    if unknown := wanted - {*LEARNERS, "all"}:
        raise EssguiError(
            f"There is no model called {min(unknown)!r}. Choose from: {', '.join(LEARNERS)}, all."
        )
    if not wanted:
        raise EssguiError("Choose at least one model to train.")
    return tuple(key for key in LEARNERS if key in wanted or "all" in wanted)
