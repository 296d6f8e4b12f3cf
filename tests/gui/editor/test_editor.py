import shutil
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import essgui
from essgui.gui.editor.dialog import DatasetEditor
from essgui.gui.editor.sources_dialog import SourcesDialog
from essgui.gui.editor.string_dialog import StringDialog
from essgui.io import downloads
from tests.reading import edges, loaded, pairs, size, with_status, written
from tests.server import serving, string_files

EXAMPLES = Path(__file__).parents[3] / "resources/examples"
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class User:
    def __init__(self, qtbot, workspace, settle):
        self.qtbot, self.workspace, self.settle = qtbot, workspace, lambda: settle(workspace)

    def show(self, dialog):
        self.qtbot.addWidget(dialog)
        dialog.show()
        self.settle()
        return dialog

    def edit(self, *files, **options):
        self.editor = self.show(DatasetEditor(self.workspace, files, **options))
        return self.editor

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        copy = Qt.DropAction.CopyAction
        QApplication.sendEvent(self.editor, QDragEnterEvent(QPoint(9, 9), copy, data, LEFT, PLAIN))
        QApplication.sendEvent(self.editor, QDropEvent(QPointF(9, 9), copy, data, LEFT, PLAIN))
        self.settle()

    def click(self, button):
        self.qtbot.mouseClick(button, LEFT)
        self.settle()

    def select(self, name):
        files = self.editor.files
        cell = files.model().index(list(files.frame()["File"]).index(name), 0)
        self.qtbot.mouseClick(files.viewport(), LEFT, pos=files.visualRect(cell).center())

    def choose(self, name, text):
        box = self.editor.options.boxes[name]
        assert box.isVisible()
        box.showPopup()
        box.view().setCurrentIndex(
            box.model().index(box.findText(text, Qt.MatchFlag.MatchStartsWith), 0)
        )
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def tick(self, name, text):
        ticks = self.editor.options.lists[name]
        assert ticks.isVisible()
        ticks.setCurrentItem(ticks.findItems(text, Qt.MatchFlag.MatchStartsWith)[0])
        self.qtbot.keyClick(ticks, Qt.Key.Key_Space)
        self.settle()

    def open(self):
        with self.qtbot.waitSignal(self.editor.accepted, timeout=60_000):
            self.click(self.editor.open_button)
        return self.workspace.dataset


@pytest.fixture
def user(qtbot, workspace, settle):
    return User(qtbot, workspace, settle)


def test_dropped_files_get_their_roles_and_a_dataset_file_repeats_them(user, tmp_path, choose_file):
    editor = user.edit()
    assert not editor.open_button.isEnabled()
    user.drop(*sorted(p for p in EXAMPLES.glob("simulated_*") if "seeds" not in p.name))
    roles = [
        "Network",
        "Essential proteins",
        "Expression",
        "Localisation",
        "Orthology",
        "Complexes",
        "Names",
    ]
    assert list(editor.files.frame()["Role"]) == roles
    assert list(editor.files.frame()["Covers"])[:3] == ["100%", "95%", "100%"]
    assert list(editor.preview.frame()) == ["protein A", "protein B", "score"]
    choose_file(tmp_path / "mine.toml")
    user.click(editor.save)
    dataset = user.open()
    assert dataset.simulated
    assert len(user.workspace.seeds)
    assert essgui.load(tmp_path / "mine.toml").evidence.fingerprint == dataset.evidence.fingerprint


def test_the_cut_off_counts_what_it_costs_and_keeps_the_seeds(user, qtbot, tmp_path):
    rows = "protein1 protein2 combined_score\nA B 900\nB A 900\nB C 500\nC D 450\nD E 200\n"
    user.workspace.set_dataset(loaded(tmp_path, network=rows, essential="A D E"))
    user.workspace.set_seeds([0, 3])
    editor = user.edit(extend=True)
    panel = editor.cutoff
    assert panel.isVisible()
    assert panel.counts.text().startswith("Kept: 3 interactions among 4 proteins.")
    assert "unranked: 1 (20%)" in panel.counts.text()
    panel.score.selectAll()
    qtbot.keyClicks(panel.score, "480")
    assert "1 of the 2 seeds and 2 of the 3 known essential" in panel.counts.text()
    assert not editor.open_button.isEnabled()
    qtbot.waitUntil(editor.open_button.isEnabled, timeout=60_000)
    assert pairs(user.open()) == edges("A-B B-C")
    assert user.workspace.plan.seeds == {"A", "D"}


def test_dragging_the_cut_off_past_every_score_can_be_taken_back(user, qtbot, tmp_path):
    editor = user.edit(
        written(tmp_path, "n.txt", "protein1 protein2 combined_score\nA B 300\nB C 200\n")
    )
    assert "400 or more" in editor.problem.text()
    canvas = editor.cutoff.histogram.canvas
    canvas.grab()
    qtbot.mouseClick(canvas, LEFT, pos=canvas.to_pixels(250, 0.5).toPoint())
    qtbot.waitUntil(editor.open_button.isEnabled, timeout=60_000)
    assert pairs(user.open()) == edges("A-B")


