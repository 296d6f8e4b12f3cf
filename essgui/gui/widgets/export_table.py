"""Saving a table, which is labelled if it is about simulated data."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import pandas as pd
from PySide6.QtWidgets import QWidget

from essgui.gui.widgets import files
from essgui.io.table_writer import labelled, write_table

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace


def export_table(
    parent: QWidget,
    workspace: Workspace,
    name: str,
    make: Callable[[], pd.DataFrame],
    other_data: bool = False,
) -> None:
    """Ask for a file. `make` then runs in a job, so it must not touch the workspace."""
    dataset = None if other_data else workspace.dataset
    if path := files.ask_save(parent, f"Export: {name}", name, files.TABLES):
        files.write_later(
            workspace, path, lambda progress: write_table(labelled(make(), dataset), path, progress)
        )
