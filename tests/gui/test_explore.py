from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QFileDialog, QMessageBox

from essgui.cli.main import main
from essgui.data.dataset import Dataset
from essgui.gui.explore.tour import Tour
from tests.graphs import indices, network_from
from tests.gui.driving import choose, click, click_cell, dialog, press, send_move

Key, Modifier = Qt.Key, Qt.KeyboardModifier
CONTROL, LEFT = Modifier.ControlModifier, Qt.MouseButton.LeftButton


@pytest.fixture
def triangles(window, settle):
    """Seed A in the triangle A-B-C, which C-D joins to the triangle D-E-F."""
    network = network_from("A-B A-C B-C C-D D-E D-F E-F X-Y")
    window.workspace.set_dataset(Dataset.of(network))
    click_cell(window.explore.proteins.table, 0, 0)
    settle(window.workspace)
    return window


@pytest.fixture
def running(window, settle):
    click(window.welcome.cards["demo"])
    settle(window.workspace)
    return window


def test_the_whole_story_on_yeast(window, qtbot, settle, reference, choose_file, tmp_path):
    click(window.welcome.cards["yeast-dip"])
    settle(window.workspace)
    workspace, explore = window.workspace, window.explore
    assert (len(workspace.seeds), workspace.step) == (100, 10)
    assert "5,093 proteins" in window.status.standing.text()

    # Paste all the reference seeds but one, and tick the last in the table.
    *pasted, ticked = (reference / "dip_seeds.txt").read_text().split()
    click(explore.proteins.paste)
    QApplication.clipboard().setText(", ".join([*pasted, "NOSUCH1"]))
    press(Key.Key_V, CONTROL, dialog().text)
    qtbot.waitUntil(lambda: "NOSUCH1" in dialog().verdict.toPlainText())
    click(dialog().ok)
    qtbot.waitUntil(lambda: dialog() is None)
    qtbot.keyClicks(explore.proteins.search, ticked.lower())
    press(Key.Key_Return, widget=explore.proteins.search)
    press(Key.Key_Space, widget=explore.proteins.table)
    assert explore.proteins.only_seeds.text() == "100 seeds"
    settle(workspace)

    expected = pd.read_csv(reference / "dip_ceppk.csv")
    names = list(workspace.dataset.names.name[indices(workspace.dataset.network, expected.protein)])
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    explore.network.setFocus()
    press(Key.Key_Home)
    assert explore.next.table.visible_names()[0] == names[0]
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Right, Key.Key_Left):
        press(key)
    assert explore.candidates.visible_names() == names[:2]
    assert explore.why.title.text() == f"Why {names[1]}?"
    partners = explore.why.partners.frame()
    assert (partners.ECC * partners.PCC).sum() == pytest.approx(expected.score[1])
    assert explore.why.profiles.plot.series[0].label == names[1]

    press(Key.Key_G)
    qtbot.keyClicks(explore.player.jump, "100")
    press(Key.Key_Return)
    assert explore.candidates.visible_names() == names[:100]
    essential = set((reference.parent / "data/yeast/essential.txt").read_text().split())
    hits = int(expected.protein[:100].isin(essential).sum())
    assert f"{hits} of 100 known essential" in window.status.standing.text()
    choose(explore.performance.baselines, "LAC")
    settle(workspace)
    curves = {series.label: series for series in explore.performance.left.plot.series}
    assert {"CEPPK", "DC", "BC", "NC", "LAC", "Chance"} <= set(curves)
    assert curves["CEPPK"].y[curves["CEPPK"].x == 100] == pytest.approx([hits / 100])
    assert explore.performance.left.canvas.marker == (100, None)
    assert f"{hits / 100:.3f}   CEPPK" in explore.performance.left.canvas.values_at(100, 0.5)
    click(explore.performance.judging.include_seeds)
    assert "seeds included" in explore.performance.right.plot.title

    for novel in ([], ["--novel"]):
        choose_file(tmp_path / "window.csv")
        click(explore.candidates.export)
        if novel:
            click(dialog().novel)
        click(dialog().buttons.button(QDialogButtonBox.StandardButton.Save))
        settle(workspace)
        command = f"expand --dataset yeast-dip --steps 100 --stability 100 --out {tmp_path}/cli.csv"
        with pytest.raises(SystemExit, match="0"):
            main([*command.split(), *novel, "--seeds", str(reference / "dip_seeds.txt")])
        assert (tmp_path / "window.csv").read_bytes() == (tmp_path / "cli.csv").read_bytes()
        assert len(pd.read_csv(tmp_path / "window.csv")) == (100 - hits if novel else 100)


