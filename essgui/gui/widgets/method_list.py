"""Methods to tick, each in its colour, and greyed out with a reason if it cannot run."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from essgui.evaluation.choices import Choice, runnable
from essgui.gui.widgets.controls import add_item, column, menu_button, row
from essgui.gui.widgets.method_menu import method_hint
from essgui.gui.widgets.table_model import Index
from essgui.gui.widgets.text import label, tip
from essgui.gui.widgets.theme import outlined
from essgui.methods.method import Method
from essgui.methods.registry import BASELINES, METHODS
from essgui.workspace.offer import Offer

_KEY = Qt.ItemDataRole.UserRole


class _VisibleTicks(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.palette = outlined(option.palette)


class MethodList(QWidget):
    def __init__(self, offer: Offer) -> None:
        super().__init__()
        self.offer = offer
        self._shown: list[Choice] = []
        self.items = QListWidget()
        self.items.setAccessibleName("Methods")
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items.setItemDelegate(_VisibleTicks(self.items))
        self.items.itemChanged.connect(self._tick)
        self.sets = menu_button("Select", self._fill_sets, "Tick a whole set of methods.")
        heading = row(label("Methods", bold=True), None, self.sets)
        self.setLayout(column(heading, (self.items, 1), spacing=3))
        for signal in (offer.changed, offer.workspace.dataset_changed):
            signal.connect(self._show)
        self._show()

    def item(self, key: str) -> QListWidgetItem:
        return self.items.item([choice.method.key for choice in self._shown].index(key))

    def _show(self) -> None:
        with QSignalBlocker(self.items):
            if self._shown != self.offer.choices:
                self._shown = self.offer.choices
                self.items.clear()
                for choice in self._shown:
                    self.items.addItem(self._item(choice))
            for place, choice in enumerate(self._shown):
                ticked = self.offer.is_ticked(choice)
                state = Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
                self.items.item(place).setCheckState(state)

    def _item(self, choice: Choice) -> QListWidgetItem:
        method = choice.method
        remark = "no data" if choice.missing else choice.wait_text if choice.on_request else ""
        item = QListWidgetItem(_swatch(method), method.name + (f" ({remark})" if remark else ""))
        item.setData(_KEY, method.key)
        hint = method_hint(method, self.offer.workspace.dataset.evidence)
        item.setToolTip(tip(f"{hint}\n{choice.warning}".strip()))
        if choice.missing:
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEnabled)
        return item

    def _tick(self, item: QListWidgetItem) -> None:
        self.offer.tick(item.data(_KEY), item.checkState() == Qt.CheckState.Checked)

    def _fill_sets(self, menu: QMenu) -> None:
        every = [*METHODS, *(method.key for method in runnable(self.offer.choices))]
        sets = {
            "The usual methods": None,
            "All that are quick": every,
            "CPPK and the paper's ten baselines": ["cppk", *BASELINES],
            "Those that use seeds": [m.key for m in METHODS.values() if m.uses_seeds],
            "None": [],
        }
        for text, keys in sets.items():
            add_item(menu, text, partial(self.offer.tick_only, keys))


class MethodBox(QComboBox):
    """One of some methods. `activated` fires on the user's choice alone."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._methods: list[Method] = []
        self.setAccessibleName(name)
        self.setMinimumContentsLength(9)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    @property
    def method(self) -> Method | None:
        return self._methods[self.currentIndex()] if self._methods else None

    def show_methods(self, methods: Iterable[Method], current: Method | None = None) -> None:
        """The choice stays as it is, if it can, unless `current` is given."""
        methods, current = list(methods), current or self.method
        if methods != self._methods:
            self._methods = methods
            self.clear()
            for place, method in enumerate(methods):
                self.addItem(_swatch(method), method.name)
                self.setItemData(place, tip(method.explanation), Qt.ItemDataRole.ToolTipRole)
        if current is not None and current in methods:
            self.setCurrentIndex(methods.index(current))
        self.setEnabled(bool(methods))


def _swatch(method: Method) -> QIcon:
    image = QPixmap(10, 10)
    image.fill(QColor(method.colour))
    return QIcon(image)
