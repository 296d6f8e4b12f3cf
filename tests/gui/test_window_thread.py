"""Work that grows with the data is never done on the window's thread."""

import threading
from pkgutil import resolve_name

import pytest

import essgui
from essgui.figures.plot import Plot, Series
from essgui.gui.editor.dialog import DatasetEditor
from tests.gui.driving import click, dialog


@pytest.fixture
def watch(monkeypatch):
    """Notes, for each call of "module:function", whether the window's thread made it."""

    def wrap(name):
        real, calls = resolve_name(name), []

        def noted(*arguments, **options):
            calls.append(threading.current_thread() is threading.main_thread())
            return real(*arguments, **options)

        monkeypatch.setattr(name.replace(":", "."), noted)
        return calls

    return wrap


@pytest.mark.parametrize("source", ["editor", "command line"])
def test_the_waits_of_slow_methods_are_estimated_before_data_opens(
    qtbot, window, settle, watch, tmp_path, source
):
    on_window_thread = watch("essgui.methods.centrality.costs:information")
    if source == "editor":
        (tmp_path / "network.txt").write_text("A B\nB C\nA C\n")
        editor = DatasetEditor(window.workspace, [tmp_path / "network.txt"], window)
        editor.open()
        settle(window.workspace)
        click(editor.open_button)
    else:
        window.opener.begin(essgui.simulate(70))
    qtbot.waitUntil(lambda: window.is_open, timeout=120_000)
    settle(window.workspace)
    assert set(on_window_thread) == {False}


def test_names_are_indexed_in_a_job_as_seeds_are_typed(qtbot, window, settle, watch):
    on_window_thread = watch("essgui.data.identifiers:owners")
    window.workspace.set_dataset(dataset := essgui.simulate(80))
    settle(window.workspace)
    click(window.explore.proteins.paste)
    dialog().text.setPlainText(f"{dataset.network.proteins[3]} NOSUCH1")
    qtbot.waitUntil(lambda: "NOSUCH1" in dialog().verdict.toPlainText())
    click(dialog().ok)
    qtbot.waitUntil(lambda: dialog() is None)
    assert list(window.workspace.seeds) == [3]
    assert set(on_window_thread) == {False}


def test_a_figure_of_the_paper_is_saved_in_a_job_and_not_labelled_after_other_data(
    window, demo, settle, watch, choose_file, tmp_path
):
    on_window_thread = watch("essgui.export.figures:save_plot")
    window.workspace.set_dataset(demo)
    view = window.show_tab("Studies").show_page("Reproduce the paper").plot
    line = demo.network.degree[:5]
    view.set_plot(Plot("Yeast", series=(Series("", line, line),)))
    choose_file(tmp_path / "figure.svg")
    view.export()
    settle(window.workspace)
    assert ">Yeast<" in (tmp_path / "figure.svg").read_text("utf-8")
    assert on_window_thread == [False]
