"""What can be done with some proteins, wherever they were chosen."""

import textwrap
from functools import partial

import numpy as np
import pandas as pd
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QInputDialog, QMenu, QWidget

from essgui.data.arrays import Indices
from essgui.data.links import link_outs
from essgui.data.text import counted
from essgui.gui.widgets.controls import add_item
from essgui.io.table_writer import table_text
from essgui.workspace.plan import Action
from essgui.workspace.wording import standing
from essgui.workspace.workspace import Workspace

STEERING: dict[Action, tuple[str, str]] = {
    "add": ("Add now", "Make it the next pick. It is marked as yours, not as the method's."),
    "skip": ("Skip", "Not worth testing: it takes no rank, but still supports its neighbours."),
    "reject": ("Reject", "It never joins and never supports others."),
}


def describe(workspace: Workspace, protein: int) -> str:
    """A few lines for a tooltip."""
    dataset = workspace.dataset
    name, identifier = dataset.names.name[protein], dataset.network.proteins[protein]
    lines = [
        name if name == identifier else f"{name} ({identifier})",
        f"{standing(workspace, protein)}, {dataset.network.degree[protein]:,} interactions",
        textwrap.shorten(dataset.names.description[protein], 260, placeholder="…"),
        workspace.decision(protein).note,
    ]
    return "\n".join(filter(None, lines))


def fill_protein_menu(menu: QMenu, workspace: Workspace, proteins: Indices) -> None:
    if not len(proteins):
        return
    seeds = bool(np.isin(proteins, workspace.seeds).all())
    text = "Remove from the seeds" if seeds else "Use as seed" + "s" * (len(proteins) > 1)
    add_item(menu, text, partial(workspace.tick_seeds, proteins, not seeds))
    for action, (text, hint) in STEERING.items():
        possible = len(workspace.steerable(proteins, action)) > 0
        steer = partial(workspace.steer, proteins, action)
        add_item(menu, text, steer, enabled=possible, hint=hint)
    fill_record_menu(menu, workspace, proteins)
    menu.addSeparator()
    add_item(menu, "Copy names", partial(copy_names, workspace, proteins))
    if len(proteins) == 1:
        fill_link_menu(menu.addMenu("Look up in"), workspace, int(proteins[0]))
    menu.addSeparator()


def fill_record_menu(menu: QMenu, workspace: Workspace, proteins: Indices) -> None:
    """Lab results, notes, and taking decisions back."""
    decisions = [workspace.decision(protein) for protein in proteins]
    record = partial(workspace.record_result, proteins)
    add_item(menu, "Lab result: essential", partial(record, True), hint="It becomes a seed.")
    add_item(menu, "Lab result: not essential", partial(record, False), hint="It is rejected.")
    add_item(menu, "Note…", partial(ask_note, menu.parentWidget(), workspace, proteins))
    if any(decision.essential is not None for decision in decisions):
        add_item(menu, "Clear the lab result", partial(record, None))
    if any(decision.action for decision in decisions):
        add_item(menu, "Take back add, skip or reject", partial(workspace.steer, proteins, ""))


def fill_link_menu(menu: QMenu, workspace: Workspace, protein: int) -> None:
    for title, address in link_outs(workspace.dataset, protein):
        add_item(menu, title, partial(QDesktopServices.openUrl, QUrl(address)))
    if menu.isEmpty():
        menu.addAction("No database knows this identifier").setEnabled(False)


def ask_note(parent: QWidget | None, workspace: Workspace, proteins: Indices) -> None:
    if len(proteins):
        old, dataset = workspace.decision(proteins[0]).note, workspace.dataset
        note, accepted = QInputDialog.getText(parent, "Note", "Your note:", text=old)
        if accepted and workspace.dataset is dataset:
            workspace.annotate(proteins, note.strip())


def copy_names(workspace: Workspace, proteins: Indices) -> None:
    names = pd.DataFrame({"name": workspace.dataset.names.name[proteins]})
    QApplication.clipboard().setText(table_text(names, "\t").partition("\n")[2].rstrip("\n"))
    workspace.said.emit(f"Copied {counted(len(proteins), 'name')}.")
