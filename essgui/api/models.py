"""Training classifiers and applying saved ones."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from threading import Event
from typing import Any

import pandas as pd

from essgui.api.datasets import as_dataset
from essgui.api.values import listed
from essgui.data.defaults import RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.evaluation import training_tables as tables
from essgui.evaluation.training import FOLDS, Recipe, train_models
from essgui.io.table_writer import check_table_path, labelled, write_table
from essgui.methods.features import missing_features, sampling_note
from essgui.methods.gep.model import Model
from essgui.methods.gep.settings import DEFAULT_PRESET, preset_settings
from essgui.methods.learners import GEP, learner_keys

File = str | PathLike[str]


def train(
    dataset: Any,
    models: str | Iterable[str] = GEP.key,
    folds: int = FOLDS,
    *,
    preset: str = DEFAULT_PRESET,
    features: str | Iterable[str] | None = None,
    max_size: int | None = None,
    save: File | None = None,
    out_of_fold: File | None = None,
    skip_unknown: bool = False,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
    enough: Event | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Cross-validate models on the same folds: a row for each model and fold.

    `settings`, such as `population`, change the preset. With GEP, `attrs["model"]` is a formula
    learned from all proteins, of at most `max_size`, which `save` writes as JSON, and
    `attrs["sizes"]` lists the formulas to choose from. `out_of_fold` is a table file for every
    protein's held-out scores. `attrs["note"]` says which features were missing or sampled.
    Setting `enough` from another thread ends early, with the best formula so far.
    """
    recipe = Recipe(
        learner_keys(models),
        None if features is None else tuple(listed(features)),
        preset_settings(preset, **settings),
        folds,
        random_state,
        skip_unknown,
    )
    if save and GEP.key not in recipe.learners:
        raise EssguiError("Only a GEP formula can be saved. Add gep to the models.")
    if save and (Path(save).is_dir() or not Path(save).parent.is_dir()):
        raise EssguiError(f"Cannot write {save}: name a file in a folder that exists.")
    if out_of_fold:
        check_table_path(out_of_fold)
    loaded = as_dataset(dataset)
    training = train_models(loaded, recipe, progress, enough)
    if not (training.final or training.scores):
        raise EssguiError("Training was stopped before it had any result.")
    table = labelled(tables.fold_table(training), loaded)
    missing = missing_features(loaded.evidence) if features is None and training.titles else ""
    notes = [missing and f"Some of the paper's features are left out. {missing}"]
    notes.append(sampling_note(loaded.evidence, training.titles))
    if not training.finished:
        notes.append("Stopped early: this is the best formula so far, and the finished folds.")
    if training.final:
        model = training.final.models[-1 if max_size is None else training.final.within(max_size)]
        if max_size is not None and model.size > max_size:
            notes.append(f"No formula is as short as {max_size}; the shortest is used.")
        table.attrs |= {"model": model, "sizes": tables.size_table(training).to_dict("records")}
        if save:
            model.save(save)
    if out_of_fold:
        write_table(tables.out_of_fold_table(loaded, training), out_of_fold)
    table.attrs["note"] = " ".join(filter(None, notes))
    return table


def predict(dataset: Any, model: Model | File, *, progress: Progress = SILENT) -> pd.DataFrame:
    """Every protein ranked by a model, or by the one saved in a file. No labels are needed."""
    chosen = model if isinstance(model, Model) else Model.load(model)
    loaded = as_dataset(dataset)
    scores = chosen.scores(chosen.inputs(loaded.evidence, progress), loaded.network.size)
    table = tables.prediction_table(loaded, chosen, scores)
    table.attrs["note"] = sampling_note(loaded.evidence, chosen.features)
    return table
