from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import essgui
from essgui.data.dataset import AnswerKey
from essgui.gui.classifier.formula_view import FormulaView
from essgui.gui.classifier.tab import ClassifierTab
from essgui.methods.gep.formula import express, features_in
from essgui.methods.gep.genes import Genome
from essgui.methods.gep.model import Input, Model
from essgui.methods.gep.settings import PRESETS, preset_settings
from essgui.workspace.classifier import ClassifierSection
from essgui.workspace.project import open_project, save_project
from tests.gui.driving import click, click_cell, dialog, press

SMALL = {"population": 100, "generations": 8}


@pytest.fixture
def tab(qtbot, workspace, demo):
    workspace.set_dataset(demo)
    tab = ClassifierTab(workspace)
    qtbot.addWidget(tab)
    tab.resize(1366, 660)
    with qtbot.waitActive(tab):
        tab.show()
        tab.activateWindow()
    tab.section.set_recipe(settings=preset_settings(**SMALL), folds=3)
    return tab


@pytest.fixture
def trained(tab, workspace, settle):
    click(tab.setup.train)
    settle(workspace)
    return tab


def turn_to(tab, page):
    bar = tab.pages.tabBar()
    click(bar, bar.tabRect(tab.pages.indexOf(page)).center())


def test_ticks_choose_what_is_trained_and_the_results_are_pythons(tab, workspace, settle, demo):
    click_cell(tab.setup.features, 0, 0)
    click_cell(tab.setup.learners, 2, 0)
    click(tab.setup.train)
    assert tab.setup.stop.isEnabled()
    settle(workspace)
    features = "bc,cc,sc,ec,ic,nc,pec,wdc,ion,compartments"
    expected = essgui.train(demo, "gep,logistic", 3, features=features, **SMALL)
    shown = tab.accuracy.table.frame()
    assert shown["Model"].tolist() == ["GEP", "Logistic regression"]
    assert shown["AUC"].tolist() == pytest.approx(expected.groupby("model")["auc"].mean().tolist())
    assert tab.formula.view.accessibleDescription() == expected.attrs["model"].text
    assert len(tab.accuracy.roc.plot.series) == 1 + 3
    assert "ION" in tab.accuracy.use.plot.categories
    assert set(workspace.extra_methods) == {"gep-out-of-fold", "logistic-out-of-fold"}
    pooled = workspace.judge(workspace.find_method("gep-out-of-fold").rank(demo.evidence))
    assert pooled.auc == pytest.approx(shown["AUC"][0], abs=0.005)

    click_cell(tab.accuracy.table, 1, 0)
    assert tab.accuracy.roc.plot.title.endswith("Logistic regression")
    click(tab.accuracy.each_fold)
    assert tab.accuracy.table.frame()["AUC"].tolist() == expected["auc"].tolist()


def test_a_lab_result_shows_among_the_predictions(trained, workspace, settle):
    turn_to(trained, trained.predictions)
    settle(workspace)
    table = trained.predictions.table
    workspace.record_result(table.proteins[:1], False)
    assert table.frame()["Status"][0] == "ruled out"


def test_stop_keeps_the_best_so_far(tab, workspace, settle, qtbot):
    tab.section.set_recipe(settings=preset_settings(population=100, generations=100_000))
    click(tab.setup.train)
    qtbot.waitUntil(lambda: bool(tab.accuracy.fitness.plot.series), timeout=120_000)
    assert tab.formula.origin.text().startswith("best so far")
    click(tab.setup.stop)
    settle(workspace)
    assert tab.formula.view.model is tab.section.choices[-1]
    assert tab.section.model.origin["generations"] < 100_000
    assert "stopped early" in tab.accuracy.heading.text()
    assert tab.setup.train.isEnabled()
    assert not workspace.extra_methods


def test_a_shorter_formula_is_copied_saved_and_predicts(
    trained, workspace, settle, choose_file, tmp_path, demo
):
    turn_to(trained, trained.sizes)
    click_cell(trained.sizes.table, 1, 0)
    text = trained.sizes.table.frame()["Formula"][1]
    click(trained.formula.copy_text)
    assert QApplication.clipboard().text() == f"{text}  # trained on simulated data"
    click(trained.formula.copy_latex)
    assert r"\text{" in QApplication.clipboard().text()
    choose_file(tmp_path / "model.json")
    click(trained.formula.save)
    turn_to(trained, trained.predictions)
    settle(workspace)
    assert Model.load(tmp_path / "model.json").text == text

    expected, page = essgui.predict(demo, tmp_path / "model.json"), trained.predictions
    assert page.table.visible_names() == expected["name"].tolist()
    click_cell(page.table, 2, 1)
    assert page.tree.root.value == pytest.approx(expected["score"][2])
    assert page.verdict.text().startswith(expected["name"][2])
    click(page.novel)
    choose_file(tmp_path / "novel.csv")
    click(page.export)
    settle(workspace)
    novel = expected.query("status != 'essential'")
    assert pd.read_csv(tmp_path / "novel.csv")["protein"].tolist() == novel["protein"].tolist()


