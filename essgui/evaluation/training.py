"""Training classifiers, and judging them by stratified cross-validation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Event

import numpy as np

from essgui.data.arrays import Floats, Indices, Mask
from essgui.data.dataset import AnswerKey, Dataset, Status
from essgui.data.defaults import RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.metrics import Outcome
from essgui.data.parallel import parallel_map
from essgui.data.progress import SILENT, Progress
from essgui.data.ranking import Ranking
from essgui.methods.features import FeatureTable, choose_features, feature_table
from essgui.methods.gep.fitting import Fit, fit_formula, outcome_of
from essgui.methods.gep.settings import DEFAULT_PRESET, PRESETS, Settings
from essgui.methods.learners import COMBINED, GEP, LEARNERS, Learner

FOLDS, MOST_FOLDS = 10, 100


@dataclass(frozen=True)
class Recipe:
    """What to train. `features=None` takes the default ones, and `folds=0` judges nothing.

    With `final`, GEP also learns one formula from all the proteins.
    """

    learners: tuple[str, ...] = (GEP.key,)
    features: tuple[str, ...] | None = None
    settings: Settings = PRESETS[DEFAULT_PRESET]
    folds: int = FOLDS
    random_state: int = RANDOM_STATE
    skip_unknown: bool = False
    final: bool = True


@dataclass(frozen=True, eq=False)
class FoldFit:
    """The formulas that evolved without one fold, and the AUC of each on that fold."""

    fit: Fit
    held_out: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Training:
    """What a recipe has given, perhaps only so far.

    Models of different folds score on different scales, so `scores` holds each protein's
    percentile within its own fold, by learner; NaN where that fold was not reached. `judged` marks
    the proteins whose labels count, and `titles` names the features.
    """

    recipe: Recipe
    titles: dict[str, str]
    essential: Mask
    judged: Mask
    fold: Indices
    scores: dict[str, Floats] = field(default_factory=dict)
    final: Fit | None = None
    fold_fits: tuple[FoldFit, ...] = ()
    evolving: Fit | None = None
    finished: bool = False
    # Shared by the stages of one training, since a finished fold never changes.
    _outcomes: dict[tuple[str, int], Outcome] = field(default_factory=dict, repr=False)

    def held_out(self, fold: int) -> Indices:
        return np.flatnonzero(self.judged & (self.fold == fold))

    def trained_on(self, fold: int) -> Indices:
        return np.flatnonzero(self.judged & (self.fold != fold))

    def outcomes(self, learner: str) -> list[Outcome]:
        """One for each fold that the learner has finished."""
        scores = self.scores[learner]
        finished = range(self.fold[~np.isnan(scores)].max() + 1)
        for fold in finished:
            if (learner, fold) not in self._outcomes:
                rows = self.held_out(fold)
                self._outcomes[learner, fold] = outcome_of(scores[rows], self.essential[rows])
        return [self._outcomes[learner, fold] for fold in finished]

    @property
    def complete(self) -> dict[str, Floats]:
        """The scores of the learners that have finished every fold."""
        return {key: scores for key, scores in self.scores.items() if not np.isnan(scores).any()}

    def with_fold(self, learner: str, fold: int, scores: Floats) -> Training:
        ranking = Ranking.from_scores(scores)
        first, last = (np.searchsorted(ranking.level, ranking.level, s) for s in ("left", "right"))
        column = self.scores.get(learner, np.full(len(self.fold), np.nan)).copy()
        members = np.flatnonzero(self.fold == fold)
        column[members[ranking.order]] = 1 - (first + last) / (2 * len(scores))
        return replace(self, scores=self.scores | {learner: column})


def untrainable(key: AnswerKey) -> str | None:
    """Why no classifier can learn from these labels, or None if one can."""
    if key.complete:
        return None
    has = "only a partial list of" if key.essential.any() else "no list of"
    return (
        f"Training needs both essential and non-essential proteins, and this dataset has {has} "
        "essential ones. Add the results of a screen, apply a saved model, or rank from seeds "
        "with the Combined method."
    )


def stratified_folds(status: Indices, folds: int, random_state: int) -> Indices:
    """Each protein's fold. Every status is dealt out evenly, in a random order."""
    shuffled = np.random.default_rng(random_state).permutation(len(status))
    fold = np.empty(len(status), np.int64)
    fold[shuffled[np.argsort(status[shuffled], kind="stable")]] = np.arange(len(status)) % folds
    return fold


def train_models(
    dataset: Dataset,
    recipe: Recipe,
    progress: Progress = SILENT,
    enough: Event | None = None,
    earlier: Training | None = None,
) -> Training:
    """Partial results are a `Training` each. Setting `enough` ends early with what there is.

    If only the learners differ from an `earlier` training on this dataset, its results are kept.
    """
    key, evidence, enough = dataset.key, dataset.evidence, enough or Event()
    judged = key.status != Status.UNKNOWN if recipe.skip_unknown else np.ones(len(key.status), bool)
    _check(key, judged, recipe)
    fold = stratified_folds(key.status, max(recipe.folds, 1), recipe.random_state)
    if len(np.unique(fold[judged & ~key.essential])) < recipe.folds:
        raise EssguiError(
            f"With {recipe.folds} folds, some would hold only essential proteins and could not be "
            "judged. Use fewer folds."
        )
    features = choose_features(evidence, recipe.features)
    tabled = any(learner != COMBINED.key for learner in recipe.learners)
    table = feature_table(evidence, features if tabled else [], progress.part(0, 0.1))
    titles = {feature.name: feature.title for feature in table.features}
    training = Training(recipe, titles, key.essential, judged, fold)

    if earlier and recipe != earlier.recipe == replace(recipe, learners=earlier.recipe.learners):
        training = _carried_over(earlier, training)
    pending = [name for name in recipe.learners if name not in training.scores]

    # An evolution is most of the work.
    shares = np.cumsum([0, *(4 if name == GEP.key else 1 for name in pending)])
    marks = 0.1 + 0.9 * shares / max(shares[-1], 1)
    for name, start, end in zip(pending, marks, marks[1:], strict=False):
        part = replace(progress.part(start, end), on_partial=progress.on_partial)
        if enough.is_set():
            return training
        if name == GEP.key:
            steps = _evolve(training, dataset, table, part, enough)
        else:
            steps = _learn(training, LEARNERS[name], evidence, table, part)
        for training in steps:
            progress.partial(training)
            if enough.is_set():
                return training
    return replace(training, finished=True)


