"""Saving a table about the open dataset."""

from collections.abc import Callable

import pandas as pd
from PySide6.QtWidgets import QWidget

from essgui.gui.widgets import files
from essgui.io.table_writer import labelled, write_table
from essgui.workspace.workspace import Workspace


def export_table(
    parent: QWidget, workspace: Workspace, name: str, make: Callable[[], pd.DataFrame]
) -> None:
    """Ask for a file. `make` then runs in a job, so it must not touch the workspace."""
    dataset = workspace.dataset
    if path := files.ask_save(parent, f"Export: {name}", name, files.TABLES):
        files.write_later(workspace, path, lambda _: write_table(labelled(make(), dataset), path))
