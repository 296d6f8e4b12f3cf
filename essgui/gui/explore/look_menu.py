"""The choices of what the network picture shows, and how."""

from functools import partial

from PySide6.QtWidgets import QMenu

from essgui.gui.widgets.controls import add_item
from essgui.gui.widgets.method_menu import method_hint, method_title
from essgui.gui.widgets.text import literal
from essgui.workspace.drawing import ALL_COMPARTMENTS, Drawing
from essgui.workspace.workspace import Workspace


def fill_look_menu(menu: QMenu, workspace: Workspace) -> None:
    drawing, evidence = workspace.section(Drawing), workspace.dataset.evidence
    look, choose = drawing.look, drawing.set_look
    colours, sizes = menu.addMenu("Colour by"), menu.addMenu("Size by")
    plain = partial(choose, colour_by="", compartment="")
    add_item(colours, "Known status", plain, checked=not (look.colour_by or look.compartment))
    add_item(sizes, "Nothing", partial(choose, size_by=""), checked=not look.size_by)
    places = colours.addMenu("Compartment")
    places.setEnabled(evidence.localisation is not None)
    for name in (ALL_COMPARTMENTS, *evidence.localisation.names) if evidence.localisation else ():
        title = "The largest few" if name == ALL_COMPARTMENTS else literal(name)
        chosen = partial(choose, colour_by="", compartment=name)
        add_item(places, title, chosen, checked=look.compartment == name)
    for target, current, fields in (
        (colours, look.colour_by, lambda key: {"colour_by": key, "compartment": ""}),
        (sizes, look.size_by, lambda key: {"size_by": key}),
    ):
        target.setToolTipsVisible(True)
        target.addSeparator()
        for method in workspace.offered_methods():
            add_item(
                target,
                literal(method_title(method, evidence)),
                partial(choose, **fields(method.key)),
                checked=current == method.key,
                enabled=not method.unavailable(evidence),
                hint=method_hint(method, evidence),
            )
    labelled = partial(choose, cluster_labels=not look.cluster_labels)
    add_item(menu, "Label clusters", labelled, checked=look.cluster_labels)
    add_item(menu, "Tidy the layout", drawing.tidy, hint="Lay it out afresh, after much steering.")
