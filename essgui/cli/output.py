"""Tables go to standard output or a file; notes and progress go to standard error."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Timer
from typing import TYPE_CHECKING

from essgui.data.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

    from essgui.data.dataset import Dataset

_BAR_DELAY_SECONDS = 0.7


def note(text: str) -> None:
    if text:
        print(text, file=sys.stderr)


def emit(frame: pd.DataFrame, out: Path | None, dataset: Dataset | None = None) -> None:
    """Say the table's note, and write it, marked as simulated if the dataset is."""
    from essgui.io.table_writer import labelled, table_text, write_table

    note(frame.attrs.get("note", ""))
    frame = labelled(frame, dataset)
    if out:
        write_table(frame, out)
        note(f"Wrote {len(frame):,} rows to {out}.")
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(table_text(frame).encode())
        sys.stdout.buffer.flush()


@contextmanager
def shown_progress(label: str = "Working") -> Iterator[Progress]:
    """A bar on a terminal, once the work has turned out to be slow."""
    if not (sys.stderr and sys.stderr.isatty()):  # the windowed launcher has no streams
        yield Progress()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    bar = bars.Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task(label, total=1)
    delay = Timer(_BAR_DELAY_SECONDS, bar.start)
    with ExitStack() as ending:
        for step in (bar.stop, delay.join, delay.cancel):
            ending.callback(step)
        delay.start()
        yield Progress(
            lambda fraction, text: bar.update(task, completed=fraction, description=text or None)
        )
