from collections import Counter

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from essgui.data.dataset import Dataset
from essgui.evaluation.enrichment import enrich
from essgui.gui.bench.enrichment_panel import EnrichmentPanel
from essgui.gui.bench.shortlist_panel import ShortlistPanel
from tests.graphs import network_from
from tests.gui.driving import choose, click, click_cell


@pytest.fixture
def caught_up(qtbot, workspace, settle):
    def wait():
        settle(workspace)
        qtbot.wait(90)
        settle(workspace)

    return wait


@pytest.fixture
def opened(qtbot, workspace, demo, caught_up):
    workspace.set_dataset(demo)
    workspace.set_seeds(demo.key.draw_seeds(20, np.random.default_rng(1)))

    def show(kind):
        panel = kind(workspace)
        qtbot.addWidget(panel)
        panel.resize(750, 250)
        with qtbot.waitExposed(panel):
            panel.show()
        caught_up()
        return panel

    return show


@pytest.mark.parametrize("kind", [ShortlistPanel, EnrichmentPanel])
def test_a_panel_fits_its_place_and_computes_nothing_while_hidden(opened, workspace, qtbot, kind):
    panel = opened(kind)
    assert panel.size().toTuple() == (750, 250)
    panel.hide()
    started = set()
    workspace.jobs.changed.connect(lambda: started.update(workspace.jobs.running))
    workspace.set_dataset(workspace.dataset, keep_work=True)
    workspace.go_to(12)
    qtbot.wait(150)
    assert started == {"run"}


def test_the_limit_reshapes_the_list_and_shows_what_it_gives_up(opened, workspace, qtbot):
    panel = opened(ShortlistPanel)
    assert max(Counter(panel.table.frame()["cluster"]).values()) == 3
    qtbot.keyClick(panel.limit, Qt.Key.Key_Down)
    kept = set(panel.table.proteins)
    assert len(kept) == 30
    assert max(Counter(panel.table.frame()["cluster"]).values()) == 2
    qtbot.keyClick(panel.given_up, Qt.Key.Key_Space)
    lost = set(workspace.run.picks[:30]) - kept
    assert set(panel.table.proteins) == lost
    assert f"gives up {len(lost)} of the top 30" in panel.summary.text()


def test_saving_entering_results_and_exporting(opened, workspace, choose_file, tmp_path, caught_up):
    panel = opened(ShortlistPanel)
    names = panel.table.visible_names()
    click(panel.keep)
    assert not panel.results["Essential"].isEnabled()
    for place, result in enumerate(["Essential", "Not essential", "Essential"]):
        click_cell(panel.table, place, 0)
        click(panel.results[result])
    assert panel.summary.text().startswith("2 of 3 tested were essential")
    assert panel.table.visible_names() == names
    assert len(workspace.seeds) == 22

    choose_file(tmp_path / "list.csv")
    click(panel.export)
    caught_up()
    written = pd.read_csv(tmp_path / "list.csv")
    assert list(written["name"]) == names
    assert list(written["lab_result"][:2]) == ["essential", "not essential"]
    assert set(written["data"]) == {"simulated"}
    choose(panel.more, "Copy names")
    assert QApplication.clipboard().text().split() == names


def test_a_saved_list_shows_proteins_that_left_the_network(opened, workspace, caught_up):
    panel = opened(ShortlistPanel)
    click(panel.keep)
    workspace.set_dataset(Dataset.of(network_from("A-B")), keep_work=True)
    caught_up()
    click_cell(panel.table, 0, 0)
    assert len(panel.table.frame()) == 30
    assert not len(workspace.selection)
    assert not panel.results["Essential"].isEnabled()


def test_deleting_asks_first(opened, monkeypatch):
    panel, answers = opened(ShortlistPanel), QMessageBox.StandardButton
    click(panel.keep)
    for answer, lists in ((answers.Cancel, 2), (answers.Yes, 1)):
        monkeypatch.setattr(QMessageBox, "question", lambda *_, answer=answer: answer)
        choose(panel.more, "Delete this saved list…")
        assert panel.lists.count() == lists


def test_enrichment_follows_the_step_and_a_click_lights_up_members(
    opened, workspace, demo, caught_up
):
    panel = opened(EnrichmentPanel)
    workspace.go_to(60)
    caught_up()
    expected = enrich(demo, workspace.run.picks[:60])
    assert panel.table.frame().equals(expected.table(demo))
    click_cell(panel.table, 0, 0)
    assert list(workspace.selection) == list(expected.members[0])
    click(panel.plot.canvas, panel.plot.canvas.to_pixels(0.5, 1).toPoint())
    assert list(workspace.selection) == list(expected.members[1])


def test_lighting_up_a_term_does_not_replace_the_selection_under_test(
    opened, workspace, qtbot, caught_up
):
    panel = opened(EnrichmentPanel)
    qtbot.keyClick(panel.scope, Qt.Key.Key_Down)
    assert panel.table.placeholder.startswith("Select some proteins")
    workspace.select(workspace.run.picks[:50])
    caught_up()
    before = panel.table.frame()
    click_cell(panel.table, 0, 0)
    caught_up()
    assert len(workspace.selection) < 50
    assert panel.table.frame().equals(before)


def test_panels_say_what_a_bare_dataset_lacks(opened, workspace, caught_up):
    shortlist, enrichment = opened(ShortlistPanel), opened(EnrichmentPanel)
    workspace.set_dataset(Dataset.of(network_from("A-B")))
    assert not len(shortlist.table.content.rows)
    assert not len(enrichment.table.content.rows)
    caught_up()
    assert shortlist.table.placeholder.startswith("Choose some seeds")
    assert "gene sets" in enrichment.table.placeholder
    assert not shortlist.keep.isEnabled()
