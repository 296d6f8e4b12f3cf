"""The classifier's choices, its training, and the model being looked at."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from os import PathLike
from threading import Event
from typing import Any

import pandas as pd

from essgui.data.arrays import Floats, Indices
from essgui.data.errors import EssguiError
from essgui.data.progress import Progress
from essgui.data.ranking import Ranking
from essgui.evaluation.training import FoldFit, Recipe, Training, train_models
from essgui.evaluation.training_tables import prediction_table
from essgui.methods.features import Feature, list_features
from essgui.methods.gep.fitting import Fit
from essgui.methods.gep.model import Model
from essgui.methods.gep.settings import Settings
from essgui.methods.learners import LEARNERS, learner_keys
from essgui.methods.method import Method
from essgui.workspace.section import Section, State
from essgui.workspace.workspace import Workspace

_TRAIN, _APPLY = "classifier training", "classifier predictions"


@dataclass(frozen=True, eq=False)
class Prediction:
    """A model's features and scores on the open dataset."""

    model: Model
    inputs: dict[str, Floats]
    scores: Floats
    order: Indices
    table: pd.DataFrame


class ClassifierSection(Section):
    """`recipe` is what the next training will use; `training` keeps the one that it used.

    `model` is a formula of `training`, one opened from a file, or one kept from before the
    dataset's files changed. `fault` says why it has no `prediction`, once that is known.
    """

    key = "classifier"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        workspace.judging_changed.connect(self._forget_statuses)

    def restore(self, state: State) -> None:
        kept = state.get("kept", {})
        self.recipe = _recipe(kept["recipe"]) if kept else Recipe()
        self.features: list[Feature] = list_features(self.workspace.dataset.evidence)
        self._ticks: dict[str, bool] = dict(kept.get("ticks", {}))
        self.training = _training(state["training"]) if "training" in state else None
        self.model = Model.from_json(kept["model"]) if kept.get("model") else None
        self.prediction: Prediction | None = None
        self.fault = ""
        self._enough = Event()

    def save(self) -> State:
        model = self.model and self.model.as_json()
        kept = {"recipe": asdict(self.recipe), "ticks": self._ticks, "model": model}
        return {"kept": kept} | ({"training": _saved(self.training)} if self.training else {})

    @property
    def is_training(self) -> bool:
        return _TRAIN in self.workspace.jobs.running

    @property
    def is_evolving(self) -> bool:
        """Whether `model` is only the best so far."""
        final = self.training and self.training.final
        return bool(self.is_training and final and final.unfinished)

    @property
    def choices(self) -> tuple[Model, ...]:
        """The trained formula, last, and the shorter ones."""
        return self.training.final.models if self.training and self.training.final else ()

    def is_ticked(self, feature: Feature) -> bool:
        return not feature.unavailable and self._ticks.get(feature.name, feature.by_default)

    def tick(self, features: Iterable[Feature], ticked: bool) -> None:
        self._ticks = self._ticks | {feature.name: ticked for feature in features}
        self._edited()

    def set_recipe(self, **changes: Any) -> None:
        self.recipe = replace(self.recipe, **changes)
        self._edited()

    def train(self) -> None:
        recipe = replace(
            self.recipe,
            features=tuple(f.name for f in self.features if self.is_ticked(f)),
            skip_unknown=self.workspace.skip_unknown,
        )
        dataset, enough, earlier = self.workspace.dataset, Event(), self.training
        self._enough = enough
        self.workspace.jobs.start(
            _TRAIN,
            "Training",
            lambda progress: train_models(dataset, recipe, progress, enough, earlier),
            self._arrive,
            on_partial=self._arrive,
            on_end=self._end,
        )
        self.changed.emit()

    def stop(self) -> None:
        """Keep the best formula so far and the finished folds."""
        if self.is_evolving:
            self._enough.set()  # it ends with this generation, and hands over its shorter formulas
        else:
            self.workspace.jobs.cancel(_TRAIN)

    def choose(self, model: Model) -> None:
        self._show(model)
        self._edited()

    def open_model(self, path: str | PathLike[str]) -> None:
        self.choose(Model.load(path))

    def predict(self) -> None:
        """Apply the model to the dataset, unless that is done, under way or has failed."""
        dataset, model, jobs = self.workspace.dataset, self.model, self.workspace.jobs
        if not model or self.prediction or self.fault or self.is_evolving or _APPLY in jobs.running:
            return

        def work(progress: Progress) -> Prediction:
            inputs = model.inputs(dataset.evidence, progress)
            scores = model.scores(inputs, dataset.network.size)
            order, table = (
                Ranking.from_scores(scores).order,
                prediction_table(dataset, model, scores),
            )
            return Prediction(model, inputs, scores, order, table)

        def arrive(prediction: Prediction) -> None:
            self.prediction = prediction

        def fail(error: Exception) -> None:
            self.fault = str(error)
            if not isinstance(error, EssguiError):
                jobs.failed.emit(error)

        def end() -> None:
            if not (self.prediction or self.fault):
                self.fault = "Computing the features was stopped. Open or train a model again."
            self.changed.emit()

        jobs.start(_APPLY, "Applying the formula", work, arrive, on_error=fail, on_end=end)

    def _show(self, model: Model) -> None:
        with self.changed.blocked():
            self.workspace.jobs.cancel(_APPLY)
        self.model, self.prediction, self.fault = model, None, ""

    def _arrive(self, training: Training) -> None:
        before, self.training = self.training, training
        if training.final and not (before and before.final is training.final):
            self._show(training.final.models[-1])
        self._edited()

    def _end(self) -> None:
        if training := self.training:
            final = training.final and replace(training.final, unfinished=False)
            self.training = replace(training, final=final, evolving=None)
        self._offer_scores()
        self.changed.emit()

    def _forget_statuses(self) -> None:
        """A prediction's table words each status by whether the answer key is complete."""
        if self.model:
            self._show(self.model)

    def _edited(self) -> None:
        self.workspace.touch()
        self.changed.emit()

    def _offer_scores(self) -> None:
        """Each learner that has finished every fold becomes a method."""
        for key, scores in self.training.complete.items() if self.training else ():
            learner = LEARNERS[key]
            name = f"{learner.name} (out-of-fold)"
            explanation = (
                f"{learner.explanation} Each protein is scored by a model that learned from the "
                "labels of the other folds: far more labels than the seeds."
            )
            self.workspace.add_method(
                Method.of_scores(f"{key}-out-of-fold", name, scores, explanation, learner.colour)
            )


