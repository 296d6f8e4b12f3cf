"""`essgui datasets` and `essgui inspect`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from essgui.cli.data_options import with_dataset
from essgui.cli.options import Out
from essgui.cli.output import emit, note


def datasets(out: Out = None) -> None:
    """List the catalogue."""
    from essgui.api import datasets as api

    emit(api.datasets(), out)
    note("Any organism in STRING opens as string-TAXON, such as --dataset string-224308.")


@with_dataset
def inspect(
    dataset: Any,
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON, in full.")] = False,
    unmatched: Annotated[
        Path | None, typer.Option(help="Write every unmatched name to this table.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(help="Write these choices as a dataset file (.toml).")
    ] = None,
) -> None:
    """Say what was read, matched and dropped."""
    from essgui.api import datasets as api
    from essgui.io.dataset_file import DatasetSpec, write_dataset_file

    facts = api.inspect(dataset)
    if unmatched:
        emit(dataset.provenance.unmatched_table(), unmatched, dataset)
    if save:
        write_dataset_file(DatasetSpec.model_validate(dataset.provenance.spec), save)
    if as_json:
        print(json.dumps(facts, indent=2))
        return
    lines = [
        "{title}: {proteins:,} proteins, {interactions:,} interactions".format_map(facts),
        "{essential:,} essential, {non_essential:,} not essential, {unknown:,} unknown "
        "(answer key: {answer_key})".format_map(facts),
        "",
        *dataset.provenance.lines(),
        *(["", "Sources:"] if dataset.provenance.credits else []),
        *(f"  {credit}" for credit in dataset.provenance.credits),
    ]
    typer.echo("\n".join(lines).rstrip().encode(errors="replace"))
