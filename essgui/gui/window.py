"""The main window. It opens before any science is imported: the workspace is made on first use."""

from __future__ import annotations

import platform
import traceback
from functools import cached_property, partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from psygnal import EmitLoopError
from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeySequence
from PySide6.QtWidgets import (
    QLabel,
    QMainWindow,
    QMenu,
    QMessageBox,
    QSplitter,
    QStackedWidget,
    QWidget,
)

from essgui import __version__
from essgui.data.errors import EssguiError
from essgui.data.progress import RIGHT_OF_WAY
from essgui.gui.bridge import JobBridge
from essgui.gui.collector import Collector
from essgui.gui.commands import MENUS, TABS, Command, Condition
from essgui.gui.opener import Opener
from essgui.gui.status import StatusBar
from essgui.gui.welcome import Welcome
from essgui.gui.widgets.controls import live_menu
from essgui.gui.widgets.files import WRITING, dropped, settings
from essgui.gui.widgets.lazy_tabs import LazyTabs
from essgui.gui.widgets.text import literal, show_message
from essgui.gui.widgets.theme import apply_theme
from essgui.workspace.jobs import JobRunner

if TYPE_CHECKING:
    from essgui.gui.explore.tab import ExploreTab
    from essgui.gui.projects import ProjectActions
    from essgui.workspace.workspace import Workspace

