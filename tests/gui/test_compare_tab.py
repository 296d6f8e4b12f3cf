import threading
from dataclasses import replace

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import essgui
from essgui.data.errors import EssguiError
from essgui.gui.compare.tab import CompareTab
from essgui.methods.method import Method
from tests.gui.driving import choose, click, click_cell, press, send_move

USUAL = ["CEPPK", "CPPK", "Combined", "DC", "BC", "NC", "PeC", "ION"]


@pytest.fixture
def seeds(demo):
    return essgui.random_seeds(demo, 20)


@pytest.fixture
def tab(qtbot, workspace, settle, demo, seeds):
    workspace.set_dataset(demo)
    workspace.set_seeds(demo.network.position[name] for name in seeds)
    tab = CompareTab(workspace)
    qtbot.addWidget(tab)
    tab.resize(1366, 660)
    with qtbot.waitActive(tab):
        tab.show()
        tab.activateWindow()

    def wait():
        settle(workspace)
        qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers))

    timers, tab.wait = (tab._redraw, tab._redraw_rest), wait
    tab.wait()
    return tab


def tick(tab, key):
    items = tab.methods.items
    items.scrollToItem(tab.methods.item(key))
    box = items.visualItemRect(tab.methods.item(key))
    click(items.viewport(), QPoint(box.left() + 9, box.center().y()))


def turn_to(pages, place):
    click(pages.tabBar(), pages.tabBar().tabRect(place).center())


def shown(tab):
    return tab.measures.frame().set_index("Method")


def test_the_window_exports_the_numbers_that_python_gives(tab, demo, seeds, choose_file, tmp_path):
    assert list(shown(tab).index) == USUAL
    expected = essgui.compare(demo, seeds, USUAL)
    assert shown(tab)["AUPR"].tolist() == expected["aupr"].tolist()
    choose_file(tmp_path / "differences.csv")
    choose(tab.export, "Differences…")
    tab.wait()
    saved = pd.read_csv(tmp_path / "differences.csv").query("measure == 'auc'")
    assert saved["low"].tolist() == pytest.approx(expected["auc_difference_low"][1:].tolist())
    assert set(saved["data"]) == {"simulated"}


def test_ticking_adds_and_removes_curves(tab):
    tick(tab, "lac")
    tick(tab, "bc")
    tab.wait()
    labels = [series.label for series in tab.precision.plot.series]
    assert "LAC" in labels
    assert "BC" not in labels
    choose(tab.methods.sets, "None")
    tab.wait()
    assert "Tick some methods" in tab.roc.plot.note


def test_dragging_the_cutoff_moves_the_measures_and_the_intervals(tab, demo, seeds):
    canvas = tab.precision.canvas
    click(canvas, canvas.to_pixels(50, 0.5).toPoint())
    send_move(canvas, canvas.to_pixels(200, 0.5))
    assert tab.cutoff.value() == 200
    picks = essgui.expand(demo, seeds, "cppk", 200)
    assert shown(tab).loc["CPPK", "PPV"] == (picks["status"] == "essential").mean()
    turn_to(tab.tables, 1)
    tab.slider.setFocus()
    press(Qt.Key.Key_Right)
    tab.wait()
    differences = tab.differences.frame().set_index("Method")
    turn_to(tab.tables, 0)
    ppv = shown(tab)["PPV"]
    assert differences.loc["DC", "Δ P@201"] == pytest.approx(ppv["DC"] - ppv["CEPPK"])


def test_a_click_on_the_overlap_lists_what_only_one_method_finds(tab, demo, seeds):
    turn_to(tab.tables, 2)
    click_cell(tab.overlap.matrix, 1, 3)
    cppk, dc = (essgui.expand(demo, seeds, key, 100)["name"].tolist() for key in ("cppk", "dc"))
    assert tab.overlap.proteins.visible_names() == [name for name in cppk if name not in dc]
    assert tab.overlap.matrix.item(1, 3).text() == str(len({*cppk} & {*dc}))


def test_counted_seeds_are_labelled(tab):
    click(tab.judging.include_seeds)
    tab.wait()
    assert shown(tab).loc["CPPK (seeds included)", "P@10"] == 1
    assert "DC" in shown(tab).index
    assert "seeds included" in tab.roc.plot.title


