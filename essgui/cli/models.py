"""`essgui train` and `predict`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Annotated

import typer

from essgui.api import models
from essgui.cli.data_options import with_dataset
from essgui.cli.options import Out, RandomState, SkipUnknown
from essgui.cli.output import emit, note, shown_progress
from essgui.data.dataset import Dataset
from essgui.data.defaults import RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.evaluation.training import FOLDS
from essgui.evaluation.training_tables import summary_table
from essgui.methods.gep.settings import DEFAULT_PRESET, PRESETS
from essgui.methods.learners import GEP, LEARNERS

_INTERRUPTED = 130


@contextmanager
def _first_interrupt() -> Iterator[Event]:
    """The first Ctrl+C only sets this event, so that the work so far is kept."""
    enough, usual = Event(), signal.getsignal(signal.SIGINT)

    def stop(*_: object) -> None:
        enough.set()
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, stop)
    try:
        yield enough
    finally:
        signal.signal(signal.SIGINT, usual)


def _setting(text: str) -> typer.models.OptionInfo:
    return typer.Option(help=text, rich_help_panel="Changes to the preset")


@with_dataset
def train(
    dataset: Dataset,
    model: Annotated[
        str, typer.Option(help=f"Keys, separated by commas: {', '.join(LEARNERS)}; or all.")
    ] = GEP.key,
    folds: Annotated[int, typer.Option(help="0 skips cross-validation.")] = FOLDS,
    preset: Annotated[str, typer.Option(help=f"For GEP: {', '.join(PRESETS)}.")] = DEFAULT_PRESET,
    use: Annotated[
        str | None,
        typer.Option(
            help="The features to learn from, separated by commas: method keys, compartments, "
            "your own columns, or the groups default, scores, compartments and own."
        ),
    ] = None,
    population: Annotated[int | None, _setting("Chromosomes in each generation.")] = None,
    generations: Annotated[int | None, _setting("How long evolution runs.")] = None,
    genes: Annotated[int | None, _setting("Terms in the weighted sum.")] = None,
    head: Annotated[int | None, _setting("The most functions that a gene can hold.")] = None,
    fitness: Annotated[str | None, _setting("sspn or auc.")] = None,
    size_penalty: Annotated[float | None, _setting("Fitness lost for each symbol.")] = None,
    max_size: Annotated[
        int | None, typer.Option(min=1, help="Keep the best formula of at most this size.")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Write the formula here, as JSON.")] = None,
    out_of_fold: Annotated[
        Path | None, typer.Option(help="Write every protein's held-out scores to this table.")
    ] = None,
    skip_unknown: SkipUnknown = False,
    random_state: RandomState = RANDOM_STATE,
    out: Out = None,
) -> None:
    """Evolve a formula for essentiality, and cross-validate it beside other classifiers.

    Ctrl+C stops, and keeps the best formula so far. A second one quits at once.
    """
    with _first_interrupt() as enough, shown_progress() as progress:
        table = models.train(
            dataset,
            model,
            folds,
            preset=preset,
            features=use,
            max_size=max_size,
            save=save,
            out_of_fold=out_of_fold,
            skip_unknown=skip_unknown,
            random_state=random_state,
            progress=progress,
            enough=enough,
            population=population,
            generations=generations,
            genes=genes,
            head=head,
            fitness=fitness,
            size_penalty=size_penalty,
        )
    for row in summary_table(table).itertuples():
        note(f"{LEARNERS[row.model].name}: mean held-out AUC {row.auc:.3f}, AUPR {row.aupr:.3f}")
    if formula := table.attrs.get("model"):
        note(f"Formula from {formula.trained_on}, size {formula.size}:\n  {formula.text}")
        note(f"Essential above {formula.threshold:.4g}. {f'Saved to {save}.' if save else ''}")
    emit(table, out)
    if enough.is_set():
        raise typer.Exit(_INTERRUPTED)


@with_dataset
def predict(
    dataset: Dataset,
    load: Annotated[Path | None, typer.Option(help="A model saved by `essgui train`.")] = None,
    out: Out = None,
) -> None:
    """Rank every protein by a saved formula. The dataset needs its features, but no labels."""
    if load is None:
        raise EssguiError("Name the model with --load FILE. `essgui train --save FILE` makes one.")
    with shown_progress() as progress:
        table = models.predict(dataset, load, progress=progress)
    emit(table, out)
