"""The evaluation of the GEP paper (Zhong et al. 2013), with its figures beside ours."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from essgui.api.datasets import as_dataset
from essgui.data.dataset import Dataset
from essgui.data.defaults import RANDOM_STATE
from essgui.data.metrics import Outcome, judge
from essgui.data.progress import SILENT, Progress
from essgui.evaluation import gep_published as published
from essgui.evaluation.paper_data import is_papers_data
from essgui.evaluation.training import FOLDS, Recipe, Training, train_models
from essgui.evaluation.training_tables import feature_use, fold_table, summary_table
from essgui.figures.classifier import fold_roc_plot
from essgui.figures.curves import roc_plot
from essgui.figures.plot import Plot
from essgui.io.table_writer import labelled
from essgui.methods.features import PAPER_SCORES, list_features, missing_features
from essgui.methods.gep.settings import preset_settings
from essgui.methods.learners import COMBINED, GEP, LEARNERS
from essgui.methods.method import Method
from essgui.methods.registry import METHODS

_SEEN = (
    "As in the paper, the formula of the fold with the most average AUC is applied to all "
    "proteins, so most of them are its training data. The out-of-fold figures have no such bias."
)


def reproduce_gep(
    dataset: Any,
    *,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
    population: int | None = None,
    generations: int | None = None,
    folds: int = FOLDS,
) -> dict[str, pd.DataFrame | Plot]:
    """Figures 1 and 2, Tables 1 and 2, and the formulas, by file name and in reading order."""
    loaded = as_dataset(dataset)
    settings = preset_settings("paper", population=population, generations=generations)
    usable = [f for f in list_features(loaded.evidence) if not f.unavailable]
    features = tuple(f.name for f in usable if f.by_default and f.source != "own")
    learners = tuple(key for key in LEARNERS if key != COMBINED.key)
    recipe = Recipe(learners, features, settings, folds, random_state, final=False)
    training = train_models(loaded, recipe, progress.part(0, 0.98))
    curves, by_fold = _curves(loaded, training), fold_table(training)
    caveats = [missing_features(loaded.evidence)]
    if settings != preset_settings("paper"):
        caveats.append(
            f"A population of {settings.population:,} for {settings.generations:,} generations "
            "is not the paper's size."
        )

    def table(frame: pd.DataFrame, title: str, note: str = "") -> pd.DataFrame:
        if not is_papers_data(loaded):
            frame = frame.drop(columns=[c for c in frame if str(c).startswith("published")])
        frame = labelled(frame, loaded)
        frame.attrs = {"title": title, "note": " ".join(filter(None, [note, *caveats]))}
        return frame

    figure_1, essential = fold_roc_plot(training), int(loaded.key.essential.sum())
    theirs = f" {published.FIGURE_1}" if is_papers_data(loaded) else ""
    return {
        "gep-figure-1": replace(
            figure_1, title="GEP Figure 1: ROC of each fold", note=figure_1.note + theirs
        ),
        "gep-figure-2": replace(
            roc_plot(curves, bold=next(iter(curves))),
            title="GEP Figure 2: GEP against single features",
            note=_SEEN,
        ),
        "gep-table-1": table(
            _table_1(curves, essential),
            f"GEP Table 1: the top {essential:,} proteins called essential",
            _SEEN,
        ),
        "gep-table-2": table(
            _table_2(by_fold),
            "GEP Table 2: mean held-out AUC against other learners",
            "Ours are scikit-learn's nearest counterparts of the WEKA learners, on the same folds. "
            "The Bayes network and the naive Bayes tree have none.",
        ),
        "gep-features": table(
            _features(training),
            "GEP: the features that the folds' formulas use",
            "The paper shows only its best formula. Its compartments came from eSLDB.",
        ),
        "gep-formulas": table(
            by_fold.loc[by_fold["model"] == GEP.key, ["fold", "auc", "size", "formula"]].astype(
                {"size": int}
            ),
            "GEP: each fold's formula and held-out AUC",
        ),
    }


def _curves(dataset: Dataset, training: Training) -> dict[Method, Outcome]:
    areas = np.array([outcome.auc for outcome in training.outcomes(GEP.key)])
    model = training.fold_fits[np.abs(areas - areas.mean()).argmin()].fit.models[-1]
    seen = model.scores(model.inputs(dataset.evidence), dataset.network.size)
    share = 1 - 1 / training.recipe.folds
    methods = [
        Method.of_scores("gep", f"GEP ({share:.0%} training data)", seen, colour=GEP.colour),
        Method.of_scores("out-of-fold", "GEP (out-of-fold)", training.scores[GEP.key]),
        *(
            METHODS[key].affordable(dataset.evidence)
            for key in PAPER_SCORES
            if key in training.titles
        ),
    ]
    return {method: judge(method.rank(dataset.evidence), dataset.key) for method in methods}


def _table_1(curves: dict[Method, Outcome], top: int) -> pd.DataFrame:
    rows = []
    for method, outcome in curves.items():
        theirs = dict(zip(published.MEASURES, published.TABLE_1.get(method.key, ()), strict=False))
        row: dict[str, Any] = {"method": method.name}
        for measure, value in (outcome.at_cutoff(top) | {"auc": outcome.auc}).items():
            row |= {measure: value, f"published_{measure}": theirs.get(measure, np.nan)}
        rows.append(row)
    return pd.DataFrame(rows)


def _table_2(by_fold: pd.DataFrame) -> pd.DataFrame:
    ours = summary_table(by_fold).set_index("model")[["auc", "auc_lowest", "auc_highest", "aupr"]]
    theirs = pd.DataFrame(published.TABLE_2, columns=["model", "published_as", "published_auc"])
    table = pd.concat([theirs, pd.DataFrame({"model": ["logistic"]})], ignore_index=True)
    table = table.join(ours, on="model")
    names = {key: learner.name for key, learner in LEARNERS.items()}
    table["model"] = table["model"].map(names).fillna("No counterpart of " + table["published_as"])
    return table


def _features(training: Training) -> pd.DataFrame:
    table = feature_use(training)
    found = table["feature"].isin(published.FEATURES)
    return table.assign(published_formula=np.where(found, "yes", "")).drop(columns="feature")
