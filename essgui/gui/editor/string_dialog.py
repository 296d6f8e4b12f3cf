"""Downloading any organism's network and names from STRING."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QWidget

from essgui.data.errors import EssguiError
from essgui.gui.editor.dialog import DatasetEditor
from essgui.gui.editor.job_bar import JobBar
from essgui.gui.editor.report_views import named
from essgui.gui.widgets.controls import button, column, row
from essgui.gui.widgets.text import label
from essgui.io.dataset_file import DatasetSpec
from essgui.io.downloads import STRING_ORGANISMS, string_spec
from essgui.io.loading import on_disk
from essgui.workspace.workspace import Workspace

_JOB = "string download"


class StringDialog(QDialog):
    """Once the files are here, the dataset editor opens on them, for the cut-off and the seeds."""

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Open an organism from STRING")
        self.workspace = workspace
        self.editor: DatasetEditor | None = None
        self.organism = named(QComboBox(editable=True), "Organism or taxon number")
        self.organism.addItems([f"{name} ({taxon})" for taxon, name in STRING_ORGANISMS.items()])
        self.organism.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.organism.setCurrentIndex(-1)
        if typed := self.organism.lineEdit():
            typed.setPlaceholderText("Choose one, or type a taxon number")
        self.kind = named(QComboBox(), "Kind of interaction")
        self.kind.addItems(["Physical interactions", "All functional associations"])
        self.message = label(wrap=True, bold=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bar = JobBar(workspace.jobs, _JOB)
        self.download = button("&Download", self._download)
        self.download.setDefault(True)
        form = QFormLayout()
        form.addRow("&Organism", self.organism)
        form.addRow("&Network", self.kind)
        about = label(
            "The number is the NCBI taxon that STRING shows for the organism; for bacteria it is "
            "usually a strain's. The network and its names are downloaded once from STRING 12.0 "
            "(CC BY 4.0). Next you choose the cut-off and add the essential genes you know.",
            muted=True,
            wrap=True,
        )
        actions = row((self.bar, 1), button("Cancel", self.reject), self.download)
        self.setLayout(column(form, about, self.message, None, actions, margin=12, spacing=10))
        self.resize(640, 270)

    def _download(self) -> None:
        found = re.search(r"(?:^|\(|txid)(\d{1,9})\)?$", self.organism.currentText().strip())
        if not found:
            self.message.setText("Choose an organism, or type its taxon number, such as 224308.")
            return
        spec = string_spec(int(found[1]), physical=self.kind.currentIndex() == 0)
        self.message.clear()
        self.download.setEnabled(False)
        self.workspace.jobs.start(
            _JOB,
            "Downloading",
            lambda progress: on_disk(spec, progress),
            lambda _: self._edit(spec),
            on_error=self._failed,
            on_end=lambda: self.download.setEnabled(True),
            tied=False,
        )

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, EssguiError):
            raise error
        self.message.setText(str(error))

    def _edit(self, spec: DatasetSpec) -> None:
        self.editor = DatasetEditor(self.workspace, parent=self.parentWidget(), spec=spec)
        self.editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.accept()
        self.editor.open()

    def done(self, result: int) -> None:
        self.workspace.jobs.cancel(_JOB)
        super().done(result)
