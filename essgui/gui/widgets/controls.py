"""Short ways to make the usual controls, each with an accessible name."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QCheckBox,
    QHBoxLayout,
    QLayout,
    QMenu,
    QPushButton,
    QSpinBox,
    QSplitter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from essgui.gui.widgets.text import tip

Part = QWidget | QLayout | None | tuple[QWidget | QLayout, int]


def button(text: str, pressed: Callable[[], object], hint: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setToolTip(tip(hint))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: pressed())
    return widget


def small_button(text: str, pressed: Callable[[], object], hint: str = "") -> QToolButton:
    """A button no wider than its text."""
    widget = QToolButton()
    widget.setText(text)
    widget.setToolTip(tip(hint))
    widget.clicked.connect(lambda: pressed())
    return widget


def menu_button(text: str, fill: Callable[[QMenu], object], hint: str = "") -> QToolButton:
    """A button whose menu is filled afresh each time it opens."""
    widget = QToolButton()
    widget.setText(f"{text} ")
    widget.setToolTip(tip(hint))
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    widget.setMenu(live_menu(QMenu(widget), fill))
    return widget


def live_menu(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    def refill() -> None:
        for child in menu.findChildren(QMenu):
            child.clear()  # or Python keeps a wrapper for each of its actions
            child.deleteLater()
        menu.clear()
        fill(menu)

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(refill)
    return menu


def context_menu(parent: QWidget) -> QMenu:
    """A menu for one showing."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    return menu


def add_item(
    menu: QMenu,
    text: str,
    chosen: Callable[[], object],
    *,
    checked: bool | None = None,
    enabled: bool = True,
    hint: str = "",
) -> None:
    action = menu.addAction(text)
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.setEnabled(enabled)
    action.setToolTip(tip(hint))
    action.triggered.connect(lambda: chosen())


def check_box(text: str, toggled: Callable[[bool], object], hint: str = "") -> QCheckBox:
    widget = QCheckBox(text)
    widget.setToolTip(tip(hint))
    widget.toggled.connect(toggled)
    return widget


def spin_box(name: str, low: int, high: int, value: int) -> QSpinBox:
    """It reports a typed number once it is complete, not at each digit."""
    widget = QSpinBox()
    widget.setAccessibleName(name)
    widget.setRange(low, high)
    widget.setValue(value)
    widget.setKeyboardTracking(False)
    return widget


def show_checked(widget: QAbstractButton, checked: bool) -> None:
    """Reflect state without it counting as the user's click."""
    with QSignalBlocker(widget):
        widget.setChecked(checked)


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """None is stretchable space; (part, n) gives a part that stretch."""
    return _fill(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, margin, spacing)


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def splitter(name: str, *parts: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    """Parts with their shares of the room. The window remembers its position under `name`."""
    widget = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    widget.setObjectName(name)
    widget.setChildrenCollapsible(False)
    for part, _ in parts:
        widget.addWidget(part)
    widget.setSizes([100 * share for _, share in parts])
    return widget


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout
