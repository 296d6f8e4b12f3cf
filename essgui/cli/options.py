"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable, Mapping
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
    "seeds": Annotated[Path | None, typer.Option(help="A file of known essential proteins.")],
    "random_seeds": Annotated[
        int | None, typer.Option(help="Draw this many from the known essentials.")
    ],
}


def offer(
    wrapper: Callable[..., None], options: Mapping[str, Any], instead_of: str, **defaults: Any
) -> Callable[..., None]:
    """Show the parser `options` in place of one parameter of the command that is wrapped."""
    keyword = inspect.Parameter.KEYWORD_ONLY
    own = inspect.signature(wrapper, eval_str=True).parameters
    parameters = {name: p.replace(kind=keyword) for name, p in own.items() if name != instead_of}
    for name, kind in options.items():
        parameters[name] = inspect.Parameter(
            name, keyword, annotation=kind, default=defaults.get(name)
        )
    wrapper.__signature__ = inspect.Signature([*parameters.values()])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {name: p.annotation for name, p in parameters.items()}
    return wrapper


def with_seeds(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the SEEDS options. Put it below `@with_dataset`.

    Its `seeds` parameter receives the matched identifiers, or None if no seeds were asked for.
    It may also have a `random_state` parameter.
    """
    own = inspect.signature(command).parameters

    @functools.wraps(command)
    def run(
        *, seeds: Path | None, random_seeds: int | None, random_state: int, **rest: Any
    ) -> None:
        if "random_state" in own:
            rest["random_state"] = random_state
        command(seeds=_choose(rest["dataset"], seeds, random_seeds, random_state), **rest)

    options = _SEED_OPTIONS | {"random_state": RandomState}
    return offer(run, options, instead_of="seeds", random_state=RANDOM_STATE)


def _choose(dataset: Any, file: Path | None, count: int | None, state: int) -> list[str] | None:
    from essgui.api.seeds import random_seeds, seed_indices

    if file is None and count is None:
        return None
    if dataset is None:
        raise EssguiError(
            "A file named on its own is a project, which has its own seeds. For data, write "
            "--network FILE or --dataset FILE.toml."
        )
    if count is None:
        return list(dataset.network.proteins[seed_indices(dataset, file, on_unmatched=note)])
    if file is not None:
        raise EssguiError("Give either --seeds or --random-seeds, not both.")
    return random_seeds(dataset, count, state)