def test_right_arrow_adds_the_best_candidate_until_none_is_left(triangles):
    triangles.explore.network.setFocus()
    press(Key.Key_Right)
    assert triangles.explore.candidates.visible_names() == ["B"]  # it ties with C, and is first
    press(Key.Key_End)
    press(Key.Key_Right)
    assert triangles.explore.candidates.visible_names() == list("BCDEF")
    assert "no other protein can be reached" in triangles.status.message.text()


def test_a_method_without_its_input_is_greyed_out_with_the_reason(triangles):
    methods = triangles.explore.player.methods
    item = methods.model().item(methods.findData("ceppk"))
    assert (item.isEnabled(), item.text()) == (False, "CEPPK needs an expression matrix")
    assert methods.currentText() == "CPPK"


def test_without_a_key_or_enough_seeds_the_plots_say_what_they_need(triangles):
    plot = triangles.explore.performance.left.plot
    assert not plot.series
    assert "at least" in plot.note


def test_removing_the_last_seed_leaves_no_stale_picture(triangles):
    explore = triangles.explore
    click(explore.player.buttons["forward"])
    click(explore.proteins.clear)
    assert explore.network.picture is None
    assert explore.candidates.visible_names() == explore.next.table.visible_names() == []
    assert not explore.player.buttons["forward"].isEnabled()


def test_steering_by_buttons_and_undoing_by_keys(triangles, settle):
    explore = triangles.explore
    click_cell(explore.next.table, 0, 0)
    click(explore.why.buttons["reject"])
    assert not explore.why.buttons["reject"].isEnabled()  # a second click must hit no other
    click_cell(explore.proteins.table, 5, 1)
    click(explore.why.buttons["add"])
    press(Key.Key_Right)
    assert explore.candidates.visible_names() == ["F", "C"]
    assert explore.candidates.table.content.columns[0].text(0) == "✚1"
    choose(explore.why.more, "Lab result: essential")
    assert explore.proteins.only_seeds.text() == "2 seeds"
    assert explore.proteins.table.frame().Status[2] == "confirmed"
    decisions = explore.results.show_page("Decisions").table.frame()
    assert list(decisions.Decision) == ["rejected", "added by hand", ""]
    for _ in range(3):
        press(Key.Key_Z, CONTROL, triangles)
    assert explore.candidates.visible_names() == ["B", "C"]


def test_playing_steps_by_itself_and_stops_at_the_end(triangles, qtbot):
    player = triangles.explore.player
    triangles.explore.network.setFocus()
    for key in (Key.Key_BracketRight,) * 3 + (Key.Key_Space,):
        press(key)
    assert player.playing
    qtbot.waitUntil(lambda: not player.playing)
    assert triangles.workspace.step == 5


def test_nothing_moves_on_a_step_or_a_rejection(running, qtbot):
    view, seeds = running.explore.network, running.workspace.seeds

    def places():
        qtbot.wait(1)
        return [view.pixel_of(seed) for seed in seeds]

    before = places()
    for _ in range(12):
        press(Key.Key_Right, Modifier.ShiftModifier)
        assert places() == before
    press(Key.Key_Delete)
    assert len(running.workspace.steering.rejected) == 1
    assert places() == before


