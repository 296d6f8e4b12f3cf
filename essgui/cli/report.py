"""`essgui report`."""

from pathlib import Path
from typing import Annotated

import typer

from essgui.cli.output import note, shown_progress


def report(
    project: Annotated[Path, typer.Argument(help="A saved project.", show_default=False)],
    out: Annotated[Path, typer.Option(help="Write the page here (.html).", show_default=False)],
) -> None:
    """Write a project up as one web page: data, decisions, figures, candidates and methods."""
    from essgui.api import projects

    with shown_progress("Writing the report") as progress:
        projects.report(project, out, progress=progress)
    note(f"Wrote {out}.")
