"""The Classifier tab: what to train on the left, the formula and its results on the right."""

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
        results = splitter("classifier-results", (self.formula, 3), (self.pages, 13), vertical=True)
        self.setLayout(column(splitter("classifier", (self.setup, 4), (results, 16)), margin=6))
        for signal in (self.pages.currentChanged, section.changed, workspace.judging_changed):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        """Only what is in view is drawn; the rest catches up when it is shown."""
        if self.isVisible():
            self.setup.refresh()
            self.formula.refresh()
            self.pages.currentWidget().refresh()  # type: ignore[attr-defined]
