"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from essgui.cli.output import note
from essgui.data.defaults import RANDOM_STATE
from essgui.data.errors import EssguiError


def _table_path(path: Path | None) -> Path | None:
    if path:
        from essgui.io.table_writer import check_table_path

        check_table_path(path)
    return path


Out = Annotated[
    Path | None,
    typer.Option(help="Write the table here (.csv, .tsv or .xlsx).", callback=_table_path),
]
RandomState = Annotated[int, typer.Option(min=0, help="Fixes everything that is random.")]
IncludeSeeds = Annotated[
    bool,
    typer.Option("--include-seeds", help="Count the seeds as hits. This flatters seeded methods."),
]
SkipUnknown = Annotated[
    bool, typer.Option("--skip-unknown", help="Leave out proteins of unknown status.")
]
Novel = Annotated[
    bool, typer.Option("--novel", help="Leave out proteins already known to be essential.")
]
Methods = Annotated[
    str | None, typer.Option("--method", help="Keys, separated by commas. See `essgui methods`.")
]
Project = Annotated[Path | None, typer.Argument(help="A saved project.", show_default=False)]

_SEED_OPTIONS = {
    "seeds": (
        Annotated[Path | None, typer.Option(help="A file of known essential proteins.")],
        None,
    ),
    "random_seeds": (
        Annotated[int | None, typer.Option(help="Draw this many from the known essentials.")],
        None,
    ),
    "random_state": (RandomState, RANDOM_STATE),
}


def with_seeds(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the SEEDS options. Put it below `@with_dataset`.

    Its `seeds` parameter receives the matched identifiers, or None if no seeds were asked for.
    It may also have a `random_state` parameter.
    """
    own = inspect.signature(command, eval_str=True).parameters

    @functools.wraps(command)
    def run(
        *, seeds: Path | None, random_seeds: int | None, random_state: int, **rest: Any
    ) -> None:
        if "random_state" in own:
            rest["random_state"] = random_state
        command(seeds=_choose(rest["dataset"], seeds, random_seeds, random_state), **rest)

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [p.replace(kind=keyword) for p in own.values() if p.name not in _SEED_OPTIONS]
    for name, (annotation, default) in _SEED_OPTIONS.items():
        parameters.append(inspect.Parameter(name, keyword, annotation=annotation, default=default))
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in parameters}
    return run


def _choose(dataset: Any, file: Path | None, count: int | None, state: int) -> list[str] | None:
    from essgui.api.seeds import random_seeds, seed_indices

    if file is None and count is None:
        return None
    if dataset is None:
        raise EssguiError(
            "A file named on its own is a project, which has its own seeds. For a network, "
            "write --network FILE."
        )
    if count is None:
        return list(dataset.network.proteins[seed_indices(dataset, file, on_unmatched=note)])
    if file is not None:
        raise EssguiError("Give either --seeds or --random-seeds, not both.")
    return random_seeds(dataset, count, state)
