"""A seeded monkey at the window. `ESSGUI_WALK=10000` sets how many actions it takes."""

import gc
import importlib
import os
import random
import sys
from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QSlider,
    QSpinBox,
    QTabBar,
    QWidget,
)

from essgui.data.dataset import Dataset
from essgui.data.errors import EssguiError
from essgui.data.simulated import simulate
from essgui.gui.commands import TABS
from essgui.gui.explore.network_view import NetworkView
from essgui.gui.widgets.lazy_tabs import LazyTabs
from essgui.gui.widgets.plot_canvas import PlotCanvas
from essgui.gui.widgets.table import Table
from essgui.workspace.opening import start_example
from tests.graphs import network_from
from tests.gui.driving import LEFT, PLAIN, send_move

ACTIONS = int(os.environ.get("ESSGUI_WALK", "500"))
CONTROLS = (
    QAbstractButton,
    QComboBox,
    QSpinBox,
    QSlider,
    QLineEdit,
    QTabBar,
    Table,
    NetworkView,
    PlotCanvas,
)
# These would end the walk, download, or run for minutes on another dataset.
AVOIDED = ("Quit", "Open a dataset", "Reproduce", "Download")


class Monkey:
    def __init__(self, window, state):
        self.window, self.random, self.done = window, random.Random(state), Counter()
        bare = Dataset.of(network_from("A-B B-C A-C C-D X-Y"))
        self.datasets = [simulate(150), simulate(300, random_state=1), bare]

    def act(self):
        choose, window = self.random.choice, self.window
        popup, modal = QApplication.activePopupWidget(), QApplication.activeModalWidget()
        chance = self.random.random()
        if popup:
            self.use_menu(popup) if isinstance(popup, QMenu) else popup.close()
        elif modal and chance < 0.3:
            modal.reject()
        elif modal or chance > 0.4:
            controls = [w for w in (modal or window).findChildren(QWidget) if self.usable(w)]
            kind = choose(sorted({type(w).__name__ for w in controls}))
            buttons = [w for w in controls if isinstance(w, QAbstractButton)]
            same = [w for w in controls if type(w).__name__ == kind]
            self.use(choose(buttons if buttons and chance > 0.75 else same))
        elif chance < 0.012:
            self.done["dataset"] += 1
            if self.random.random() < 0.5:
                start_example(window.workspace, choose(self.datasets))
            else:
                window.workspace.set_dataset(choose(self.datasets), keep_work=True)
        else:
            texts = [t for t, a in window.actions_by_text.items() if a.isEnabled() and not a.menu()]
            self.trigger(window.actions_by_text[choose(texts)])
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for dialog in window.findChildren(QDialog):
            if not dialog.isModal() and dialog.isVisible():
                dialog.close()

    @staticmethod
    def usable(widget):
        return isinstance(widget, CONTROLS) and widget.isVisible() and widget.isEnabled()

    def trigger(self, action):
        if not any(word in action.text().replace("&", "") for word in AVOIDED):
            self.done["command"] += 1
            action.trigger()

    def use_menu(self, menu):
        actions = [a for a in menu.actions() if a.isEnabled() and not a.isSeparator()]
        action = self.random.choice(actions) if actions else None
        if action and action.menu():
            self.use_menu(action.menu())
        elif action:
            self.trigger(action)
        menu.close()

    def use(self, widget):
        self.done[type(widget).__name__] += 1
        draw = self.random.randrange
        target = widget.viewport() if isinstance(widget, Table) else widget
        here, there = (QPoint(draw(target.width() + 1), draw(target.height() + 1)) for _ in "ab")
        if isinstance(widget, QAbstractButton):
            if menu := getattr(widget, "menu", lambda: None)():
                menu.popup(QPoint())
            elif not any(word in widget.text() for word in AVOIDED):
                widget.click()
        elif isinstance(widget, QComboBox):
            for _ in range(1 + draw(3)):
                QTest.keyClick(widget, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif isinstance(widget, QSpinBox | QSlider):
            widget.setValue(
                widget.minimum() + draw(min(widget.maximum() - widget.minimum(), 60) + 1)
            )
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            QTest.keyClicks(widget, self.random.choice(["1", "2", "sim-2", "<b>", " "]))
        elif isinstance(widget, Table) and draw(4) == 0:
            menu = QMenu(widget)
            widget.fill_menu(menu)
            self.use_menu(menu)
            menu.deleteLater()
        else:
            QTest.mousePress(target, LEFT, PLAIN, here)
            if dragged := draw(3) == 0:
                send_move(target, there)
            QTest.mouseRelease(target, LEFT, PLAIN, there if dragged else here)


def assert_nothing_is_stale(window):
    workspace, explore = window.workspace, window.explore
    if workspace.run is None:
        assert explore.candidates.visible_names() == []
        assert explore.network.picture is None
        return
    fresh = workspace.method.run(
        workspace.dataset.evidence, *workspace.plan.resolve(workspace.dataset.network)
    )
    assert np.array_equal(workspace.run.picks, fresh.picks)
    assert np.array_equal(explore.candidates.table.proteins, fresh.picks[: workspace.step])
    if picture := explore.network.picture:
        assert len(picture.positions) == workspace.dataset.network.size
        assert set(picture.proteins) >= {*fresh.seeds, *fresh.picks[: workspace.step]}


def build_every_page(window):
    for tabs in window.findChildren(LazyTabs):
        for index in range(tabs.count()):
            tabs.page(tabs.tabText(index))


def live_objects():
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return len(QApplication.allWidgets()), len(gc.get_objects()) + gc.get_freeze_count()


@pytest.mark.qt_no_exception_capture
def test_a_random_walk_breaks_and_leaks_nothing(window, monkeypatch, tmp_path):
    faults = []

    def report(error):
        while error.__cause__ and not isinstance(error, EssguiError):
            error = error.__cause__
        if not isinstance(error, EssguiError):
            faults.append(error)

    def chosen_files(dialog):
        return [str(tmp_path / f"file.{dialog.defaultSuffix() or 'essgui'}")]

    window.jobs.failed.disconnect()
    window.jobs.failed.connect(report)
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: report(error))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    monkeypatch.setattr(QMessageBox, "exec", lambda box: (box.reject(), QMessageBox.Discard)[1])
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.Yes)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("<b>note</b>", True))
    monkeypatch.setattr(QFileDialog, "exec", lambda _: monkey.random.random() < 0.3)
    monkeypatch.setattr(QFileDialog, "selectedFiles", chosen_files)
    monkey = Monkey(window, int(os.environ.get("ESSGUI_WALK_STATE", "0")))
    start_example(window.workspace, monkey.datasets[0])
    for title in reversed(TABS):
        window.show_tab(title)
    # What is made once, on first use, is no leak.
    build_every_page(window)
    for module in ("sklearn.ensemble", "sklearn.svm", "matplotlib.figure", "networkx"):
        importlib.import_module(module)

    counts = []
    for action in range(1, ACTIONS + 1):
        monkey.act()
        if faults:
            raise faults[0]
        if action % 20 == 0:
            assert_nothing_is_stale(window)
        if action % (ACTIONS // 2) == 0:
            window.jobs.cancel("open", "sources")  # or a dialog on its way would be counted
            while shown := QApplication.activePopupWidget() or QApplication.activeModalWidget():
                shown.close()
            start_example(window.workspace, monkey.datasets[0])
            window.jobs.wait()
            QTest.qWait(50)
            counts.append(live_objects())
    print(dict(monkey.done), counts)
    assert len(monkey.done) > 8
    (widgets, objects), (widgets_later, objects_later) = counts
    assert widgets_later < 1.2 * widgets
    assert objects_later < 1.25 * objects


def test_every_control_has_a_name_and_is_reachable_by_keyboard(window, settle):
    start_example(window.workspace, simulate(150))
    for title in TABS:
        window.show_tab(title)
    build_every_page(window)
    settle(window.workspace)
    controls = (QAbstractButton, QComboBox, QSpinBox, QSlider, QLineEdit, Table, NetworkView)
    # Qt's own parts of a spin box, table, tab bar or menu bar are reached through their owner.
    own = [
        widget
        for widget in window.findChildren(QWidget)
        if isinstance(widget, controls)
        and not isinstance(widget.parent(), (*controls, QTabBar))
        and not widget.objectName().startswith("qt_")
    ]
    assert len(own) > 80
    nameless = [
        w for w in own if not (w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()))
    ]
    assert [(w, w.parent()) for w in nameless] == []
    assert [w for w in own if not w.focusPolicy() & Qt.FocusPolicy.TabFocus] == []
