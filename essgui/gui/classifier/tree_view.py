"""A formula's tree, its root on the left."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from essgui.figures.formula_tree import Node
from essgui.gui.widgets.text import paint_placeholder

_MARGIN, _PADDING, _GAP = 10, 7, 22


def _value_text(node: Node) -> str:
    return "" if node.value is None else f"= {node.value:.3g}".replace("-", "−")


class TreeView(QWidget):
    """Put it in a resizable scroll area. A node's value follows its label, in bold."""

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self.root: Node | None = None
        self._placeholder = placeholder
        self._boxes: dict[int, QRectF] = {}
        self.setAccessibleName("Formula tree")

    def set_tree(self, root: Node | None) -> None:
        self.root, self._boxes = root, {}
        area = self._place(root, _MARGIN) if root else QRectF()
        self.setMinimumSize(round(area.right()) + _MARGIN, round(area.bottom()) + _MARGIN)
        spoken = (f"{node.label} {_value_text(node)}" for node in (root.walk() if root else ()))
        self.setAccessibleDescription("; ".join(map(str.strip, spoken)))
        self.update()

    def _place(self, node: Node, left: float) -> QRectF:
        """The area that this node and all below it take."""
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(node.label) + 2 * _PADDING
        if node.value is not None:
            # Nearly every value fits this, so the tree holds still from one protein to the next.
            texts = ("= 0.000", _value_text(node))
            width += round(1.15 * max(map(metrics.horizontalAdvance, texts))) + _PADDING
        height = metrics.height() + 6
        area = self._boxes[id(node)] = QRectF(
            left, _MARGIN + node.row * (height + 4), width, height
        )
        for child in node.children:
            area = area.united(self._place(child, left + width + _GAP))
        return area

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            if not self.root:
                paint_placeholder(painter, self.rect(), self._placeholder)
                return
            painter.fillRect(self.rect(), palette.base())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, (self.height() - self.minimumHeight()) // 2)
            for node in self.root.walk():
                box = self._boxes[id(node)]
                for child in node.children:
                    branch = _branch(box, self._boxes[id(child)])
                    painter.strokePath(branch, QPen(palette.placeholderText(), 1))
                self._paint_node(painter, node, box)

    def _paint_node(self, painter: QPainter, node: Node, box: QRectF) -> None:
        palette, middle = self.palette(), Qt.AlignmentFlag.AlignVCenter
        tint = QColor(palette.accent().color())
        tint.setAlpha(45)
        painter.setPen((palette.accent() if node.is_feature else palette.mid()).color())
        painter.setBrush(tint if node.is_feature else palette.window())
        painter.drawRoundedRect(box, 5, 5)
        inside, font = box.adjusted(_PADDING, 0, -_PADDING + 1, 0), self.font()
        painter.setPen(palette.text().color())
        painter.setFont(font)
        painter.drawText(inside, middle, node.label)
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(palette.link().color())
        painter.drawText(inside, middle | Qt.AlignmentFlag.AlignRight, _value_text(node))


def _branch(parent: QRectF, child: QRectF) -> QPainterPath:
    start, end = (
        QPointF(parent.right(), parent.center().y()),
        QPointF(child.left(), child.center().y()),
    )
    bend = QPointF(0.7 * _GAP, 0)
    path = QPainterPath(start)
    path.cubicTo(start + bend, end - bend, end)
    return path