_UNEXPECTED = (
    "Something went wrong inside essgui. Your work is still open, and you can save it. "
    "The details can be copied into a bug report."
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        apply_theme(str(settings().value("theme", "system")))
        super().__init__()
        self.jobs = JobRunner()
        self.jobs.failed.connect(self.report)
        self._collector = Collector(self)
        self._bridge = JobBridge(self.jobs, self)
        self.opener: Opener = Opener(self)
        self.status: StatusBar = StatusBar(self.jobs)
        self.setStatusBar(self.status)
        self.setWindowTitle("essgui[*]")
        self.setWindowIcon(QIcon(str(files("essgui.gui") / "icon.svg")))
        self.setAcceptDrops(True)
        self.welcome = Welcome(self.opener, QLabel(pixmap=self.windowIcon().pixmap(72)))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self.setCentralWidget(self._stack)
        self.is_open = False
        # Closing waits for exports. The user has agreed to it for this revision of the work only.
        self._closing_at: int | None = None
        self._close_again = QTimer(self, singleShot=True, interval=200)
        self._close_again.timeout.connect(self.close)
        self.actions_by_text: dict[str, QAction] = {}
        self._conditions: dict[QAction, Condition] = {}
        self._build_menus()
        self.resize(self.screen().availableSize().boundedTo(QSize(1560, 920)))
        self.restoreGeometry(_remembered("geometry"))

    @cached_property
    def workspace(self) -> Workspace:
        from essgui.workspace.workspace import Workspace

        workspace = Workspace(self.jobs)
        workspace.dataset_changed.connect(self._show_dataset)
        workspace.said.connect(self.status.say)
        for signal in (workspace.plan_changed, workspace.run_changed):
            signal.connect(self._enable_commands)
        for signal in (workspace.run_changed, workspace.step_changed, workspace.judging_changed):
            signal.connect(self._show_standing)
        workspace.modified_changed.connect(self._show_title)
        return workspace

    @cached_property
    def projects(self) -> ProjectActions:
        from essgui.gui.projects import ProjectActions

        return ProjectActions(self, self.workspace)

    @cached_property
    def tabs(self) -> LazyTabs:
        tabs = LazyTabs(lambda: self.workspace, TABS)
        tabs.setAccessibleName("Tabs")
        tabs.setDocumentMode(True)
        tabs.built.connect(_restore_splitters)
        tabs.currentChanged.connect(self._enable_commands)
        self._stack.addWidget(tabs)
        return tabs

    @property
    def explore(self) -> ExploreTab:
        return self.tabs.page("Explore")

    def show_tab(self, title: str) -> Any:
        return self.tabs.show_page(title)

    def may_discard(self) -> bool:
        """Ask about unsaved work. False if the user would rather stay."""
        return not self.is_open or self.projects.may_discard()

    def set_theme(self, choice: str) -> None:
        settings().setValue("theme", choice)
        apply_theme(choice)

    def start_tour(self) -> None:
        from essgui.gui.explore.tour import Tour

        settings().setValue("toured", True)
        for old in self.findChildren(Tour):
            old.finish()
        Tour(self.show_tab("Explore"))

    def report(self, error: BaseException) -> None:
        """Show an error that nothing else handled. The work stays open."""
        self._close_again.stop()
        self._closing_at = None
        while isinstance(error, EmitLoopError) and error.__cause__:
            error = error.__cause__
        text, details = str(error), ""
        if isinstance(error, MemoryError):
            text = "There is not enough memory for that. Your work is still open."
        elif not isinstance(error, EssguiError):
            versions = (
                f"essgui {__version__}, Python {platform.python_version()}, {platform.platform()}"
            )
            text, details = (
                _UNEXPECTED,
                "".join([versions, "\n", *traceback.format_exception(error)]),
            )
        # A fault that recurs at every repaint must not bury the window in boxes.
        if not any(box.text() == text for box in self.findChildren(QMessageBox) if box.isVisible()):
            show_message(self, "essgui", text, details)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with RIGHT_OF_WAY:
            return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open_paths(dropped(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._close_again.stop()
        agreed = self.is_open and self._closing_at == self.workspace.revision
        if not (agreed or self.may_discard()):
            event.ignore()
            return
        writing = [job.label for job in self.jobs.running.values() if job.name.startswith(WRITING)]
        if writing:
            event.ignore()
            self.jobs.cancel_tied()  # or each new result would raise the question again
            self._closing_at = self.workspace.revision
            self.status.say(f"{writing[0]}. The window closes when that is done.")
            self._close_again.start()
            return
        remembered = settings()
        remembered.setValue("layout/geometry", self.saveGeometry())
        for splitter in self.findChildren(QSplitter):
            if splitter.objectName():
                remembered.setValue(f"layout/{splitter.objectName()}", splitter.saveState())
        if "projects" in vars(self):
            self.projects.close()
        self.jobs.cancel()
        self._collector.release()
        event.accept()

    def _build_menus(self) -> None:
        for title, items in MENUS.items():
            menu = self.menuBar().addMenu(title)
            for item in items:
                if item is None:
                    menu.addSeparator()
                    continue
                if isinstance(item, Command):
                    action = menu.addAction(item.text)
                    action.setShortcuts([QKeySequence(keys) for keys in item.keys.split()])
                    action.triggered.connect(partial(self._run, item))
                else:
                    action = menu.addMenu(
                        live_menu(QMenu(item.text, menu), partial(item.fill, self))
                    )
                self.actions_by_text[item.text.replace("&", "")] = action
                self._conditions[action] = item.when
        self._enable_commands()

    def _run(self, command: Command, *_: object) -> None:
        with RIGHT_OF_WAY:
            command.run(self)

    def _enable_commands(self) -> None:
        for action, possible in self._conditions.items():
            action.setEnabled(possible(self))
        if self.is_open:
            history = self.workspace.history
            for verb, what in (("Undo", history.undo_label), ("Redo", history.redo_label)):
                self.actions_by_text[verb].setText(f"&{verb}{': ' * bool(what)}{literal(what)}")

    def _show_dataset(self) -> None:
        first, self.is_open = not self.is_open, True
        if first:
            self.projects  # noqa: B018  (from here on, work is autosaved)
            self._stack.setCurrentWidget(self.tabs)
            self.show_tab("Explore").setFocus()
            if not settings().value("toured", False, bool):
                QTimer.singleShot(0, self, self.start_tour)
        self._show_title()

    def _show_title(self) -> None:
        if self.is_open:
            names = (self.projects.path and self.projects.path.name, self.workspace.dataset.title)
            title = " – ".join(name.replace("[*]", "[*][*]") for name in names if name)
            self.setWindowTitle(f"{title}[*] – essgui")
            self.setWindowModified(self.workspace.modified)

    def _show_standing(self) -> None:
        from essgui.workspace.wording import summary

        self.status.standing.setText("   |   ".join(summary(self.workspace)))


def _remembered(name: str) -> QByteArray:
    value = settings().value(f"layout/{name}")
    return value if isinstance(value, QByteArray) else QByteArray()


def _restore_splitters(tab: QWidget) -> None:
    for splitter in tab.findChildren(QSplitter):
        splitter.restoreState(_remembered(splitter.objectName()))
