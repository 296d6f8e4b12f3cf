"""Projects that were saved earlier must open for ever, with every part of the work."""

import json
import zipfile

import pandas as pd
import pytest

import essgui
from essgui.api.projects import opened
from essgui.workspace.classifier import ClassifierSection
from essgui.workspace.comparison import Comparison
from essgui.workspace.drawing import Drawing
from essgui.workspace.performance import Performance
from essgui.workspace.project import VERSION, save_project
from essgui.workspace.shortlists import Shortlists
from essgui.workspace.studies import Studies
from tests.workspace.sample_project import FOLDER, SECTIONS, full_workspace

each_version = pytest.mark.parametrize("version", range(1, VERSION + 1))


@each_version
def test_a_stored_project_gives_its_candidates_again(version):
    expected = pd.read_csv(FOLDER / f"version-{version}.csv", keep_default_na=False)
    found = essgui.replay(FOLDER / f"version-{version}.essgui")
    pd.testing.assert_frame_equal(found[expected.columns], expected, check_dtype=False, rtol=1e-9)


@each_version
def test_a_stored_project_has_all_its_parts(version):
    with opened(FOLDER / f"version-{version}.essgui") as workspace:
        section = {kind: workspace.section(kind) for kind in SECTIONS}
        assert workspace.dataset.simulated
        assert len(workspace.plan.decisions) == 6
        assert list(workspace.extra_methods) == ["mine", "gep-out-of-fold"]
        assert section[Comparison].cutoff == 20
        assert section[Drawing].positions.shape == (200, 2)
        assert section[Drawing].positions.flags.carray
        assert section[Performance].pinned is not None
        assert len(section[Shortlists].saved[0].table(workspace.plan.decisions)) == 10
        assert section[Studies].findings("repeats").protocol.repeats == 2
        section[ClassifierSection].predict()
        workspace.jobs.wait()
        assert len(section[ClassifierSection].prediction.order) == 200


@each_version
def test_a_stored_project_can_be_written_up(version, tmp_path):
    essgui.report(FOLDER / f"version-{version}.essgui", tmp_path / "report.html")
    assert "=1+1 &lt;b&gt;µ" in (tmp_path / "report.html").read_text(encoding="utf-8")


def members(path):
    with zipfile.ZipFile(path) as project:
        return {
            name: json.loads(project.read(name)) if name.endswith(".json") else project.read(name)
            for name in project.namelist()
        }


def test_opening_and_saving_again_loses_nothing(tmp_path):
    first = full_workspace()
    save_project(first, tmp_path / "first.essgui")
    assert first.jobs.close()
    with opened(tmp_path / "first.essgui") as second:
        for kind in SECTIONS:
            second.section(kind)
        second.jobs.wait()
        assert not second.modified
        save_project(second, tmp_path / "second.essgui")
    assert members(tmp_path / "second.essgui") == members(tmp_path / "first.essgui")
