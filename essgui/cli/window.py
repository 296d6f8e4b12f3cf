"""`essgui open`, which is also what `essgui` does with no command."""

from pathlib import Path
from typing import Annotated, Any

import typer

from essgui.cli.data_options import with_dataset
from essgui.gui.launch import launch


@with_dataset
def open_window(
    dataset: Any,
    project: Annotated[
        Path | None, typer.Argument(help="A project, a dataset file or a network file.")
    ] = None,
) -> None:
    """Open the window."""
    raise typer.Exit(launch(dataset, project))
