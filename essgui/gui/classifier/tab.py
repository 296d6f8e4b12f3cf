"""The Classifier tab: what to train on the left, the formula and its results on the right."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from essgui.gui.classifier.accuracy_page import AccuracyPage
from essgui.gui.classifier.formula_panel import FormulaPanel
from essgui.gui.classifier.predictions_page import PredictionsPage
from essgui.gui.classifier.setup_panel import SetupPanel
from essgui.gui.classifier.sizes_page import SizesPage
from essgui.gui.widgets.controls import column, splitter
from essgui.workspace.classifier import ClassifierSection
from essgui.workspace.workspace import Workspace

_REDRAW_MILLISECONDS = 120


class ClassifierTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.section = section = workspace.section(ClassifierSection)
        self.setup, self.formula = SetupPanel(section), FormulaPanel(section)
        self.accuracy, self.sizes = AccuracyPage(section), SizesPage(section)
        self.predictions = PredictionsPage(section)
        self.pages = QTabWidget()
        self.pages.setAccessibleName("Classifier results")
        self.pages.addTab(self.accuracy, "Accuracy")
        self.pages.addTab(self.predictions, "Predictions and tree")
        self.pages.addTab(self.sizes, "Shorter formulas")
        results = splitter("classifier-results", (self.formula, 4), (self.pages, 13), vertical=True)
        self.setLayout(column(splitter("classifier", (self.setup, 4), (results, 16)), margin=6))
        self.formula.opened.connect(lambda: self.pages.setCurrentWidget(self.predictions))
        self._timer = QTimer(self, singleShot=True, interval=_REDRAW_MILLISECONDS)
        self._timer.timeout.connect(self._refresh)
        self.pages.currentChanged.connect(self._refresh)
        for signal in (section.changed, workspace.judging_changed):
            signal.connect(self._follow)

    def _follow(self) -> None:
        """A training's results come in bursts, and only the latest is worth drawing."""
        if not self.section.is_training:
            self._refresh()
            return
        self.setup.refresh()
        if not self._timer.isActive():
            self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        """Only what is in view is drawn; the rest catches up when it is shown."""
        if self.isVisible():
            self.setup.refresh()
            self.formula.refresh()
            self.pages.currentWidget().refresh()  # type: ignore[attr-defined]
