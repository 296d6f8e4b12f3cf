"""The DATA options, which every command that needs a dataset shares."""

import functools
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from essgui.cli.arguments import check_outputs
from essgui.cli.options import offer
from essgui.cli.output import note, shown_progress
from essgui.data.errors import EssguiError

if TYPE_CHECKING:
    from essgui.io.dataset_file import DatasetSpec


class Key(StrEnum):
    COMPLETE = "complete"
    PARTIAL = "partial"


def _option(kind: Any, text: str, *flags: str, metavar: str | None = None) -> Any:
    option = typer.Option(
        *flags, help=text, metavar=metavar, rich_help_panel="Data", show_default=False
    )
    return Annotated[kind | None, option]


_FILES = {
    "network": "The interactions.",
    "essential": "Essential proteins: a list, or a table with a status column.",
    "non_essential": "Proteins known not to be essential.",
    "expression": "An expression matrix.",
    "localisation": "Each protein's compartments.",
    "orthology": "Each protein's number of orthologs.",
    "complexes": "Protein complexes.",
    "names": "Names, aliases or a probe table. May be repeated.",
    "gene_sets": "Gene sets for enrichment.",
    "features": "Further numbers for each protein. May be repeated.",
}
_OPTIONS = {
    "dataset": _option(
        str,
        "A name from `essgui datasets`, string-TAXON, or a dataset file. The default is the demo.",
        metavar="NAME|FILE.toml",
    ),
    **{role: _option(list[Path], text, metavar="FILE") for role, text in _FILES.items()},
    "min_score": _option(float, "The lowest confidence kept. For STRING the default is 400."),
    "organism": _option(str, "A taxon number, or all. The default is the network's commonest."),
    "keep": _option(str, "Keep interactions that are not physical: genetic,protein-dna."),
    "aliases": _option(bool, "Match files through the names files too.", "--aliases/--no-aliases"),
    "answer_key": _option(
        Key, "Whether the essential list is a whole screen or what is known so far."
    ),
    "settings": _option(
        list[str],
        "Any setting of a file, such as essential.sheet=Screen.",
        "--set",
        metavar="ROLE.SETTING=VALUE",
    ),
}


def _described(options: dict[str, Any]) -> "DatasetSpec | None":
    """Take the DATA options out of a command's options. None if there are none."""
    given = {name: value for name in _OPTIONS if (value := options.pop(name)) not in (None, [])}
    if not given:
        return None
    from essgui.api.datasets import describe

    settings: dict[str, dict[str, Any]] = {
        "network": {
            name: given[name] for name in ("min_score", "organism", "keep") if name in given
        }
    }
    for setting in given.get("settings", ()):
        target, equals, value = setting.partition("=")
        role, _, name = target.strip().replace("-", "_").partition(".")
        if not equals or not name or role not in _FILES:
            raise EssguiError(
                f"--set {setting!r} should read ROLE.SETTING=VALUE, such as essential.sheet=S1. "
                f"The roles are {', '.join(_FILES)}."
            )
        settings.setdefault(role, {})[name] = value
    key = given.get("answer_key")
    files = {role: given.get(role) for role in _FILES}
    return describe(
        given.get("dataset"), files, settings, given.get("aliases"), key and key == Key.COMPLETE
    )


def with_dataset(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the DATA options, and pass it the loaded `dataset`.

    If the command has a `project` and one is given, it gets None: the project has its own data.
    """

    @functools.wraps(command)
    def run(**options: Any) -> None:
        named = [options["dataset"]] if options["dataset"] else []
        spec = _described(options)
        check_outputs(options, named + [file.path for file in (spec.files if spec else ())])
        if options.get("project") is not None:
            if spec:
                raise EssguiError("A project has its own data. Leave out the data options.")
            if options.get("method"):
                raise EssguiError("A project has its own method. Leave out --method.")
            return command(dataset=None, **options)
        from essgui.io.loading import find_spec, load_dataset

        with shown_progress("Loading") as progress:
            dataset = load_dataset(spec or find_spec("demo"), progress)
        if not spec:
            note("No data was given, so this is the simulated demo.")
        for warning in dataset.provenance.warnings:
            note(f"Warning: {warning}")
        return command(dataset=dataset, **options)

    return offer(run, _OPTIONS, instead_of="dataset")
