"""The menus, as data: each command's text, keys, effect, and when it is possible."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from essgui.gui import help_dialogs
from essgui.gui.widgets.controls import add_item
from essgui.gui.widgets.files import settings
from essgui.io.catalogue import entries

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

    from essgui.gui.window import MainWindow as Window

Condition = Callable[["Window"], bool]
TABS = {
    "Explore": "essgui.gui.explore.tab:ExploreTab",
    "Compare": "essgui.gui.compare.tab:CompareTab",
    "Studies": "essgui.gui.studies.tab:StudiesTab",
    "Classifier": "essgui.gui.classifier.tab:ClassifierTab",
}


def _always(window: Window) -> bool:
    return True


def _open(window: Window) -> bool:
    return window.is_open


def _has_run(window: Window) -> bool:
    return window.is_open and window.workspace.run is not None


def _exploring(window: Window) -> bool:
    return window.is_open and window.tabs.current_title == "Explore"


def _stepping(window: Window) -> bool:
    return _exploring(window) and _has_run(window)


@dataclass(frozen=True)
class Command:
    """`keys` are separated by spaces."""

    text: str
    run: Callable[[Window], object]
    keys: str = ""
    when: Condition = _always


@dataclass(frozen=True)
class Submenu:
    """Filled each time it opens."""

    text: str
    fill: Callable[[Window, QMenu], object]
    when: Condition = _always


def _fill_catalogue(window: Window, menu: QMenu) -> None:
    for entry in entries():
        opened = partial(window.opener.open_example, entry.name)
        add_item(menu, entry.title, opened, hint=entry.description)
    menu.addSeparator()
    add_item(menu, "Any STRING organism…", window.opener.open_string)
    add_item(menu, "A dataset file…", window.opener.open_dataset_file)


def _fill_themes(window: Window, menu: QMenu) -> None:
    current = settings().value("theme", "system")
    for theme in ("system", "light", "dark"):
        add_item(menu, theme.title(), partial(window.set_theme, theme), checked=theme == current)


def _record(essential: bool) -> Callable[[Window], None]:
    return lambda w: w.workspace.record_result(w.explore.why.subjects, essential)


def _write_report(window: Window) -> None:
    if window.projects.ready_for_report():
        window.explore.export_report(window.projects.path)


def _show_tab(title: str) -> Callable[[Window], None]:
    return lambda w: w.tabs.choose(title)


MENUS: dict[str, tuple[Command | Submenu | None, ...]] = {
    "&File": (
        Submenu("Open a &dataset", _fill_catalogue),
        Command("Open your own &files…", lambda w: w.opener.open_files(), "Ctrl+N"),
        Command("&Open a project…", lambda w: w.opener.open_project(), "Ctrl+O"),
        Submenu("&Recent projects", lambda w, menu: w.projects.fill_recent(menu)),
        None,
        Command("&Save the project", lambda w: w.projects.save(), "Ctrl+S", _open),
        Command("Save the project &as…", lambda w: w.projects.save_as(), "Ctrl+Shift+S", _open),
        None,
        Command(
            "&Export candidates…", lambda w: w.explore.candidates.ask_export(), "Ctrl+E", _has_run
        ),
        Command("Export the network &picture…", lambda w: w.explore.export_picture(), "", _has_run),
        Command("Export for &Cytoscape…", lambda w: w.explore.export_subgraph(), "", _has_run),
        Command(
            "Export the expression profiles…",
            lambda w: w.explore.why.profiles.export(),
            "",
            _has_run,
        ),
        Command(
            "&Write a report…",
            _write_report,
            "Ctrl+R",
            _has_run,
        ),
        None,
        Command("&Quit", lambda w: w.close(), "Ctrl+Q"),
    ),
    "&Edit": (
        Command(
            "&Undo",
            lambda w: w.workspace.undo(),
            "Ctrl+Z",
            lambda w: _open(w) and bool(w.workspace.history.undo_label),
        ),
        Command(
            "&Redo",
            lambda w: w.workspace.redo(),
            "Ctrl+Shift+Z Ctrl+Y",
            lambda w: _open(w) and bool(w.workspace.history.redo_label),
        ),
        None,
        Command(
            "&Find a protein",
            lambda w: w.show_tab("Explore").proteins.begin_search(),
            "Ctrl+F",
            _open,
        ),
        Command(
            "&Copy the selected names", lambda w: w.explore.copy_names(), "Ctrl+Shift+C", _open
        ),
        None,
        Command("&Paste seeds…", lambda w: w.explore.proteins.ask_names(), "Ctrl+Shift+V", _open),
        Command(
            "&Load seeds from a file…", lambda w: w.explore.proteins.load_file(), "Ctrl+L", _open
        ),
        Command(
            "&Draw random seeds…",
            lambda w: w.explore.proteins.ask_random(),
            "Ctrl+D",
            lambda w: _open(w) and bool(w.workspace.key.essential.any()),
        ),
    ),
    "&Dataset": (
        Command("&Files…", lambda w: w.opener.open_files(extend=True), "Ctrl+I", _open),
        Command("&Sources and import report…", lambda w: w.opener.show_sources(), "", _open),
    ),
    "&View": (
        *(Command(t, _show_tab(t), f"Ctrl+{i}", _open) for i, t in enumerate(TABS, 1)),
        None,
        Command("&Fit the network", lambda w: w.explore.network.fit(), "F", _stepping),
        Command("Zoom &in", lambda w: w.explore.network.zoom(1.3), "+ =", _stepping),
        Command("Zoom &out", lambda w: w.explore.network.zoom(1 / 1.3), "-", _stepping),
        Command(
            "Show or hide the seeds' &neighbours",
            lambda w: w.explore.neighbours.toggle(),
            "N",
            _exploring,
        ),
        Submenu(
            "&Stability in the top", lambda w, menu: w.explore.candidates.fill_tops(menu), _open
        ),
        None,
        Submenu("&Theme", _fill_themes),
    ),
    "E&xpansion": (
        Command("Step &forward", lambda w: w.explore.player.step(1), "Right", _stepping),
        Command("Step &back", lambda w: w.explore.player.step(-1), "Left", _stepping),
        Command("Ten forward", lambda w: w.explore.player.step(10), "Shift+Right", _stepping),
        Command("Ten back", lambda w: w.explore.player.step(-10), "Shift+Left", _stepping),
        Command("Back to the seeds", lambda w: w.explore.player.go(0), "Home", _stepping),
        Command("To the end", lambda w: w.explore.player.finish(), "End", _stepping),
        Command("&Go to a step", lambda w: w.explore.player.begin_jump(), "G", _stepping),
        Command("&Play or pause", lambda w: w.explore.player.toggle(), "P", _stepping),
        Command("Faster", lambda w: w.explore.player.change_speed(1), "]", _stepping),
        Command("Slower", lambda w: w.explore.player.change_speed(-1), "[", _stepping),
        Command(
            "Choose the &method", lambda w: w.explore.player.methods.showPopup(), "M", _exploring
        ),
        None,
        Command("&Add now", lambda w: w.explore.why.steer("add"), "Ctrl+Return", _stepping),
        Command("&Skip", lambda w: w.explore.why.steer("skip"), "Ctrl+K", _stepping),
        Command("&Reject", lambda w: w.explore.why.steer("reject"), "Delete", _stepping),
        Command("Lab result: essential", _record(True), "Ctrl+Shift+Y", _stepping),
        Command("Lab result: not essential", _record(False), "Ctrl+Shift+N", _stepping),
        Command("&Note…", lambda w: w.explore.why.ask_note(), "Ctrl+T", _stepping),
        None,
        Command("Run again", lambda w: w.workspace.rerun(), "F5", _open),
        Command("Stop the work in progress", lambda w: w.status.stop_job(), "Ctrl+."),
    ),
    "&Help": (
        Command("&Tour", lambda w: w.start_tour(), "", _open),
        Command("&Shortcuts", lambda w: help_dialogs.show_shortcuts(w, w.actions_by_text), "F1"),
        Command("&Methods", help_dialogs.show_methods, "", _open),
        Command(
            "&Reproduce the papers",
            lambda w: w.show_tab("Studies").show_page("Reproduce the paper"),
            "",
            _open,
        ),
        Command("&About essgui", help_dialogs.show_about),
    ),
}