def _carried_over(earlier: Training, training: Training) -> Training:
    training = replace(training, titles=training.titles or earlier.titles, scores=earlier.complete)
    if GEP.key not in training.scores:
        return training
    return replace(training, final=earlier.final, fold_fits=earlier.fold_fits)


def _check(key: AnswerKey, judged: Mask, recipe: Recipe) -> None:
    if reason := untrainable(key):
        raise EssguiError(reason)
    if recipe.random_state < 0:
        raise EssguiError(f"The random state cannot be negative, as {recipe.random_state} is.")
    if recipe.folds == 0 and recipe.learners != (GEP.key,):
        raise EssguiError("Without folds nothing is compared, so only GEP can be trained.")
    if recipe.folds and not 2 <= recipe.folds <= MOST_FOLDS:
        raise EssguiError(
            f"Use 2 to {MOST_FOLDS} folds, or 0 for no cross-validation, not {recipe.folds}."
        )
    needed = max(recipe.folds, 2)
    for kind, members in (("essential", key.essential), ("non-essential", ~key.essential)):
        if (count := int((members & judged).sum())) < needed:
            raise EssguiError(
                f"Training with {recipe.folds} folds needs at least {needed} {kind} proteins, and "
                f"there are {count}. Add labels, or use fewer folds."
            )


def _fold_state(recipe: Recipe, fold: int) -> int:
    return int(np.random.SeedSequence([recipe.random_state, fold]).generate_state(1)[0])


def _evolve(
    training: Training, dataset: Dataset, table: FeatureTable, progress: Progress, enough: Event
) -> Iterator[Training]:
    """The formula from all proteins first, since that is what the user is waiting for."""
    recipe, essential = training.recipe, training.essential
    runs = recipe.final + recipe.folds
    source = {"trained_on": dataset.title, "simulated": dataset.simulated}

    def credited(fit: Fit) -> Fit:
        return replace(fit, models=tuple(model.model_copy(update=source) for model in fit.models))

    def run(done: int, text: str, rows: Indices, state: int, field: str) -> Fit:
        def watch(fit: Fit) -> None:
            progress.partial(replace(training, **{field: credited(fit)}))  # type: ignore[arg-type]

        part = progress.part(done / runs, (done + 1) / runs)
        part.update(0, text)
        problem = table.rows(rows), essential[rows], recipe.settings, state, part
        return credited(fit_formula(*problem, task=text, watch=watch, enough=enough))

    if recipe.final:
        rows = np.flatnonzero(training.judged)
        final = run(0, "Evolving the formula", rows, recipe.random_state, "final")
        yield (training := replace(training, final=final))
    for fold in range(recipe.folds):
        text, state = f"GEP, fold {fold + 1} of {recipe.folds}", _fold_state(recipe, fold)
        fit = run(recipe.final + fold, text, training.trained_on(fold), state, "evolving")
        if len(fit.history) < recipe.settings.generations:
            yield training  # a fold that was cut short would not judge the same recipe
            return
        members = np.flatnonzero(training.fold == fold)
        unseen, counted = table.rows(members).columns, training.judged[members]
        scores = [model.scores(unseen, len(members)) for model in fit.models]
        areas = tuple(outcome_of(s[counted], essential[members][counted]).auc for s in scores)
        training = replace(training, fold_fits=(*training.fold_fits, FoldFit(fit, areas)))
        yield (training := training.with_fold(GEP.key, fold, scores[-1]))


def _learn(
    training: Training,
    learner: Learner,
    evidence: Evidence,
    table: FeatureTable,
    progress: Progress,
) -> Iterator[Training]:
    folds = training.recipe.folds
    progress.update(0, learner.name)
    # The folds run side by side, so only their number can tell the progress.
    score = partial(_fold_scores, training, learner, evidence, table, Progress(stop=progress.stop))
    for fold, scores in enumerate(parallel_map(score, range(folds), progress)):
        yield (training := training.with_fold(learner.key, fold, scores))


def _fold_scores(
    training: Training,
    learner: Learner,
    evidence: Evidence,
    table: FeatureTable,
    progress: Progress,
    fold: int,
) -> Floats:
    rows, unseen = training.trained_on(fold), training.fold == fold
    labels, state = training.essential[rows], _fold_state(training.recipe, fold)
    if learner.function is None:
        from essgui.methods.combined.supervised import supervised_scores

        return supervised_scores(evidence, rows, labels, state, progress)[unseen]
    from essgui.methods import standard_learners

    problem = standard_learners.Problem(
        table.values[rows], labels, table.values[unseen], state, progress
    )
    return getattr(standard_learners, learner.function)(problem)