def test_click_drag_pan_zoom_and_fit(running, qtbot):
    view, workspace = running.explore.network, running.workspace
    seed, other = sorted(workspace.seeds, key=lambda p: abs(view.pixel_of(p).y() - 200))[:2]

    def drag(start, by, modifier=Modifier.NoModifier):
        qtbot.mousePress(view, LEFT, modifier, start)
        send_move(view, start + by, modifier)
        qtbot.mouseRelease(view, LEFT, modifier, start + by)

    click(view, view.pixel_of(seed).toPoint())
    assert list(running.explore.proteins.table.selected_rows()) == [seed]
    start, still = view.pixel_of(seed).toPoint(), view.pixel_of(other)
    drag(start, QPoint(30, 20))
    assert (view.pixel_of(seed).toPoint(), view.pixel_of(other)) == (start + QPoint(30, 20), still)
    drag(QPoint(2, 60), QPoint(25, 0))
    assert view.pixel_of(other).x() == pytest.approx(still.x() + 25)

    at, scale = view.pixel_of(other), view.scale
    turn = QWheelEvent(
        at,
        at,
        QPoint(),
        QPoint(0, 600),
        Qt.MouseButton.NoButton,
        Modifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view, turn)
    assert view.scale > 2 * scale
    assert (view.pixel_of(other) - at).manhattanLength() < 0.01
    press(Key.Key_F)
    assert all(view.rect().contains(view.pixel_of(p).toPoint()) for p in view.picture.proteins)
    drag(QPoint(1, 1), QPoint(view.width(), view.height()), Modifier.ShiftModifier)
    assert set(workspace.selection) >= set(workspace.seeds)


def test_the_switch_shows_every_neighbour_of_the_seeds(running):
    network, seeds = running.workspace.dataset.network, running.workspace.seeds
    neighbours = {int(p) for seed in seeds for p in network.neighbours(seed)}
    assert not neighbours <= set(running.explore.network.picture.proteins)
    click(running.explore.neighbours)
    assert neighbours <= set(running.explore.network.picture.proteins)


def test_colouring_by_a_compartment_or_a_score_changes_the_legend(running, settle):
    explore = running.explore
    choose(explore.style_menu, "Colour by", "Compartment", "nucleus")
    choose(explore.style_menu, "Size by", "DC")
    settle(running.workspace)
    picture = explore.network.picture
    assert [mark.label for mark in picture.legend][-2:] == ["nucleus", "other"]
    seeds = np.isin(picture.proteins, running.workspace.seeds)
    degrees = running.workspace.dataset.network.degree[picture.proteins[seeds]]
    assert (np.diff(picture.sizes[seeds][np.argsort(degrees)]) >= 0).all()
    assert "Simulated" in picture.caption
    assert "Size shows DC" in picture.caption


def test_sorting_the_proteins_keeps_ticks_with_their_rows(running):
    table, workspace = running.explore.proteins.table, running.workspace
    header = table.horizontalHeader()
    click(header.viewport(), QPoint(header.sectionViewportPosition(3) + 10, 8))
    hub = int(workspace.dataset.network.degree.argmax())
    was = hub in workspace.seeds
    click_cell(table, 0, 0)
    assert (hub in workspace.seeds) != was


def test_seeds_at_random_and_from_a_file(running, qtbot, settle, choose_file, tmp_path):
    proteins, workspace = running.explore.proteins, running.workspace
    click(proteins.random)
    dialog().count.selectAll()
    qtbot.keyClicks(dialog().count, "7")
    click(dialog().ok)
    assert workspace.key.essential[workspace.seeds].tolist() == [True] * 7
    (tmp_path / "seeds.txt").write_text("sim-3\nSIM000005\n<b>x</b>\n")
    choose_file(tmp_path / "seeds.txt")
    click(proteins.file)
    settle(workspace)
    assert list(workspace.seeds) == [2, 4]
    assert "<b>x</b>" in dialog().text()
    assert dialog().textFormat() == Qt.TextFormat.PlainText
    dialog().accept()


def test_the_combined_method_shows_what_each_kind_of_evidence_adds(running, qtbot, settle):
    explore, workspace = running.explore, running.workspace
    qtbot.keyClicks(explore.player.methods, "Com")
    settle(workspace)
    assert workspace.method.key == "combined"
    assert explore.why.parts.isVisible()
    assert explore.why.parts.frame().Adds.sum() == pytest.approx(workspace.run.scores[9])
    assert 0 <= explore.candidates.table.frame().Stable.min() <= 1


