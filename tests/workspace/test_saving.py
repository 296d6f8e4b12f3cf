import subprocess
import sys
from dataclasses import replace

import pytest

from essgui.workspace.autosave import Autosave
from essgui.workspace.project import Project
from essgui.workspace.saving import Saving
from essgui.workspace.workspace import Workspace

CRASH = """
import os, essgui
from essgui.workspace.saving import Saving
from essgui.workspace.workspace import Workspace
workspace = Workspace()
workspace.set_dataset(essgui.simulate(60))
workspace.annotate([3], "before the crash")
workspace.section(Saving).autosave()
workspace.jobs.wait()
print(flush=True)
input()
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ESSGUI_HOME", str(tmp_path))
    return tmp_path / "state" / "autosave"


@pytest.fixture
def workspace(demo):
    workspace = Workspace()
    workspace.set_dataset(demo)
    workspace.annotate([0], "first")
    yield workspace
    workspace.section(Saving).discard_autosave()
    assert workspace.jobs.close()


def note_in(path):
    return Project.read(path).state["decisions"][0]["note"]


def test_work_is_offered_back_once_its_process_is_dead_and_to_one_window_only(workspace, home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", CRASH], **pipes) as other_window:
        other_window.stdout.readline()
        assert len(list(home.glob("*/work.essgui"))) == 1
        assert Autosave.abandoned() is None
        other_window.kill()
    autosave = Autosave.abandoned()
    assert autosave.describe().startswith("Demo (simulated), from ")
    assert Autosave.abandoned() is None

    workspace.section(Saving).recover(autosave, lambda: True)
    workspace.jobs.wait()
    assert workspace.decision(3).note == "before the crash"
    assert workspace.modified
    assert autosave.file.exists()
    assert Autosave.abandoned() is None


def test_saving_removes_the_autosave(workspace, home, tmp_path):
    saving = workspace.section(Saving)
    saving.autosave()
    workspace.jobs.wait()
    assert [note_in(file) for file in home.glob("*/work.essgui")] == ["first"]
    assert Autosave.abandoned() is None
    saving.save_to(tmp_path / "a.essgui")
    workspace.jobs.wait()
    assert not list(home.iterdir())


def test_a_change_made_during_a_save_still_counts_as_unsaved(workspace, tmp_path):
    workspace.section(Saving).save_to(tmp_path / "a.essgui")
    workspace.annotate([0], "second")
    workspace.jobs.wait()
    assert note_in(tmp_path / "a.essgui") == "first"
    assert workspace.modified


def test_the_last_of_many_quick_saves_wins(workspace, tmp_path):
    for number in range(10):
        workspace.annotate([0], str(number))
        workspace.section(Saving).save_to(tmp_path / "a.essgui")
    workspace.jobs.wait()
    assert workspace.jobs.close()
    assert note_in(tmp_path / "a.essgui") == "9"
    assert not workspace.modified


def test_other_data_is_never_saved_over_the_project(workspace, demo, tmp_path):
    saving = workspace.section(Saving)
    saving.save_to(tmp_path / "a.essgui")
    workspace.jobs.wait()
    workspace.set_dataset(replace(demo, title="With another file"), keep_work=True)
    assert saving.path == tmp_path / "a.essgui"
    saving.save_to(saving.path)
    workspace.set_dataset(demo)
    workspace.jobs.wait()
    assert saving.path is None


def test_an_autosave_that_cannot_be_written_says_so_once(workspace, home):
    home.parent.write_text("a file is in the way")
    said = []
    workspace.said.connect(said.append)
    for _ in range(2):
        workspace.section(Saving).autosave()
    assert [text.split(",")[0] for text in said] == ["Autosave failed"]
