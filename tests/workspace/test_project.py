import json
import os
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import essgui
from essgui.data.errors import EssguiError
from essgui.io import archive
from essgui.methods import method as method_module
from essgui.methods.method import Method
from essgui.methods.registry import METHODS
from essgui.workspace.project import open_project, save_project
from essgui.workspace.workspace import Workspace

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")


@pytest.fixture
def workspace():
    workspace = Workspace()
    workspace.set_dataset(essgui.simulate(120))
    workspace.set_seeds(range(8))
    workspace.jobs.wait()
    workspace.go_to(4)
    workspace.steer([workspace.run.picks[5]], "reject")
    workspace.steer([workspace.run.picks[40]], "add")
    workspace.annotate([workspace.run.picks[0]], "=1+1 <b>é</b>\nsecond line")
    workspace.go_to(12)
    yield workspace
    assert workspace.jobs.close()


@pytest.fixture
def saved(workspace, tmp_path):
    save_project(workspace, tmp_path / "work.essgui")
    return tmp_path / "work.essgui"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as old:
        members = {member: old.read(member) for member in old.namelist()}
    document = json.loads(members[name])
    change(document["content"])
    with zipfile.ZipFile(path, "w") as new:
        for member, content in (members | {name: json.dumps(document)}).items():
            new.writestr(member, content)


def test_replay_gives_the_table_that_was_on_screen(workspace, saved):
    pd.testing.assert_frame_equal(essgui.replay(saved), workspace.candidates().table(12))
    assert (
        essgui.replay(saved, 30)["picked_by"].tolist() == ["ceppk"] * 4 + ["hand"] + ["ceppk"] * 25
    )
    assert not workspace.modified


def test_a_project_is_only_json_and_csv_and_names_no_folder(saved):
    with zipfile.ZipFile(saved) as project:
        assert {Path(name).suffix for name in project.namelist()} == {".json", ".csv"}
        assert not any(str(saved.parent).encode() in project.read(n) for n in project.namelist())


def test_a_project_without_seeds_says_so(workspace, saved):
    workspace.set_seeds([])
    save_project(workspace, saved)
    with pytest.raises(EssguiError, match="has no seeds"):
        essgui.replay(saved)


def test_scores_that_were_waited_for_travel_with_the_project(workspace, saved, monkeypatch):
    monkeypatch.setattr(method_module, "ON_REQUEST_SECONDS", 0)
    expected = METHODS["ic"].rank(workspace.dataset.evidence).scores
    save_project(workspace, saved)
    evidence = open_project(saved).dataset.evidence
    assert evidence.remembers(METHODS["ic"])
    np.testing.assert_array_equal(METHODS["ic"].rank(evidence).scores, expected)


def test_a_project_reopens_on_a_classifiers_scores(workspace, saved):
    workspace.add_method(Method.of_scores("mine", "Mine", np.arange(120.0)))
    workspace.set_method("mine")
    save_project(workspace, saved)
    assert essgui.replay(saved, 2)["protein"].tolist() == ["SIM000120", "SIM000119"]


def test_a_newer_project_asks_for_an_update_and_is_left_untouched(saved):
    rewrite(saved, "project.json", lambda about: about.update(version=2))
    before = saved.read_bytes()
    with pytest.raises(EssguiError, match=r"work\.essgui: .*newer essgui"):
        open_project(saved)
    assert saved.read_bytes() == before


def test_damage_anywhere_gives_a_message_or_changes_nothing(saved):
    good, expected = saved.read_bytes(), essgui.replay(saved)
    places = np.r_[np.linspace(0, len(good) - 1, 40, dtype=int), len(good) - np.arange(1, 900, 23)]
    messages = []
    for at in places:
        for spoilt in (good[:at], good[:at] + bytes([good[at] ^ 0x55]) + good[at + 1 :]):
            saved.write_bytes(spoilt)
            try:
                pd.testing.assert_frame_equal(essgui.replay(saved), expected)
            except EssguiError as error:
                messages.append(str(error))
            assert saved.read_bytes() == spoilt
    assert len(messages) > 1.4 * len(places)
    assert all("damaged" in text or "not an essgui project" in text for text in messages)


@pytest.mark.parametrize(
    "change",
    [
        {"seeds": 3},
        {"step": -1},
        {"decisions": [{"protein": "A", "action": "?"}]},
        {"sections": []},
    ],
)
def test_work_that_makes_no_sense_is_refused(saved, change):
    rewrite(saved, "work.json", lambda work: work.update(change))
    with pytest.raises(EssguiError, match="damaged"):
        open_project(saved)


def test_a_project_is_never_replayed_with_another_method_than_its_own(saved):
    rewrite(saved, "work.json", lambda work: work.update(method="unheard-of"))
    with pytest.raises(EssguiError, match="unheard-of"):
        essgui.replay(saved)


def test_other_files_are_named_for_what_they_are(tmp_path):
    (tmp_path / "edges.essgui").write_text("A B\n")
    with pytest.raises(EssguiError, match="not an essgui project"):
        open_project(tmp_path / "edges.essgui")
    with pytest.raises(EssguiError, match=r"gone\.essgui: It cannot be opened"):
        open_project(tmp_path / "gone.essgui")


def test_past_the_size_limit_nothing_is_read_or_written(workspace, saved, monkeypatch):
    good = saved.read_bytes()
    monkeypatch.setattr(archive, "MOST_BYTES", 1000)
    with pytest.raises(EssguiError, match="larger than a project may be"):
        open_project(saved)
    with pytest.raises(EssguiError, match="larger than a project may be"):
        save_project(workspace, saved)
    assert saved.read_bytes() == good


def test_simulated_data_stays_labelled(workspace, saved):
    assert set(essgui.replay(saved)["data"]) == {"simulated"}
    workspace.set_dataset(replace(workspace.dataset, simulated=False), keep_work=True)
    save_project(workspace, saved)
    assert "data" not in essgui.replay(saved)


@posix_only
@pytest.mark.parametrize("mishap", ["killed", "full_disk", "read_only_folder"])
def test_a_mishap_during_a_save_never_loses_the_last_good_project(mishap):
    # In a process of its own, since forking and giving up rights are unsafe among test threads.
    script = Path(__file__).with_name("save_mishaps.py")
    result = subprocess.run([sys.executable, script, mishap], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, f"survived {mishap}\n"), result.stderr
