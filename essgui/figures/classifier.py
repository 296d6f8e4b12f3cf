"""Plots of a classifier's training."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from essgui.evaluation.training import Training
from essgui.evaluation.training_tables import feature_use, size_table
from essgui.figures.curves import POINTS, ROC_AXES, chance_line, sketch
from essgui.figures.plot import NEUTRAL, Plot, Series
from essgui.methods.gep.fitting import Fit
from essgui.methods.learners import GEP, LEARNERS

_FOLD_COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9"),
    *("#D55E00", "#785EF0", "#999933", "#A6611A", "#6B8299"),
)
_FOLDS_COLOUR = "#56B4E9"
_MOST_BARS = 14


def fitness_plot(training: Training | None) -> Plot:
    """The best fitness in each generation, for the final formula and for each fold's."""
    title = "Fitness during evolution"
    folds = [fold.fit for fold in training.fold_fits] if training else []
    if not training or not (training.final or folds):
        return Plot(title, note="Train GEP to watch its formulas improve.")

    def curve(label: str, fit: Fit, column: int, colour: str) -> Series:
        last = len(fit.history) - 1
        shown = np.unique(np.linspace(0, last, POINTS).round().astype(int))
        return Series(label, shown + 1, fit.history[shown, column], colour)

    folds += [training.evolving] if training.evolving else []
    series = [curve("Folds" * (not i), fit, 0, _FOLDS_COLOUR) for i, fit in enumerate(folds)]
    if training.final:
        series.append(replace(curve("Mean", training.final, 1, NEUTRAL), style="dashed"))
        series.append(replace(curve("Best", training.final, 0, GEP.colour), bold=True))
    settings = training.recipe.settings
    return Plot(
        title,
        "Generation",
        f"Training {settings.fitness.upper()}",
        tuple(series),
        (0, settings.generations),
        note="Best and mean are for the run on all proteins; each fold shows its best.",
    )


def fold_roc_plot(training: Training | None, learner: str = GEP.key) -> Plot:
    """One curve for each fold, on its held-out proteins."""
    title = f"ROC of each fold: {LEARNERS[learner].name}"
    if not training or learner not in training.scores:
        return Plot("ROC of each fold", note="A curve appears here as each fold is finished.")
    outcomes = training.outcomes(learner)
    areas, named = [outcome.auc for outcome in outcomes], len(outcomes) <= len(_FOLD_COLOURS)
    series = [replace(chance_line((0, 1), (0, 1)), label="")]
    for n, (outcome, colour) in enumerate(zip(outcomes, cycle(_FOLD_COLOURS)), 1):
        series.append(Series(f"{n}: {outcome.auc:.3f}" * named, *sketch(outcome, "roc"), colour))
    note = f"Held-out AUC: mean {np.mean(areas):.3f}, from {min(areas):.3f} to {max(areas):.3f}."
    return Plot(title, *ROC_AXES, tuple(series), (0, 1), (0, 1), note=note)


def feature_use_plot(training: Training | None) -> Plot:
    title = "Features in the folds' formulas"
    if not training or not training.fold_fits:
        return Plot(title, note="Cross-validate GEP to see which features it keeps choosing.")
    table = feature_use(training).query("folds > 0")
    shown, folds = table[:_MOST_BARS], len(training.fold_fits)
    bars = Series("", shown["folds"].to_numpy(), np.arange(len(shown)), GEP.colour, "bars")
    return Plot(
        title,
        f"Folds, of {folds}",
        series=(bars,) if len(shown) else (),
        x_range=(0, folds),
        categories=tuple(shown["title"]),
        note=f"{len(table)} of {len(training.titles)} features are used"
        + (f"; these {_MOST_BARS} most often." if len(table) > _MOST_BARS else "."),
    )


def size_plot(training: Training | None) -> Plot:
    title = "Accuracy against size"
    if not training or not training.final:
        return Plot(title, note="Train GEP to see what a shorter formula would cost.")
    table = size_table(training)
    size = table["size"].to_numpy()
    series = [Series("Training", size, table["training_auc"].to_numpy(), NEUTRAL, "line+points")]
    if training.fold_fits:
        held_out = table["held_out_auc"].to_numpy()
        series.append(Series("Held out", size, held_out, GEP.colour, "line+points", bold=True))
    return Plot(title, "Size (features, numbers and functions)", "AUC", tuple(series))
