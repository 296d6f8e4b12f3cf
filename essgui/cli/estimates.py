"""`essgui recovery`."""

from typing import Annotated

import typer

from essgui.api import estimates
from essgui.cli.data_options import with_dataset
from essgui.cli.options import Methods, Out, RandomState, with_seeds
from essgui.cli.output import emit, shown_progress
from essgui.data.dataset import Dataset
from essgui.data.defaults import RANDOM_STATE


@with_dataset
@with_seeds
def recovery(
    dataset: Dataset,
    seeds: list[str] | None,
    method: Methods = None,
    current: Annotated[
        str | None, typer.Option(help="The method to beat: ceppk, or cppk without expression.")
    ] = None,
    random_state: RandomState = RANDOM_STATE,
    out: Out = None,
) -> None:
    """Compare methods with no answer key: hide some seeds and see how early each finds them."""
    with shown_progress() as progress:
        table = estimates.recovery(
            dataset, seeds, method, current=current, random_state=random_state, progress=progress
        )
    emit(table, out)
