"""Where the open dataset came from, and what was dropped on the way in."""

from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from essgui.gui.editor.report_views import UnmatchedNames, text_view
from essgui.gui.widgets.controls import button, column, row
from essgui.gui.widgets.text import label
from essgui.workspace.workspace import Workspace

_SIMULATED = "This organism is simulated. No name or interaction in it is real."


class SourcesDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Sources and import report")
        dataset = workspace.dataset
        provenance = dataset.provenance
        sources = [_SIMULATED] * dataset.simulated + [s.text() for s in provenance.sources]
        self.sources = text_view("Sources", "\n\n".join(sources) or "It was not read from files.")
        self.report = text_view(
            "Import report", "\n".join(provenance.lines()) or "No file was read."
        )
        self.unmatched = UnmatchedNames(workspace)
        self.unmatched.show_provenance(provenance)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Sources, import report and unmatched names")
        self.tabs.addTab(self.sources, "&Sources")
        self.tabs.addTab(self.report, "&Import report")
        self.tabs.addTab(self.unmatched, "&Unmatched names")
        heading = label(dataset.title, bold=True, wrap=True)
        self.setLayout(
            column(heading, (self.tabs, 1), row(None, button("Close", self.accept)), margin=12)
        )
        self.resize(860, 580)