def _recipe(saved: State) -> Recipe:
    return replace(
        Recipe(**saved),
        learners=learner_keys(saved["learners"]) if saved["learners"] else (),
        features=saved["features"] and tuple(saved["features"]),
        settings=Settings(**saved["settings"]),
    )


def _saved(training: Training) -> State:
    def fit(fit: Fit) -> State:
        history = pd.DataFrame(fit.history, columns=["best", "mean"])
        return {"models": [model.as_json() for model in fit.models], "history": history}

    proteins = {"essential": training.essential, "judged": training.judged, "fold": training.fold}
    return {
        "recipe": asdict(training.recipe),
        "titles": training.titles,
        "proteins": pd.DataFrame(proteins | training.scores),
        "final": training.final and fit(training.final),
        "folds": [fit(f.fit) | {"held_out": list(f.held_out)} for f in training.fold_fits],
        "finished": training.finished,
    }


def _training(saved: State) -> Training:
    def fit(saved: State) -> Fit:
        return Fit(tuple(map(Model.from_json, saved["models"])), saved["history"].to_numpy(float))

    proteins = saved["proteins"]
    return Training(
        _recipe(saved["recipe"]),
        saved["titles"],
        proteins["essential"].to_numpy(bool),
        proteins["judged"].to_numpy(bool),
        proteins["fold"].to_numpy(int),
        {key: proteins[key].to_numpy(float) for key in LEARNERS if key in proteins},
        saved["final"] and fit(saved["final"]),
        tuple(FoldFit(fit(fold), tuple(fold["held_out"])) for fold in saved["folds"]),
        finished=saved["finished"],
    )