def test_hand_picks_are_credited_to_no_method(tab, workspace):
    essential = [p for p in workspace.key.essential.nonzero()[0] if p not in workspace.seeds]
    workspace.steer(essential[:15], "add")
    tab.wait()
    for outcome in tab.comparison.outcomes.values():
        assert not {*essential[:15]} & {*outcome.proteins}
    assert "steered (15)" in tab.status.text()


def test_a_partial_key_shows_recovery_and_no_precision(tab, demo, seeds):
    turn_to(tab.by_rank, 1)
    turn_to(tab.tables, 1)
    choose(tab.methods.sets, "None")
    tick(tab, "ceppk")
    tick(tab, "dc")
    choose(tab.judging.key, "Partial: only what is known so far")
    tab.wait()
    assert tab.precision.isVisible()
    assert tab.precision.plot.title == "Recovery of hidden seeds"
    assert not tab.hits.plot.series
    assert not [title for title in shown(tab) if title.startswith(("P@", "AU", "PPV"))]
    partial = replace(demo, key=replace(demo.key, complete=False))
    expected = essgui.compare(partial, seeds, "ceppk,dc").query("top == 100")
    assert shown(tab)["Found in 100"].tolist() == expected["recovery"].tolist()
    assert "not precision" in tab.status.text()


def test_new_seeds_and_a_new_dataset_leave_nothing_stale(tab, workspace, demo):
    other = essgui.random_seeds(demo, 25, random_state=4)
    workspace.set_seeds(demo.network.position[name] for name in other)
    tab.wait()
    assert shown(tab)["AUC"].tolist() == essgui.compare(demo, other, USUAL)["auc"].tolist()
    workspace.set_seeds(demo.network.position[name] for name in other[:9])
    for page in (2, 0):
        turn_to(tab.tables, page)
    small = essgui.simulate(80)
    workspace.set_dataset(small)
    assert tab.overlap.proteins.visible_names() == []
    tab.wait()
    assert shown(tab)["AUC"].tolist() == essgui.compare(small, None, USUAL[3:])["auc"].tolist()
    assert "Choose seeds" in tab.status.text()


def test_further_methods_join_and_one_that_gives_up_is_explained(tab, workspace, demo):
    def give_up(*_):
        raise EssguiError("Too dense for <b>this</b>.")

    workspace.add_method(Method("dense", "Dense", "", "", "seedless", give_up, "#000000"))
    workspace.add_method(Method.of_scores("oracle", "Oracle", demo.key.essential * 1.0))
    tab.wait()
    assert list(shown(tab).index) == [*USUAL, "Oracle"]
    assert shown(tab).loc["Oracle", "AUC"] == 1
    assert "Too dense for <b>this</b>." in tab.status.text()


def test_a_slow_method_waits_for_a_click_and_can_be_stopped(tab, workspace, monkeypatch, qtbot):
    release = threading.Event()

    def slow(evidence, progress):
        while not release.wait(0.01):
            progress.check()
        return evidence.network.degree

    monkeypatch.setattr("essgui.methods.centrality.paths.betweenness", slow)
    monkeypatch.setattr(Method, "_cost", lambda method, _: 300.0 * (method.key == "bc"))
    small = essgui.simulate(90)
    workspace.set_dataset(replace(small, evidence=small.evidence.with_network(small.network)))
    tab.wait()
    assert tab.methods.item("bc").text() == "BC (about 5 min)"
    assert {"BC", "BC (sampled)"} & {*shown(tab).index} == {"BC (sampled)"}

    tick(tab, "bc")
    tick(tab, "lac")
    qtbot.waitUntil(lambda: "LAC" in shown(tab).index, timeout=60_000)
    workspace.jobs.cancel()
    tab.cutoff.selectAll()
    QTest.keyClicks(tab.cutoff, "20\r")
    tab.wait()
    assert "Stopped before: BC." in tab.status.text()
    release.set()
    click(tab.resume)
    tab.wait()
    assert "BC" in shown(tab).index
    assert not tab.resume.isVisible()