def test_role_columns_and_status_words_can_be_changed(user, tmp_path):
    network = written(tmp_path, "net.csv", "from,to,other,type\nA,B,C,pp\nB,C,D,pp\nC,A,B,pd\n")
    status = written(tmp_path, "screen.csv", "gene,status\nA,ja\nB,nein\nC,nein\n")
    editor = user.edit(network, status)
    user.select("screen.csv")
    user.choose("role", "Essential")
    assert "ja, nein" in editor.problem.text()
    assert not editor.open_button.isEnabled()
    user.tick("essential_values", "ja")
    user.tick("non_essential_values", "nein")
    user.select("net.csv")
    user.choose("second", "other")
    user.tick("keep", "protein DNA")
    dataset = user.open()
    assert pairs(dataset) == edges("A-C B-D B-C")
    assert (with_status(dataset, "essential"), with_status(dataset, "non-essential")) == (
        {"A"},
        {"B", "C"},
    )


def test_organism_and_sheet_can_be_changed(user, formats, data_folder):
    editor = user.edit(
        formats / "networks/biogrid_indra_test.txt", data_folder / "yeast/essentiality.xls"
    )
    user.choose("organism", "559292")
    assert editor.summary.toPlainText().startswith("8 proteins and 4 interactions")
    user.select("essentiality.xls")
    user.choose("sheet", "non_essential")
    assert editor.preview.frame().iloc[0, 0] == "Q0045"


@pytest.mark.parametrize("source", ["demo", "files gone"])
def test_a_file_is_added_without_losing_the_seeds(user, tmp_path, demo, choose_file, source):
    folder = shutil.copytree(EXAMPLES, tmp_path / "files")
    before = demo if source == "demo" else essgui.load(folder / "simulated.toml")
    shutil.rmtree(folder)
    user.workspace.set_dataset(before)
    user.workspace.set_seeds([1, 2, 3])
    editor = user.edit(extend=True)
    choose_file(written(tmp_path, "places.tsv", "gene\tlocation\nsim-1\t<b>bud\nsim-2\t<b>bud\n"))
    user.click(editor.add)
    assert "too few" in editor.summary.toPlainText()
    after = user.open()
    assert (list(user.workspace.seeds), after.simulated) == ([1, 2, 3], True)
    assert after.evidence.localisation.names == ("<b>bud",)
    np.testing.assert_array_equal(after.key.status, before.key.status)
    np.testing.assert_array_equal(
        after.evidence.expression.values, before.evidence.expression.values
    )
    assert after.names.aliases == before.names.aliases


def test_a_bad_file_leaves_the_open_work_alone(user, qtbot, tmp_path, demo):
    user.workspace.set_dataset(demo)
    user.workspace.set_seeds([1, 2])
    editor = user.edit(written(tmp_path, "bad.csv", b"\0\1"), extend=True)
    assert editor.problem.text().startswith("⚠ bad.csv: This is not a text")
    assert not editor.open_button.isEnabled()
    user.click(editor.remove)
    assert editor.open_button.isEnabled()
    qtbot.keyClick(editor, Qt.Key.Key_Escape)
    assert (user.workspace.dataset, list(user.workspace.seeds)) == (demo, [1, 2])


def test_a_stopped_read_can_be_started_again(user, qtbot):
    editor = user.edit()
    editor.draft.add([EXAMPLES / "simulated_network.tsv"])
    user.click(editor.bar.stop)
    assert not editor.open_button.isEnabled()
    user.click(editor.again)
    assert size(user.open()) == (150, 700)


def test_unmatched_names_can_be_copied(user, tmp_path):
    user.workspace.set_dataset(loaded(tmp_path, network="A B", essential="A ZZZ <i>Y"))
    dialog = user.show(SourcesDialog(user.workspace))
    assert "SHA-256" in dialog.sources.toPlainText()
    dialog.tabs.setCurrentWidget(dialog.unmatched)
    user.click(dialog.unmatched.copy)
    assert QApplication.clipboard().text() == "ZZZ\n<i>Y"


def test_a_string_organism_is_downloaded_into_the_editor(user, qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(string_files()) as site:
        monkeypatch.setattr(downloads, "STRING_ADDRESS", site.address + "/{name}")
        dialog = user.show(StringDialog(user.workspace))
        qtbot.keyClicks(dialog.organism, "8")
        user.click(dialog.download)
        assert "no such organism" in dialog.message.text()
        dialog.organism.clearEditText()
        qtbot.keyClicks(dialog.organism, "7")
        user.click(dialog.download)
    user.editor = dialog.editor
    assert list(user.open().names.name) == ["simA", "7.P2", "7.P3"]


@pytest.mark.parametrize(("name", "method"), [("ecoli-string", "cppk"), ("human-menche", "ceppk")])
def test_the_catalogue_runs_from_the_window(window, qtbot, settle, data_folder, name, method):
    window.opener.open_example(name)
    settle(window)
    workspace = window.workspace
    workspace.set_method(method)
    settle(window)
    step = workspace.step
    qtbot.keyClick(window, Qt.Key.Key_Right)
    seeds = workspace.dataset.network.proteins[workspace.seeds]
    expected = essgui.expand(name, list(seeds), method=method, steps=step + 1)
    assert workspace.step == step + 1
    assert list(workspace.dataset.network.proteins[workspace.run.picks[: step + 1]]) == list(
        expected["protein"]
    )


def test_a_dataset_file_is_taken_for_what_it_describes(user, tmp_path):
    written(tmp_path, "n.txt", "A B\nB C\n")
    path = written(tmp_path, "d.toml", 'version = 1\n[[files]]\nrole = "network"\npath = "n.txt"\n')
    editor = user.edit()
    user.drop(path, written(tmp_path, "essential.txt", "A\n"))
    assert list(editor.files.frame()["File"]) == ["n.txt", "essential.txt"]
    assert pairs(user.open()) == edges("A-B B-C")