def test_names_that_look_like_markup_or_formulas_stay_text(window, settle):
    names = ["<b>x</b>", "=1+1", "a&b/../c"]
    bare = Dataset.of(network_from("A-B B-C A-C"))
    dataset = replace(bare, names=replace(bare.names, name=np.array(names, object)))
    window.workspace.set_dataset(dataset)
    explore = window.explore
    click_cell(explore.proteins.table, 1, 0)
    click_cell(explore.proteins.table, 0, 1)
    settle(window.workspace)
    assert explore.why.title.text() == "Why <b>x</b>?"
    assert "&lt;b&gt;" in explore.why.title.toolTip()
    assert {text for text, _ in explore.network.labels} == set(names)
    model = explore.proteins.table.model()
    assert "&lt;b&gt;x&lt;/b&gt;" in model.index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    press(Key.Key_A, CONTROL, explore.proteins.table)
    press(Key.Key_C, CONTROL | Modifier.ShiftModifier)
    assert QApplication.clipboard().text().splitlines() == ["<b>x</b>", "'=1+1", "a&b/../c"]


def test_the_tour_visits_each_part_and_ends(running):
    running.actions_by_text["Tour"].trigger()
    tour, titles = running.findChild(Tour), []
    while tour.isVisible():
        assert running.explore.rect().contains(tour.geometry())
        titles.append(tour.title.text())
        click(tour.next)
    assert len(set(titles)) == 4


def test_an_unexpected_error_shows_its_details_once_and_keeps_the_work(running, settle):
    for name in "ab":
        running.jobs.start(name, "Dividing", lambda _: 1 / 0, print)
    settle(running.workspace)
    (box,) = running.findChildren(QMessageBox)
    assert "ZeroDivisionError" in box.detailedText()
    box.accept()
    assert len(running.explore.candidates.visible_names()) == 10


def test_every_export_in_the_file_menu_writes_its_file(running, settle, choose_file, tmp_path):
    for command, name, start in (
        ("Export the network picture…", "network.svg", b"<?xml"),
        ("Export for Cytoscape…", "network.cx2", b"["),
        ("Export the expression profiles…", "profiles.pdf", b"%PDF"),
        ("Write a report…", "report.html", b"<!"),
    ):
        choose_file(tmp_path / name)
        running.actions_by_text[command].trigger()
        settle(running.workspace)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert b"imulated" in (tmp_path / "network.svg").read_bytes()


def test_a_report_of_a_steered_run_offers_to_save_the_project_that_repeats_it(
    triangles, settle, monkeypatch, tmp_path
):
    answers = iter([tmp_path / "work.essgui", tmp_path / "report.html"])
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(next(answers))])
    monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Save)
    click_cell(triangles.explore.next.table, 0, 0)
    click(triangles.explore.why.buttons["reject"])
    press(Key.Key_R, CONTROL, triangles)
    settle(triangles.workspace)
    assert "essgui expand work.essgui" in (tmp_path / "report.html").read_text("utf-8")


def test_the_file_menu_opens_a_dataset_file_that_has_no_key(window, settle, choose_file, tmp_path):
    (tmp_path / "n.txt").write_text("A B\nB C\n")
    (tmp_path / "d.toml").write_text('version = 1\n[[files]]\nrole = "network"\npath = "n.txt"\n')
    choose_file(tmp_path / "d.toml")
    menu = window.actions_by_text["Open a dataset"].menu()
    menu.popup(QPoint())
    click(menu, menu.actionGeometry(menu.actions()[-1]).center())
    settle(window.workspace)
    assert list(window.workspace.dataset.network.proteins) == ["A", "B", "C"]
    assert window.explore.performance.judging.key.text() == "Answer key: none "
    assert "Random" not in window.explore.drawing.absence


def test_the_newest_pick_stays_in_sight_when_the_method_changes(running, settle):
    workspace, table = running.workspace, running.explore.candidates.table
    workspace.go_to(200)
    workspace.set_method("diamond")
    settle(workspace)
    assert table.viewport().rect().contains(table.visualRect(table.model().index(199, 0)))
    assert table.model().index(0, 2).data() == str(workspace.dataset.network.size)
