"""Tabs that are imported and built when they are first shown."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from essgui.data.progress import RIGHT_OF_WAY
from essgui.gui.widgets.text import label

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace


class LazyTabs(QTabWidget):
    """Each page is a class that takes the workspace, or "module:Class" for one."""

    built = Signal(QWidget)

    def __init__(
        self, workspace: Callable[[], Workspace], pages: Mapping[str, str | Callable[..., QWidget]]
    ) -> None:
        super().__init__()
        self._workspace, self._makers = workspace, dict(pages)
        self._holders: dict[str, QStackedLayout] = {}
        self.pages: dict[str, QWidget] = {}
        for title in pages:
            holder, waiting = QWidget(), label("Getting ready…", muted=True)
            waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
            holder.setAutoFillBackground(True)  # spares Qt the gradient behind it at every step
            self._holders[title] = QStackedLayout(holder)
            self._holders[title].addWidget(waiting)
            self.addTab(holder, title)
        self.currentChanged.connect(self._prepare)

    @property
    def current_title(self) -> str:
        return self.tabText(self.currentIndex())

    def page(self, title: str) -> Any:
        if title not in self.pages:
            maker = self._makers[title]
            make = resolve_name(maker) if isinstance(maker, str) else maker
            with RIGHT_OF_WAY:
                page = self.pages[title] = make(self._workspace())
            self._holders[title].addWidget(page)
            self._holders[title].setCurrentWidget(page)
            self.built.emit(page)
        return self.pages[title]

    def show_page(self, title: str) -> Any:
        page = self.page(title)
        self.choose(title)
        return page

    def choose(self, title: str) -> None:
        self.setCurrentIndex(list(self._makers).index(title))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._prepare()

    def _prepare(self) -> None:
        title = self.current_title
        maker = self._makers[title]
        module, _, name = maker.partition(":") if isinstance(maker, str) else ("", "", "")
        if not module or hasattr(sys.modules.get(module), name):
            self.page(title)
        else:
            self._workspace().jobs.start(
                f"import {module}",
                f"Preparing {title}",
                lambda _: import_module(module),
                lambda _: self.page(title),
                tied=False,
            )
