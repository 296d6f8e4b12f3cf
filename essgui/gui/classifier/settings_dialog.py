"""Every setting of an evolution."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QSpinBox,
    QWidget,
)

from essgui.data.errors import EssguiError
from essgui.gui.widgets.controls import spin_box
from essgui.gui.widgets.text import label, tip
from essgui.methods.gep.settings import FITNESSES, LIMITS, Settings
from essgui.workspace.classifier import ClassifierSection

_FIELDS = {
    "population": ("Population", "Chromosomes in each generation."),
    "generations": ("Generations", "How long evolution runs."),
    "genes": ("Genes", "Several genes are added up, with weights fitted to the training labels."),
    "head": ("Head length", "The most functions that a gene can hold."),
    "tail": ("Tail length", "It is lengthened to the head's length plus one if need be."),
    "selected": ("Share that breeds", "The fittest part of each generation."),
    "mutation": ("Mutation rate", "The share of chromosomes in which one symbol is redrawn."),
    "transposition": ("Transposition rate", "For each of IS and RIS transposition."),
    "crossover": ("Crossover rate", "For each of one-point and two-point crossover."),
    "size_penalty": ("Size penalty", "Fitness lost for each expressed symbol."),
}
_FITNESS_HINT = (
    "SSPN: sensitivity × specificity × positive × negative predictive value, at the best "
    "threshold.\nAUC: the area under the ROC curve."
)


class SettingsDialog(QDialog):
    def __init__(self, section: ClassifierSection, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("GEP settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._section, settings, form = section, section.recipe.settings, QFormLayout(self)

        def add(title: str, hint: str, widget: QWidget) -> None:
            widget.setAccessibleName(title)
            widget.setToolTip(tip(hint))
            form.addRow(title, widget)

        self.fields: dict[str, QSpinBox | QDoubleSpinBox] = {}
        for name, (title, hint) in _FIELDS.items():
            whole = Settings.__annotations__[name] is int
            field = self.fields[name] = QSpinBox() if whole else QDoubleSpinBox(decimals=4)
            if isinstance(field, QDoubleSpinBox):
                field.setSingleStep(0.0001 if name == "size_penalty" else 0.05)
            field.setRange(*LIMITS[name])  # type: ignore[arg-type]
            field.setValue(getattr(settings, name))
            add(title, hint, field)
        self.fitness = QComboBox()
        self.fitness.addItems([name.upper() for name in FITNESSES])
        self.fitness.setCurrentText(settings.fitness.upper())
        add("Fitness", _FITNESS_HINT, self.fitness)
        self.random_state = spin_box("Random state", 0, 2**31 - 1, section.recipe.random_state)
        add("Random state", "The same state gives the same folds and formula.", self.random_state)
        self.fault = label(wrap=True)
        choices = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(choices.Ok | choices.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(self.fault)
        form.addRow(buttons)

    def accept(self) -> None:
        values = {name: field.value() for name, field in self.fields.items()}
        try:
            settings = Settings(fitness=self.fitness.currentText().lower(), **values)  # type: ignore[arg-type]
        except EssguiError as error:
            self.fault.setText(str(error))
            return
        self._section.set_recipe(settings=settings, random_state=self.random_state.value())
        super().accept()
