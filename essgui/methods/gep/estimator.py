"""Gene expression programming as a scikit-learn classifier, for any table of numbers."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import MaxAbsScaler
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from essgui.data.arrays import Floats
from essgui.data.defaults import RANDOM_STATE
from essgui.methods.features import Feature, FeatureTable, formula_name
from essgui.methods.gep.fitting import fit_formula
from essgui.methods.gep.settings import DEFAULT_PRESET, preset_settings


class GEPClassifier(ClassifierMixin, BaseEstimator):
    """Evolves a formula that tells two classes apart. A setting left as None is the preset's.

    After `fit`, `model_` is the result, `models_` holds it and shorter ones, and `history_` the
    best and mean fitness of each generation. Columns are divided by their largest absolute value
    in training, and later values beyond that are clipped to it.
    """

    def __init__(
        self,
        preset: str = DEFAULT_PRESET,
        *,
        population: int | None = None,
        generations: int | None = None,
        genes: int | None = None,
        head: int | None = None,
        fitness: str | None = None,
        size_penalty: float | None = None,
        random_state: Any = RANDOM_STATE,
    ) -> None:
        self.preset = preset
        self.population = population
        self.generations = generations
        self.genes = genes
        self.head = head
        self.fitness = fitness
        self.size_penalty = size_penalty
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        if (kind := type_of_target(y, input_name="y", raise_unknown=True)) != "binary":
            raise ValueError(f"Only binary classification is supported. The target is {kind}.")
        self.classes_ = np.unique(y)
        if len(self.classes_) < 2:
            raise ValueError("Training needs two classes, and y has only one class.")
        changes = self.get_params()
        state = int(check_random_state(changes.pop("random_state")).randint(2**31 - 1))
        settings = preset_settings(**changes)
        self.scaler_ = MaxAbsScaler().fit(X)
        titles = getattr(self, "feature_names_in_", [f"x{i}" for i in range(X.shape[1])])
        taken: set[str] = set()
        features = [Feature(formula_name(t, taken), t, "", "own", "signed") for t in titles]
        table = FeatureTable(tuple(features), self._scaled(X))
        fit = fit_formula(table, y == self.classes_[1], settings, state)
        self.variables_, self.history_ = table.names, fit.history
        self.models_, self.model_ = fit.models, fit.models[-1]
        return self

    def decision_function(self, X: Any) -> Floats:
        """The formula's value less its threshold: positive for the second class."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        columns = dict(zip(self.variables_, self._scaled(X).T, strict=True))
        return self.model_.scores(columns, len(X)) - self.model_.threshold

    def predict(self, X: Any) -> Any:
        second = self.decision_function(X) > 0
        return self.classes_[second.astype(int)]

    def _scaled(self, X: Floats) -> Floats:
        return np.clip(X / self.scaler_.scale_, -1, 1)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
