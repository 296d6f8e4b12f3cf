"""Reproducing a paper: its tables and figures are written to a folder and shown here."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QListWidget, QStackedWidget, QWidget

from essgui.api.papers import reproduce
from essgui.data.progress import Progress
from essgui.evaluation.cppk_published import DATASET
from essgui.export.printing import FIGURE_FORMATS
from essgui.figures.cppk_paper import Exhibits
from essgui.figures.plot import Plot
from essgui.gui.widgets import files
from essgui.gui.widgets.controls import button, column, panel, row, splitter
from essgui.gui.widgets.plot_view import PlotView
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.text import label, tip
from essgui.workspace.workspace import Workspace

_JOB = "reproduce"
_PAPERS = {
    "cppk": "CPPK and CEPPK, Li et al. 2014 (under a minute)",
    "gep": "GEP, Zhong et al. 2013 (several minutes)",
    "both": "Both papers (several minutes)",
}
_ABOUT = (
    "Press Reproduce and choose a folder. The paper's tables and figures are computed afresh, "
    "written there and shown here. On yeast DIP the published numbers stand beside ours."
)


class PaperPage(QWidget):
    """The result does not depend on the open dataset unless asked to, so it outlives a change."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.folder = workspace, Path()
        self.exhibits: Exhibits = {}
        self.paper, self.data, self.format = QComboBox(), QComboBox(), QComboBox()
        for key, text in _PAPERS.items():
            self.paper.addItem(text, key)
        self.data.addItems(["on the paper's data (yeast DIP)", "on the open dataset"])
        self.format.addItems([extension.upper() for extension in FIGURE_FORMATS])
        for box, name in (
            (self.paper, "Paper"),
            (self.data, "Data"),
            (self.format, "Figure files"),
        ):
            box.setAccessibleName(name)
            box.setToolTip(tip(name))
        self.run = button("Reproduce…", self._toggle, "Choose a folder for the files, and start.")
        self.open_folder = button("Open the folder", self._open_folder)
        self.open_folder.setEnabled(False)

        self.contents = QListWidget()
        self.contents.setAccessibleName("Tables and figures")
        self.contents.setWordWrap(True)
        self.contents.currentRowChanged.connect(self._show)
        self.plot = PlotView(workspace, "Figure", other_data=True)
        self.table = Table(workspace, "Table", other_data=True)
        self.table.horizontalHeader().setStretchLastSection(False)
        self.title, self.note = label(bold=True, wrap=True), label(muted=True, wrap=True)
        self.viewer = QStackedWidget()
        self.viewer.addWidget(self.plot)
        self.viewer.addWidget(panel(column(self.title, self.note, (self.table, 1), spacing=3)))
        self.plot.set_plot(Plot("", note=_ABOUT))
        self.contents.hide()
        controls = row(self.paper, self.data, self.format, self.run, self.open_folder, None)
        results = splitter("paper", (self.contents, 2), (self.viewer, 5))
        self.setLayout(column(controls, (results, 1), margin=6))

    def _toggle(self) -> None:
        jobs = self.workspace.jobs
        if _JOB in jobs.running:
            jobs.cancel(_JOB)
            return
        if (folder := files.ask_folder(self, "A folder for the tables and figures")) is None:
            return
        dataset = self.workspace.dataset if self.data.currentIndex() else DATASET
        paper, extension = self.paper.currentData(), self.format.currentText().lower()

        def work(progress: Progress) -> Exhibits:
            return reproduce(
                folder, paper, dataset=dataset, figure_format=extension, progress=progress
            )

        def arrive(exhibits: Exhibits) -> None:
            self.exhibits, self.folder = exhibits, folder
            self.contents.clear()
            self.contents.addItems([_title(stem, exhibits) for stem in exhibits])
            self.contents.setCurrentRow(0)
            self.contents.show()
            self.open_folder.setEnabled(True)
            self.workspace.said.emit(f"Wrote {len(exhibits):,} files to {folder}")

        jobs.start(_JOB, "Reproducing the paper", work, arrive, on_end=self._end, tied=False)
        self.run.setText("Stop")
        if not self.exhibits:
            self.plot.set_plot(Plot("", note="Computing. The status bar shows how far it is."))

    def _end(self) -> None:
        self.run.setText("Reproduce…")
        if not self.exhibits:
            self.plot.set_plot(Plot("", note=_ABOUT))

    def _show(self, place: int) -> None:
        if place < 0:
            return
        stem, exhibit = list(self.exhibits.items())[place]
        self.viewer.setCurrentIndex(0 if isinstance(exhibit, Plot) else 1)
        if isinstance(exhibit, Plot):
            self.plot.set_plot(exhibit)
            return
        self.title.setText(_title(stem, self.exhibits))
        self.note.setText(exhibit.attrs.get("note", ""))
        self.table.set_frame(exhibit, forms={"difference": "+.3f"})
        self.table.fit_columns()

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self.folder))


def _title(stem: str, exhibits: Exhibits) -> str:
    exhibit = exhibits[stem]
    return exhibit.title if isinstance(exhibit, Plot) else exhibit.attrs.get("title", stem)
