import threading

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import essgui
from essgui.data.errors import EssguiError
from essgui.gui.studies.tab import StudiesTab
from essgui.methods import weights
from essgui.workspace.project import open_project, save_project
from essgui.workspace.studies import Studies
from tests.gui.driving import choose, click, press


@pytest.fixture
def open_page(qtbot, workspace, settle, demo):
    workspace.set_dataset(demo)
    tab = StudiesTab(workspace)
    qtbot.addWidget(tab)
    tab.resize(1366, 660)
    with qtbot.waitActive(tab):
        tab.show()
        tab.activateWindow()

    def turn_to(title):
        place = [tab.tabText(place) for place in range(tab.count())].index(title)
        click(tab.tabBar(), tab.tabBar().tabRect(place).center())
        settle(workspace)
        return tab.page(title)

    return turn_to


def type_in(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)


@pytest.mark.parametrize("title", ["Repeats", "Seed count", "Cross-validation", "Robustness"])
def test_a_study_is_drawn_and_exported_as_python_gives_it(
    open_page, settle, workspace, demo, choose_file, tmp_path, title
):
    page = open_page(title)
    assert "Press Run" in page.curves.plot.note
    type_in(page.form.repeats, "2")
    click(page.run)
    settle(workspace)
    assert page.curves.plot.series
    assert page.second.plot.series
    expected = essgui.study(demo, page.study, repeats=2)
    assert list(page.table.frame()["Precision"]) == list(expected.query("top == 100")["precision"])
    choose_file(tmp_path / "study.csv")
    choose(page.export, "Means and intervals…")
    settle(workspace)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "study.csv"), expected, atol=1e-9)


def test_settings_can_be_changed_and_reset(open_page, settle, workspace):
    page = open_page("Robustness")
    type_in(page.form.seeds, "12")
    type_in(page.form.percents, "30%")
    type_in(page.form.cutoffs, "25")
    type_in(page.form.repeats, "3")
    click(page.form.changes["add"])
    click(page.run)
    settle(workspace)
    table = page.table.frame().query("Method == 'CPPK'")
    assert table["Setting"].tolist() == ["unchanged", "remove 30%", "shuffle 30%"]
    assert {*table["Top"], *table["Trials"]} == {25, 3}
    page.change.setFocus()
    press(Qt.Key.Key_Down)
    assert page.curves.plot.title == "Precision of CEPPK with interactions shuffled"
    click(page.form.reset)
    assert (page.form.percents.text(), page.form.repeats.value()) == ("5, 10, 15, 20, 25", 20)


def test_impossible_settings_are_explained_and_nothing_runs(open_page, workspace, qtbot):
    page = open_page("Repeats")
    type_in(page.form.seeds, "5000")
    with qtbot.captureExceptions() as raised:
        click(page.run)
    assert isinstance(raised[0][1], EssguiError)
    assert "left to find" in str(raised[0][1])
    assert not workspace.jobs.running


def test_seed_sets_from_a_file(open_page, settle, workspace, demo, choose_file, tmp_path):
    draws = [essgui.random_seeds(demo, 15, state) for state in range(3)]
    (tmp_path / "draws.txt").write_text("\n".join(map(" ".join, draws)))
    page = open_page("Repeats")
    choose_file(tmp_path / "draws.txt")
    click(page.form.draws)
    settle(workspace)
    click(page.run)
    settle(workspace)
    expected = essgui.study(demo, seed_draws=draws, tops=[100])
    assert page.table.frame()["Precision"].tolist() == expected["precision"].tolist()


def test_curves_fill_in_and_a_stopped_study_keeps_its_trials(
    open_page, settle, workspace, qtbot, monkeypatch
):
    release, calls, real = threading.Event(), [], weights.cdpk_weights

    def held_up(evidence):
        calls.append(evidence)
        if len(calls) > 3:
            release.wait(60)
        return real(evidence)

    monkeypatch.setenv("ESSGUI_THREADS", "1")
    monkeypatch.setattr(weights, "cdpk_weights", held_up)
    page = open_page("Repeats")
    click(page.run)
    qtbot.waitUntil(lambda: bool(page.curves.plot.series), timeout=60_000)
    assert page.run.text() == "Stop"
    click(page.run)
    release.set()
    settle(workspace)
    assert page.status.text().startswith("Stopped")
    assert page.table.frame()["Trials"].max() < 3
    assert page.run.text() == "Run"


def test_findings_follow_the_rules_and_survive_in_a_project(open_page, settle, workspace, tmp_path):
    page = open_page("Seed count")
    click(page.run)
    settle(workspace)
    precision = page.table.frame()["Precision"].tolist()
    choose(page.judging.key, "Partial: only what is known so far")
    settle(workspace)
    assert not page.curves.plot.series
    click(page.run)
    settle(workspace)
    assert page.curves.plot.title.startswith("Seed recovery")
    recovery = page.studies.findings("seed-count").table()

    save_project(workspace, tmp_path / "work.essgui")
    reopened = open_project(tmp_path / "work.essgui")
    pd.testing.assert_frame_equal(
        reopened.section(Studies).findings("seed-count").table(), recovery
    )
    reopened.set_judging(complete=True)
    table = reopened.section(Studies).findings("seed-count").table()
    assert table.query("top == 100")["precision"].tolist() == precision


def test_the_paper_is_written_to_a_folder_and_shown(
    open_page, settle, workspace, choose_file, tmp_path, monkeypatch
):
    monkeypatch.setattr("essgui.evaluation.protocols.REPEATS", 2)
    monkeypatch.setattr("essgui.export.exhibits.save_plot", lambda _, path: path.touch())
    page = open_page("Reproduce the paper")
    press(Qt.Key.Key_Down, widget=page.data)
    press(Qt.Key.Key_Down, widget=page.format)
    choose_file(tmp_path)
    click(page.run)
    settle(workspace)
    figures = {f"figure-{number}{part}" for number in range(3, 11) for part in "ab"}
    assert {path.stem for path in tmp_path.glob("*.svg")} == {*figures, "figure-11"}
    saved = pd.read_csv(tmp_path / "table-1.csv")
    assert "published" not in saved
    assert set(saved["data"]) == {"simulated"}
    assert page.table.frame()["ours"].tolist() == saved["ours"].tolist()
    click(page.contents.viewport(), page.contents.visualItemRect(page.contents.item(3)).center())
    assert page.plot.isVisible()
    assert page.plot.plot.title == "Figure 3a. Mean ROC (seeds included) (simulated data)"


def test_a_study_says_when_the_known_proteins_have_changed_since(open_page, settle, workspace):
    workspace.set_judging(complete=False)
    page = open_page("Repeats")
    type_in(page.form.repeats, "2")
    click(page.run)
    settle(workspace)
    assert "Finished: 2 of 2 trials." in page.status.text()
    workspace.tick_seeds([workspace.key.essential.argmin()], True)
    settle(workspace)
    assert "before the seeds or lab results last changed" in page.status.text()
