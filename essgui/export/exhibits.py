"""A set of tables and figures, written to one folder."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import pandas as pd

from essgui.data.dataset import Dataset
from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.export.figures import labelled_plot, save_plot
from essgui.export.printing import FIGURE_FORMATS
from essgui.figures.plot import Plot
from essgui.io.table_writer import labelled, write_table


def prepare_folder(folder: str | PathLike[str], figure_format: str) -> None:
    """Make the folder, so that a bad name or format is refused before any long work."""
    if figure_format not in FIGURE_FORMATS:
        raise EssguiError(
            f"Cannot write figures as {figure_format!r}. Choose from: {', '.join(FIGURE_FORMATS)}."
        )
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise EssguiError(
            f"Could not make the folder {folder}: {error.strerror}. Choose another."
        ) from error


def labelled_exhibits(
    exhibits: Mapping[str, pd.DataFrame | Plot], dataset: Dataset
) -> dict[str, pd.DataFrame | Plot]:
    """Each marked as simulated, if the dataset is."""
    return {
        stem: labelled_plot(one, dataset) if isinstance(one, Plot) else labelled(one, dataset)
        for stem, one in exhibits.items()
    }


def write_exhibits(
    exhibits: Mapping[str, pd.DataFrame | Plot],
    folder: str | PathLike[str],
    figure_format: str,
    progress: Progress = SILENT,
) -> None:
    """Each goes to a file named by its key."""
    for done, (stem, exhibit) in enumerate(exhibits.items()):
        progress.update(done / len(exhibits), f"Writing {stem}")
        if isinstance(exhibit, Plot):
            save_plot(exhibit, Path(folder, f"{stem}.{figure_format}"))
        else:
            write_table(exhibit, Path(folder, f"{stem}.csv"))
