"""`essgui shortlist` and `enrich`."""

from pathlib import Path
from typing import Annotated

import typer

from essgui.api import candidates
from essgui.api.rankings import candidates_of
from essgui.api.seeds import seed_indices
from essgui.cli.data_options import with_dataset
from essgui.cli.options import Novel, Out, Project, with_seeds
from essgui.cli.output import emit, note, shown_progress
from essgui.data.dataset import Dataset
from essgui.data.defaults import BENCH_BUDGET
from essgui.data.errors import EssguiError
from essgui.data.progress import Progress
from essgui.evaluation.enrichment import SOURCES
from essgui.evaluation.shortlist import PER_CLUSTER
from essgui.workspace.candidates import Candidates

OneMethod = Annotated[
    str | None, typer.Option(help="A key from `essgui methods`. By default ceppk, or else cppk.")
]


@with_dataset
@with_seeds
def shortlist(
    dataset: Dataset | None,
    seeds: list[str] | None,
    project: Project = None,
    method: OneMethod = None,
    size: Annotated[int, typer.Option(min=1, help="How many proteins.")] = BENCH_BUDGET,
    per_cluster: Annotated[
        int, typer.Option(min=0, help="At most this many from a cluster; 0 for no limit.")
    ] = PER_CLUSTER,
    novel: Novel = False,
    out: Out = None,
) -> None:
    """List the best candidates to test, spread over the network's clusters."""
    with shown_progress() as progress:
        run = _run(dataset, seeds, project, method, progress.part(0, 0.5))
        table = candidates.shortlist_of(run, size, per_cluster, novel, progress.part(0.5, 1))
    emit(table, out)


@with_dataset
@with_seeds
def enrich(
    dataset: Dataset | None,
    seeds: list[str] | None,
    project: Project = None,
    method: OneMethod = None,
    top: Annotated[
        int | None, typer.Option(min=1, help=f"How many candidates ({BENCH_BUDGET} by default).")
    ] = None,
    proteins: Annotated[
        Path | None, typer.Option(help="Test the proteins in this file instead of candidates.")
    ] = None,
    terms: Annotated[
        str | None, typer.Option(help=f"Any of {', '.join(SOURCES)}, separated by commas.")
    ] = None,
    out: Out = None,
) -> None:
    """Find the gene sets and complexes that the candidates, or a list of yours, are rich in."""
    with shown_progress() as progress:
        if proteins is None:
            run = _run(dataset, seeds, project, method, progress.part(0, 0.5))
            dataset, chosen = run.dataset, run.run.picks[: top or BENCH_BUDGET]
        elif dataset is None or seeds or method or top:
            raise EssguiError(
                "--proteins names the proteins to test, so leave out the project, the seeds, "
                "--method and --top."
            )
        else:
            chosen = seed_indices(dataset, proteins, on_unmatched=note)
        names = list(dataset.network.proteins[chosen])
        table = candidates.enrich(dataset, names, terms, progress=progress.part(0.5, 1))
    emit(table, out)


def _run(
    dataset: Dataset | None,
    seeds: list[str] | None,
    project: Path | None,
    method: str | None,
    progress: Progress,
) -> Candidates:
    if project is None:
        return candidates_of(dataset, seeds, method, progress)
    from essgui.api.projects import opened

    with opened(project, progress) as workspace:
        return workspace.candidates()
