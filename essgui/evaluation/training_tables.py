"""The tables that describe a training and a model's predictions."""

import numpy as np
import pandas as pd

from essgui.data.arrays import Floats
from essgui.data.dataset import Dataset
from essgui.data.ranking import Ranking
from essgui.evaluation.comparison import MEASURES
from essgui.evaluation.training import Training
from essgui.io.table_writer import labelled
from essgui.methods.gep.model import Model


def fold_table(training: Training) -> pd.DataFrame:
    """A row for each model and fold, measured on that fold's held-out proteins.

    For the measures that need a cut-off, the same share of them is called essential as is
    essential in the training folds.
    """
    rows = []
    for learner in training.scores:
        for fold, outcome in enumerate(training.outcomes(learner)):
            share = training.essential[training.trained_on(fold)].mean()
            row = {"model": learner, "fold": fold + 1, "auc": outcome.auc, "aupr": outcome.aupr}
            row |= outcome.at_cutoff(round(share * len(outcome.hits)))
            if learner == "gep":
                model = training.fold_fits[fold].fit.models[-1]
                row |= {"size": model.size, "formula": model.text}
            rows.append(row)
    formulas = ("size", "formula") if training.fold_fits else ()
    return pd.DataFrame(rows, columns=["model", "fold", *MEASURES, *formulas])


def summary_table(folds: pd.DataFrame) -> pd.DataFrame:
    """A row for each model of a `fold_table`: the means, and the range of the AUC."""
    models = folds.groupby("model", sort=False)
    table = models[list(MEASURES)].mean()
    table.insert(0, "folds", models.size())
    table.insert(2, "auc_lowest", models["auc"].min())
    table.insert(3, "auc_highest", models["auc"].max())
    return table.reset_index()


def feature_use(training: Training) -> pd.DataFrame:
    """In how many folds' formulas each feature occurs, the most used first."""
    used = [fold.fit.models[-1].features for fold in training.fold_fits]
    table = pd.DataFrame({"feature": list(training.titles), "title": [*training.titles.values()]})
    table["folds"] = [sum(name in features for features in used) for name in training.titles]
    return table.sort_values("folds", ascending=False, kind="stable", ignore_index=True)


def size_table(training: Training) -> pd.DataFrame:
    """The final formula and the shorter ones.

    They have seen every label, so `held_out_auc` comes from the folds: the mean for each fold's
    fittest formula of at most that size, or its shortest if none is that short.
    """

    def held_out(size: int) -> float:
        areas = [fold.held_out[fold.fit.within(size)] for fold in training.fold_fits]
        return float(np.mean(areas)) if areas else np.nan

    models = training.final.models if training.final else ()
    rows = [(m.size, held_out(m.size), m.training["auc"], m.text) for m in models]
    return pd.DataFrame(rows, columns=["size", "held_out_auc", "training_auc", "formula"])


def prediction_table(dataset: Dataset, model: Model, scores: Floats) -> pd.DataFrame:
    """Every protein, the most probably essential first."""
    order = Ranking.from_scores(scores).order
    table = pd.DataFrame(
        {
            "rank": np.arange(1, len(order) + 1),
            "protein": dataset.network.proteins[order],
            "name": dataset.names.name[order],
            "score": scores[order],
            "status": dataset.key.words[order],
            "predicted": np.where(scores[order] > model.threshold, "essential", "non-essential"),
            "description": dataset.names.description[order],
        }
    )
    if model.simulated and not dataset.simulated:
        table["model"] = "trained on simulated data"
    return labelled(table, dataset)


def out_of_fold_table(dataset: Dataset, training: Training) -> pd.DataFrame:
    """Each protein's percentile within its fold, by each model that was trained without it."""
    columns = {
        "protein": dataset.network.proteins,
        "name": dataset.names.name,
        "status": dataset.key.words,
        "fold": training.fold + 1,
    }
    return labelled(pd.DataFrame(columns | training.scores), dataset)
