import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from essgui.data.errors import EssguiError
from essgui.evaluation.protocols import MOST_TRIALS, Protocol
from essgui.gui import projects
from essgui.gui.widgets.files import write_later
from essgui.workspace.autosave import Autosave
from essgui.workspace.project import Project
from essgui.workspace.saving import Saving
from essgui.workspace.studies import Studies


@pytest.fixture
def working(window, demo, settle):
    window.workspace.set_dataset(demo)
    window.workspace.set_seeds(range(10))
    settle(window.workspace)
    return window


@pytest.fixture
def answer(qtbot):
    """Clicks a button in the next question, and notes what was asked."""
    asked = []

    def click(text):
        box = QApplication.activeModalWidget()
        if not isinstance(box, QMessageBox):
            QTimer.singleShot(10, lambda: click(text))
            return
        asked.append(box.text())
        (button,) = (b for b in box.buttons() if box.buttonRole(b).name == f"{text}Role")
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def prepare(role):
        QTimer.singleShot(0, lambda: click(role))
        return asked

    return prepare


def messages(window):
    return [box.text() for box in window.findChildren(QMessageBox) if box.isVisible()]


def press(qtbot, window, key):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, key, Qt.KeyboardModifier.ControlModifier)


def test_save_then_reopen_from_the_recent_list(qtbot, working, settle, choose_file, tmp_path, demo):
    workspace = working.workspace
    workspace.go_to(7)
    picks = workspace.run.picks.tolist()
    choose_file(tmp_path / "R&D 1.2")
    press(qtbot, working, Qt.Key.Key_S)
    settle(workspace)
    assert working.windowTitle().startswith("R&D 1.2.essgui")
    assert not working.isWindowModified()

    workspace.set_dataset(demo)
    assert working.projects.path is None
    menu = QMenu(working)
    working.projects.fill_recent(menu)
    assert "R&&D 1.2.essgui" in menu.actions()[0].text()
    menu.actions()[0].trigger()
    settle(workspace)
    assert (workspace.step, workspace.run.picks.tolist()) == (7, picks)
    assert working.windowTitle().startswith("R&D 1.2.essgui")
    assert not working.isWindowModified()


def test_closing_asks_and_can_be_called_off(working, answer, choose_file, tmp_path):
    asked = answer("Reject")
    assert not working.close()
    assert asked[0].startswith("Save your work on Demo (simulated)?")
    choose_file()
    answer("Accept")
    assert not working.close()
    choose_file(tmp_path / "a.essgui")
    answer("Accept")
    assert working.close()
    assert len(Project.read(tmp_path / "a.essgui").state["seeds"]) == 10


def test_a_failed_save_keeps_the_window_and_the_work(working, answer, choose_file, tmp_path):
    choose_file(tmp_path / "no such folder" / "a.essgui")
    answer("Accept")
    assert not working.close()
    assert "Could not write" in messages(working)[0]
    assert working.isWindowModified()
    assert working.projects.path is None


def test_a_damaged_file_leaves_the_work_open(qtbot, working, settle, choose_file, tmp_path):
    (tmp_path / "a.essgui").write_bytes(b"PK\3\4 and then the download broke off")
    choose_file(tmp_path / "a.essgui")
    press(qtbot, working, Qt.Key.Key_O)
    settle(working.workspace)
    assert "a.essgui: This project is damaged" in messages(working)[0]
    assert len(working.workspace.seeds) == 10


def test_work_is_autosaved_and_a_chosen_discard_leaves_nothing(
    qtbot, monkeypatch, window, demo, answer
):
    monkeypatch.setattr(projects, "AUTOSAVE_MILLISECONDS", 20)
    window.workspace.set_dataset(demo)
    window.workspace.set_seeds(range(10))
    saving = window.workspace.section(Saving)
    assert saving.at_risk
    qtbot.waitUntil(lambda: not saving.at_risk, timeout=60_000)
    answer("Destructive")
    assert window.close()
    assert Autosave.abandoned() is None


@pytest.mark.parametrize(
    ("role", "seeds", "left"),
    [("Accept", 10, False), ("Reject", 0, True), ("Destructive", 0, False)],
)
def test_work_left_by_a_crash_is_offered_back(
    qtbot, working, demo, settle, answer, tmp_path, role, seeds, left
):
    crashed = Autosave.new()
    Project.of(working.workspace).write(crashed.file, origin=tmp_path / "<b>mine.essgui")
    crashed.release()
    working.workspace.set_dataset(demo)
    working.projects.offer_recovery()
    asked = answer(role)
    qtbot.waitUntil(lambda: bool(asked))
    settle(working.workspace)
    assert "<b>mine.essgui, from " in asked[0]
    assert len(working.workspace.seeds) == seeds
    assert working.isWindowModified() == bool(seeds)
    assert working.projects.path == (tmp_path / "<b>mine.essgui" if seeds else None)
    assert (Autosave.abandoned() is not None) == left


@pytest.fixture
def studying(qtbot, working, settle):
    """Saved work, and then a long study that has done some of its trials."""
    studies = working.workspace.section(Studies)
    studies.offer.prepare()
    settle(working.workspace)
    studies.set_protocol(Protocol("repeats", seed_counts=(10,), repeats=MOST_TRIALS))
    working.workspace.touch(False)
    studies.run("repeats")
    qtbot.waitUntil(lambda: studies.findings("repeats") is not None, timeout=120_000)
    return working


def test_the_trials_of_a_study_under_way_are_unsaved_work(studying):
    assert studying.workspace.section(Saving).at_risk
    assert studying.isWindowModified()


def test_saving_closes_the_window_though_results_arrive_meanwhile(
    working, answer, choose_file, tmp_path
):
    workspace = working.workspace

    def trial_arrives():
        if workspace.section(Saving).busy:
            workspace.touch()

    workspace.jobs.changed.connect(trial_arrives)
    choose_file(tmp_path / "a.essgui")
    answer("Accept")
    assert working.close()
    assert len(Project.read(tmp_path / "a.essgui").state["seeds"]) == 10


@pytest.mark.parametrize("fails", [False, True])
def test_the_window_closes_after_an_export_unless_that_fails(
    qtbot, working, answer, settle, tmp_path, fails
):
    release = threading.Event()

    def write(_):
        release.wait(60)
        if fails:
            raise EssguiError("The disk is full.")

    write_later(working.workspace, tmp_path / "report.html", write)
    asked = answer("Destructive")
    assert not working.close()
    release.set()
    settle(working.workspace)
    qtbot.wait(600)
    assert len(asked) == 1
    assert working.isVisible() == fails
    assert messages(working) == ["The disk is full."] * fails
    assert working.workspace.modified or not fails


def test_what_was_opened_last_stays_open(qtbot, working, settle, monkeypatch, tmp_path):
    Project.of(working.workspace).write(tmp_path / "slow.essgui")
    working.workspace.touch(False)
    release, read = threading.Event(), Project.read
    monkeypatch.setattr(Project, "read", lambda *given: (release.wait(60), read(*given))[1])
    working.projects.open(tmp_path / "slow.essgui")
    working.opener.open_example("demo")
    qtbot.waitUntil(lambda: len(working.workspace.seeds) != 10, timeout=60_000)
    release.set()
    settle(working.workspace)
    assert working.projects.path is None


def test_a_look_at_the_sources_does_not_call_off_an_opening(working, settle):
    working.workspace.touch(False)
    working.opener.open_example("demo")
    working.opener.show_sources()
    settle(working.workspace)
    assert working.workspace.step == 10
