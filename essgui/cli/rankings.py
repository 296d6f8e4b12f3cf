"""`essgui expand`, `rank` and `methods`."""

from typing import Annotated

import typer

from essgui.api import rankings
from essgui.cli.data_options import with_dataset
from essgui.cli.options import Methods, Novel, Out, Project, RandomState, with_seeds
from essgui.cli.output import emit, shown_progress
from essgui.data.dataset import Dataset
from essgui.data.defaults import RANDOM_STATE, STEPS
from essgui.data.errors import EssguiError


@with_dataset
@with_seeds
def expand(
    dataset: Dataset | None,
    seeds: list[str] | None,
    project: Project = None,
    method: Annotated[
        str | None,
        typer.Option(help="ceppk (the default, given expression), cppk, cdpk or any other key."),
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, help=f"How many picks ({STEPS}, or a project's own step).")
    ] = None,
    novel: Novel = False,
    stability: Annotated[
        int | None,
        typer.Option(min=1, metavar="K", help="Add how often each pick stays in the top K."),
    ] = None,
    random_state: RandomState = RANDOM_STATE,
    out: Out = None,
) -> None:
    """List candidates in the order that they join the seeds, with the evidence for each."""
    with shown_progress() as progress:
        if project is not None:
            from essgui.api.projects import replay

            table = replay(
                project,
                steps,
                novel=novel,
                stability=stability,
                random_state=random_state,
                progress=progress,
            )
        elif seeds is None and not method:
            raise EssguiError("An expansion needs seeds. Add --seeds FILE or --random-seeds N.")
        else:
            table = rankings.expand(
                dataset,
                seeds,
                method,
                steps or STEPS,
                novel=novel,
                stability=stability,
                random_state=random_state,
                progress=progress,
            )
    emit(table, out)


@with_dataset
@with_seeds
def rank(
    dataset: Dataset, seeds: list[str] | None, method: Methods = None, out: Out = None
) -> None:
    """Score every protein by one or more methods. Higher is more essential."""
    if not method:
        raise EssguiError("Say which scores you want, as in --method dc,nc. See `essgui methods`.")
    with shown_progress() as progress:
        table = rankings.rank(dataset, method, seeds, progress=progress)
    emit(table, out)


def methods(out: Out = None) -> None:
    """List the methods, with what each needs."""
    emit(rankings.list_methods(), out)
