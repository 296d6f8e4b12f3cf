"""The typeset formula, broken between its terms to fit the width."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from essgui.gui.classifier.typesetting import Box, Typesetter
from essgui.gui.widgets.text import paint_placeholder, tip
from essgui.methods.gep.genes import TINY
from essgui.methods.gep.model import Model
from essgui.methods.gep.printing import write_terms

_MARGIN, _LEADING = 10, 8
# A term that is too wide shrinks this far, and then scrolls.
_SMALLEST_SCALE = 0.7
_READING = (
    "Higher means more probably essential. Each feature is divided by its largest value, and a "
    f"compartment is 1 or 0. [a ≈ b] is 1 if a and b differ by less than {TINY}, and otherwise 0."
)


class FormulaView(QWidget):
    """Put it in a resizable scroll area."""

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self.model: Model | None = None
        self._placeholder = placeholder
        self._terms: list[Box] = []
        self._places: list[tuple[float, float]] = []
        self._scale = 1.0
        self.setAccessibleName("Formula")

    def set_model(self, model: Model | None) -> None:
        self.model, self._terms = model, []
        if model:
            font = QFont(self.font())
            font.setPointSizeF(1.3 * self.fontInfo().pointSizeF())
            setter = Typesetter(font, model.titles)
            self._terms = [setter.text("score = "), *write_terms(model.formula, setter)]
        self.setAccessibleDescription(model.text if model else self._placeholder)
        self.setToolTip(tip(_READING if model else ""))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.set_model(self.model)

    def _arrange(self) -> None:
        self.update()
        if not self._terms:
            self.setMinimumSize(0, 0)
            return
        indent = self._terms[0].width
        widest = indent + max(term.width for term in self._terms[1:])
        self._scale = min(1.0, max(_SMALLEST_SCALE, (self.width() - 2 * _MARGIN) / widest))
        room = max(widest, (self.width() - 2 * _MARGIN) / self._scale) + 1
        lines: list[list[tuple[Box, float]]] = [[]]
        x = y = 0.0
        for term in self._terms:
            if x + term.width > room:
                lines.append([])
                x = indent
            lines[-1].append((term, x))
            x += term.width
        self._places = []
        for line in lines:
            y += max(term.above for term, _ in line)
            self._places += [(start, y) for _, start in line]
            y += max(term.below for term, _ in line) + _LEADING
        width, height = _SMALLEST_SCALE * widest, self._scale * (y - _LEADING)
        self.setMinimumSize(round(width) + 2 * _MARGIN, round(height) + 2 * _MARGIN)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self._terms:
                paint_placeholder(painter, self.rect(), self._placeholder)
                return
            painter.fillRect(self.rect(), self.palette().base())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(_MARGIN, _MARGIN + (self.height() - self.minimumHeight()) // 2)
            painter.scale(self._scale, self._scale)
            for term, place in zip(self._terms, self._places, strict=True):
                painter.fillPath(term.path.translated(*place), self.palette().text())