def test_a_project_keeps_the_training_and_the_chosen_formula(trained, workspace, tmp_path, qtbot):
    trained.section.choose(trained.section.choices[1])
    save_project(workspace, tmp_path / "work.essgui")
    reopened = open_project(tmp_path / "work.essgui")
    again = ClassifierTab(reopened)
    qtbot.addWidget(again)
    again.show()
    assert again.formula.view.model == trained.section.model
    assert again.section.choices == trained.section.choices
    assert again.section.recipe == trained.section.recipe
    assert again.accuracy.table.frame().equals(trained.accuracy.table.frame())
    assert "gep-out-of-fold" in reopened.extra_methods
    assert reopened.jobs.close()


def test_changed_files_drop_the_results_and_name_what_the_model_lacks(
    trained, workspace, settle, demo
):
    turn_to(trained, trained.predictions)
    model = trained.section.model
    poorer = replace(demo, evidence=replace(demo.evidence, orthology=None))
    workspace.set_dataset(poorer, keep_work=True)
    settle(workspace)
    assert (trained.section.model, trained.section.training) == (model, None)
    assert "ION needs ortholog counts" in trained.predictions.table.placeholder
    assert "ION needs ortholog counts" in trained.setup.missing.text()
    assert not trained.predictions.table.visible_names()


def test_another_dataset_ends_a_training(tab, workspace, settle):
    click(tab.setup.train)
    workspace.set_dataset(essgui.simulate(100))
    settle(workspace)
    assert workspace.section(ClassifierSection).training is None
    assert tab.formula.view.model is None
    assert tab.setup.train.isEnabled()


def test_without_labels_training_says_why_and_a_saved_model_still_applies(
    tab, workspace, settle, demo, choose_file, tmp_path
):
    essgui.train(demo, folds=0, save=tmp_path / "model.json", **SMALL)
    workspace.set_dataset(replace(demo, key=AnswerKey.from_status(np.zeros(600))))
    assert not tab.setup.train.isEnabled()
    assert "no list of essential" in tab.setup.obstacle.text()
    choose_file(tmp_path / "model.json")
    click(tab.formula.open)
    settle(workspace)
    assert len(tab.predictions.table.visible_names()) == 600
    assert tab.predictions.isVisible()


def test_own_features_are_added_ticked_and_used(
    tab, workspace, settle, demo, choose_file, tmp_path
):
    noise = np.random.default_rng(0).normal(size=(3, 600))
    own = {"Fitness defect": noise[0] + 3 * demo.key.essential, "b": noise[1], "c": noise[2]}
    pd.DataFrame({"protein": demo.network.proteins} | own).to_csv(tmp_path / "my.csv", index=False)
    choose_file(tmp_path / "my.csv")
    click(tab.setup.add)
    settle(workspace)
    click(dialog().open_button)
    settle(workspace)
    assert tab.setup.heading.text() == "Features (19)"
    click(tab.setup.train)
    settle(workspace)
    assert "fitness_defect" in tab.formula.view.model.text


def test_presets_and_settings_by_keyboard(tab):
    assert tab.setup.preset.currentIndex() == -1
    press(Qt.Key.Key_P, widget=tab.setup.preset)
    assert tab.section.recipe.settings == PRESETS["paper"]
    click(tab.setup.settings)
    press(Qt.Key.Key_Up, widget=dialog().fields["genes"])
    press(Qt.Key.Key_Return, widget=dialog())
    assert tab.section.recipe.settings == replace(PRESETS["paper"], genes=2)


def test_any_formula_is_typeset_inside_its_view(qtbot):
    view, random = FormulaView(""), np.random.default_rng(0)
    qtbot.addWidget(view)
    for gene in Genome(2, 20, 41).population(40, random)[:, 0]:
        formula = express(gene, "ab")
        inputs = {name: Input(source="own", title="<b>x") for name in features_in(formula)}
        view.set_model(Model(formula=formula, threshold=0, features=inputs))
        view.resize(view.minimumSize())
        image = view.grab().toImage()
        pixels = np.array(image.constBits()).view(np.uint32).reshape(image.height(), -1)
        inked = pixels != pixels[0, 0]
        assert inked.sum() == inked[2:-2, 2:-2].sum() > 0
