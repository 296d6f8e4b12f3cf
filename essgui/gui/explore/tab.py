"""Puts the Explore tab together."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from essgui.data.progress import Progress
from essgui.gui.explore.candidates_panel import CandidatesPanel
from essgui.gui.explore.crowding_notice import CrowdingNotice
from essgui.gui.explore.decisions_panel import DecisionsPanel
from essgui.gui.explore.look_menu import fill_look_menu
from essgui.gui.explore.network_view import NetworkView
from essgui.gui.explore.performance_panel import PerformancePanel
from essgui.gui.explore.player import Player
from essgui.gui.explore.proteins_panel import ProteinsPanel
from essgui.gui.explore.why_panel import NextPanel, WhyPanel
from essgui.gui.widgets import files
from essgui.gui.widgets.controls import (
    check_box,
    column,
    menu_button,
    panel,
    row,
    show_checked,
    small_button,
    splitter,
)
from essgui.gui.widgets.lazy_tabs import LazyTabs
from essgui.gui.widgets.protein_menu import copy_names
from essgui.gui.widgets.theme import Role
from essgui.workspace.drawing import Drawing
from essgui.workspace.workspace import Workspace

_SUBGRAPHS = "GraphML (*.graphml);;CX2 for Cytoscape (*.cx2)"


class ExploreTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.drawing = workspace, workspace.section(Drawing)
        self.proteins, self.candidates = ProteinsPanel(workspace), CandidatesPanel(workspace)
        self.player, self.network = Player(workspace), NetworkView(workspace)
        self.next, self.why = NextPanel(workspace), WhyPanel(workspace)
        self.results = LazyTabs(
            lambda: workspace,
            {
                "Performance": PerformancePanel,
                "Shortlist": "essgui.gui.bench.shortlist_panel:ShortlistPanel",
                "Enrichment": "essgui.gui.bench.enrichment_panel:EnrichmentPanel",
                "Decisions": DecisionsPanel,
            },
        )
        self.results.setAccessibleName("Results")
        self.neighbours = check_box(
            "Neighbours",
            lambda on: self.drawing.set_look(neighbours=on),
            "Also show the seeds' other neighbours (N).",
        )
        self.fit = small_button("Fit", self.network.fit, "Show everything that is drawn (F).")
        self.style_menu = menu_button("Style", lambda menu: fill_look_menu(menu, workspace))
        tools = row(self.neighbours, self.style_menu, self.fit, spacing=3)
        self.results.setCornerWidget(self.performance.controls)
        self.results.currentChanged.connect(lambda i: self.performance.controls.setVisible(i == 0))
        self.crowding = CrowdingNotice(
            workspace, self.network, lambda: self.results.choose("Shortlist")
        )
        picture = QFrame()
        picture.setFrameShape(QFrame.Shape.StyledPanel)
        picture.setBackgroundRole(Role.Base)
        picture.setLayout(
            column((self.network, 1), row((self.network.legend, 1), tools, margin=2), spacing=0)
        )
        picture.setAutoFillBackground(True)
        stage = panel(column(self.player, (picture, 1), spacing=4))
        left = splitter("lists", (self.proteins, 50), (self.candidates, 50), vertical=True)
        middle = splitter("stage", (stage, 63), (self.results, 37), vertical=True)
        right = panel(column(self.next, (self.why, 1), spacing=8))
        self.setLayout(column(splitter("columns", (left, 25), (middle, 56), (right, 19)), margin=6))
        self.setFocusProxy(self.network)
        self.player.jump.editingFinished.connect(self._leave_jump)
        self.drawing.changed.connect(self._show_look)

    @property
    def performance(self) -> PerformancePanel:
        return self.results.page("Performance")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space plays, unless a button or a table of check boxes has a use for it."""
        self.player.toggle() if event.key() == Qt.Key.Key_Space else super().keyPressEvent(event)

    def export_picture(self) -> None:
        scene, picture = self.drawing.scene, self.drawing.picture()
        workspace = self.workspace
        title = f"{workspace.dataset.title}: {workspace.method.name}, step {workspace.step:,}"
        if (
            scene
            and picture
            and (path := files.ask_save(self, "Save the picture", title, files.PICTURES))
        ):

            def write(progress: Progress) -> None:
                from essgui.export.network_figure import fully_named, save_picture

                save_picture(fully_named(scene, picture), path, title, progress)

            files.write_later(self.workspace, path, write)

    def export_subgraph(self) -> None:
        from essgui.export.subgraph import Subgraph

        subgraph, name = Subgraph.of(self.workspace), self.workspace.dataset.name
        if path := files.ask_save(self, "Export for Cytoscape", name, _SUBGRAPHS):
            files.write_later(self.workspace, path, partial(subgraph.save, path))

    def export_report(self, project: Path | None) -> None:
        from essgui.export.report import gather, render

        contents, name = gather(self.workspace, project), f"{self.workspace.dataset.name} report"
        if path := files.ask_save(self, "Write a report", name, "Web page (*.html)"):
            files.write_later(self.workspace, path, partial(render, contents, path))

    def copy_names(self) -> None:
        copy_names(self.workspace, self.why.subjects)

    def _leave_jump(self) -> None:
        """After Enter, the arrow keys step again."""
        if self.player.jump.hasFocus():
            self.network.setFocus()

    def _show_look(self) -> None:
        show_checked(self.neighbours, self.drawing.look.neighbours)
