"""`essgui compare`, `study` and `reproduce`."""

from pathlib import Path
from typing import Annotated

import typer

from essgui.api import comparisons, papers
from essgui.cli.data_options import with_dataset
from essgui.cli.options import IncludeSeeds, Methods, Out, RandomState, SkipUnknown, with_seeds
from essgui.cli.output import emit, note, shown_progress
from essgui.data.dataset import Dataset
from essgui.data.defaults import CUTOFFS, RANDOM_STATE
from essgui.evaluation.comparison import CUTOFF
from essgui.evaluation.cppk_published import DATASET
from essgui.evaluation.perturbation import CHANGES
from essgui.evaluation.protocols import FOLDS, PERCENTS, STUDIES, percentages, whole_numbers

Tops = Annotated[str, typer.Option(help="The lengths of the top lists to judge.")]
Figures = Annotated[Path | None, typer.Option(help="Also write the plots to this folder.")]
FigureFormat = Annotated[str, typer.Option(help="png, svg or pdf.")]
SeedDraws = Annotated[
    Path | None, typer.Option(help="A file with a seed set a line, in place of random ones.")
]
_TOPS = ",".join(map(str, CUTOFFS))
_PERCENTS = ",".join(f"{percent:g}" for percent in PERCENTS)


@with_dataset
@with_seeds
def compare(
    dataset: Dataset,
    seeds: list[str] | None,
    method: Methods = None,
    against: Annotated[
        str | None,
        typer.Option(help="The method to measure differences from: ceppk, or else cppk."),
    ] = None,
    cutoff: Annotated[
        int, typer.Option(min=1, help="For SN, SP and the like, the differences and the overlap.")
    ] = CUTOFF,
    top: Tops = _TOPS,
    table: Annotated[
        str, typer.Option(help="measures, overlap, or unique (what only one method finds).")
    ] = "measures",
    include_seeds: IncludeSeeds = False,
    skip_unknown: SkipUnknown = False,
    figures: Figures = None,
    figure_format: FigureFormat = "png",
    random_state: RandomState = RANDOM_STATE,
    out: Out = None,
) -> None:
    """Judge methods side by side on one set of seeds; with no answer key, by seed recovery."""
    with shown_progress() as progress:
        result = comparisons.compare(
            dataset,
            seeds,
            method,
            against=against,
            cutoff=cutoff,
            tops=whole_numbers(top, "cut-offs"),
            table=table,
            include_seeds=include_seeds,
            skip_unknown=skip_unknown,
            figures=figures,
            figure_format=figure_format,
            random_state=random_state,
            progress=progress,
            on_slow=note,
        )
    emit(result, out)


@with_dataset
def study(
    dataset: Dataset,
    kind: Annotated[str, typer.Argument(metavar="STUDY", help=f"One of {', '.join(STUDIES)}.")],
    method: Methods = None,
    seed_count: Annotated[
        str | None,
        typer.Option(
            "--seed-count", "--random-seeds", help="Seeds to draw (100); for seed-count, a list."
        ),
    ] = None,
    seed_draws: SeedDraws = None,
    repeats: Annotated[int | None, typer.Option(help="20, or 5 in cross-validation.")] = None,
    folds: Annotated[int, typer.Option(help="For cross-validation; one is the seeds.")] = FOLDS,
    change: Annotated[str, typer.Option(help="For robustness.")] = ",".join(CHANGES),
    percent: Annotated[
        str, typer.Option(help="For robustness: the shares of interactions to change.")
    ] = _PERCENTS,
    top: Tops = _TOPS,
    include_seeds: IncludeSeeds = False,
    skip_unknown: SkipUnknown = False,
    each_trial: Annotated[
        bool, typer.Option("--each-trial", help="List the trials instead of their means.")
    ] = False,
    figures: Figures = None,
    figure_format: FigureFormat = "png",
    random_state: RandomState = RANDOM_STATE,
    out: Out = None,
) -> None:
    """Run one of the CPPK paper's studies, by default with its settings and its three methods."""
    with shown_progress() as progress:
        result = comparisons.study(
            dataset,
            kind,
            method,
            seed_counts=None if seed_count is None else whole_numbers(seed_count, "seed counts"),
            repeats=repeats,
            folds=folds,
            changes=change.lower().replace(",", " ").split(),
            percents=percentages(percent),
            tops=whole_numbers(top, "cut-offs"),
            seed_draws=seed_draws,
            include_seeds=include_seeds,
            skip_unknown=skip_unknown,
            each_trial=each_trial,
            figures=figures,
            figure_format=figure_format,
            random_state=random_state,
            progress=progress,
            on_slow=note,
        )
    emit(result, out)


def reproduce(
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("reproduction"),
    paper: Annotated[str, typer.Option(help="cppk, gep (takes minutes) or both.")] = "cppk",
    dataset: Annotated[
        str, typer.Option(help="Run the same evaluation on another dataset (a name or a file).")
    ] = DATASET,
    seed_draws: SeedDraws = None,
    figure_format: FigureFormat = "png",
    population: Annotated[int | None, typer.Option(help="Shrinks GEP's search.")] = None,
    generations: Annotated[int | None, typer.Option(help="Shortens GEP's search.")] = None,
    random_state: RandomState = RANDOM_STATE,
) -> None:
    """Write a paper's tables and figures to a folder, with the published numbers beside ours."""
    with shown_progress() as progress:
        exhibits = papers.reproduce(
            out,
            paper,
            dataset=dataset,
            seed_draws=seed_draws,
            figure_format=figure_format,
            population=population,
            generations=generations,
            random_state=random_state,
            progress=progress,
        )
    note(f"Wrote {len(exhibits):,} tables and figures to {out}.")
