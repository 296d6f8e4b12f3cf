"""The formula, where it came from, and the ways to take it along."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QScrollArea, QSizePolicy, QWidget

from essgui.gui.classifier.formula_view import FormulaView
from essgui.gui.widgets import files
from essgui.gui.widgets.controls import column, row, small_button
from essgui.gui.widgets.text import label, tip
from essgui.methods.gep.model import Model
from essgui.workspace.classifier import ClassifierSection

_MODELS = "essgui model (*.json)"


def scrolled(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(widget)
    area.setAccessibleName(widget.accessibleName())
    return area


class FormulaPanel(QWidget):
    opened = Signal()

    def __init__(self, section: ClassifierSection) -> None:
        super().__init__()
        self.section = section
        self.view = FormulaView(
            "Press Train to evolve a formula that tells essential proteins from the others, or "
            "open a saved model."
        )
        self.origin = label(muted=True)
        self.origin.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.copy_text = small_button(
            "Copy text", lambda: self._copy("text", "#"), "As Python or R would compute it."
        )
        self.copy_latex = small_button("Copy LaTeX", lambda: self._copy("latex", "%"))
        self.save = small_button("Save model…", self._save, "As JSON, to apply to other datasets.")
        self.open = small_button("Open model…", self._open, "Apply a saved model to this dataset.")
        tools = self.copy_text, self.copy_latex, self.save, self.open
        heading = row(label("Formula", bold=True), (self.origin, 1), *tools)
        self.setLayout(column(heading, (scrolled(self.view), 1)))

    def refresh(self) -> None:
        model = self.section.model
        if model is not self.view.model:
            self.view.set_model(model)
        self.origin.setText(self._describe(model) if model else "")
        self.origin.setToolTip(tip(self.origin.text()))
        for tool in (self.copy_text, self.copy_latex, self.save):
            tool.setEnabled(bool(model))
        self.open.setEnabled(not self.section.is_training)

    def _describe(self, model: Model) -> str:
        parts = [f"size {model.size}", f"essential above {model.threshold:.3g}"]
        if self.section.is_evolving:
            parts.insert(0, "best so far")
        elif model not in self.section.choices:
            parts.insert(0, "an earlier model")
        return ", ".join([*parts, f"trained on {model.trained_on or 'an unnamed dataset'}"])

    def _copy(self, form: str, comment: str) -> None:
        if model := self.section.model:
            remark = f"  {comment} trained on simulated data" if model.simulated else ""
            QApplication.clipboard().setText(getattr(model, form) + remark)
            self.section.workspace.said.emit("Copied the formula.")

    def _save(self) -> None:
        model, workspace = self.section.model, self.section.workspace
        if model and (path := files.ask_save(self, "Save the model", "model", _MODELS)):
            files.write_later(workspace, path, lambda _: model.save(path))

    def _open(self) -> None:
        for path in files.ask_open(self, "Open a model", f"{_MODELS};;All files (*)"):
            self.section.open_model(path)
            self.opened.emit()
