import shutil
import threading

import pytest
from PySide6.QtWidgets import QFileDialog

from essgui.data.folders import state_folder
from essgui.gui.bridge import JobBridge
from essgui.gui.widgets import files
from essgui.gui.widgets.theme import apply_theme
from essgui.workspace.workspace import Workspace


@pytest.fixture(autouse=True)
def clean_state(qapp):
    """Each test starts without settings or autosaves, and must leave no thread behind."""
    files.settings().clear()
    shutil.rmtree(state_folder(), ignore_errors=True)
    apply_theme("light")
    yield
    assert not [t.name for t in threading.enumerate() if t.name.startswith("essgui")]


@pytest.fixture
def workspace(qapp):
    """An empty workspace whose jobs report through Qt, for testing one tab or dialog alone."""
    workspace = Workspace()
    bridge = JobBridge(workspace.jobs)
    yield workspace
    assert workspace.jobs.close()
    bridge.deleteLater()


@pytest.fixture
def settle(qtbot):
    """Waits until a workspace has no job left and the window has caught up."""

    def wait(workspace):
        for _ in range(2):
            qtbot.waitUntil(lambda: not workspace.jobs.running, timeout=240_000)
            qtbot.wait(20)

    return wait


@pytest.fixture
def choose_file(monkeypatch):
    """Sets what the user picks in the file dialogs from now on; nothing means Cancel."""

    def choose(*paths):
        monkeypatch.setattr(QFileDialog, "exec", lambda _: bool(paths))
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(p) for p in paths])

    return choose


@pytest.fixture
def window(qtbot):
    """The main window on its welcome view. `window.workspace.set_dataset(...)` opens data."""
    from essgui.gui.window import MainWindow

    files.settings().setValue("toured", True)
    window = MainWindow()
    window.resize(1366, 740)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    yield window
    window.workspace.touch(False)
    assert window.jobs.close()
    assert window.close()
    window.deleteLater()
    qtbot.wait(1)
