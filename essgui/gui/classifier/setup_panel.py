"""What to train: the features, the models and the size of the run."""

from itertools import compress

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from essgui.data.arrays import Indices
from essgui.evaluation.training import MOST_FOLDS, untrainable
from essgui.gui.classifier.settings_dialog import SettingsDialog
from essgui.gui.editor.dialog import DatasetEditor
from essgui.gui.widgets import files
from essgui.gui.widgets.controls import button, column, row, small_button, spin_box
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label, tip
from essgui.methods.features import missing_features
from essgui.methods.gep.settings import PRESET_HINTS, PRESETS
from essgui.methods.learners import GEP, LEARNERS
from essgui.workspace.classifier import ClassifierSection

_KINDS = {"score": "score", "compartment": "place", "own": "yours"}


class SetupPanel(QWidget):
    def __init__(self, section: ClassifierSection) -> None:
        super().__init__()
        self.section, self.workspace = section, section.workspace
        self.features = Table(self.workspace, "Features")
        self.features.content.row_hint = self._explain_feature
        self.learners = Table(self.workspace, "Models")
        self.learners.content.row_hint = lambda row: [*LEARNERS.values()][row].explanation
        for table in (self.features, self.learners):
            table.horizontalHeader().hide()
            table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.heading, self.missing = label(bold=True), label(muted=True, wrap=True)
        self.add = small_button(
            "Add your own…", self._add_features, "A table with a row for each protein."
        )
        self.preset = QComboBox()
        self.preset.setAccessibleName("GEP preset")
        self.preset.setPlaceholderText("Custom")
        for number, (name, hint) in enumerate(PRESET_HINTS.items()):
            self.preset.addItem(name.capitalize(), name)
            self.preset.setItemData(number, tip(hint), Qt.ItemDataRole.ToolTipRole)
        self.preset.activated.connect(
            lambda: section.set_recipe(settings=PRESETS[self.preset.currentData()])
        )
        self.settings = small_button("Settings…", self._edit_settings, "Change the preset.")
        self.folds = spin_box("Folds", 2, MOST_FOLDS, section.recipe.folds)
        self.folds.setToolTip(tip("Each part of the proteins is held out once, to judge a model."))
        self.folds.valueChanged.connect(lambda folds: section.set_recipe(folds=folds))
        self.train = button("Train", section.train, "Evolve a formula, then cross-validate.")
        self.stop = button("Stop", section.stop, "Keep the best so far and the finished folds.")
        self.obstacle = label(wrap=True)

        form = QFormLayout()
        form.addRow("GEP preset", row((self.preset, 1), self.settings))
        form.addRow("Folds", self.folds)
        self.setLayout(
            column(
                row((self.heading, 1), self.add),
                (self.features, 3),
                self.missing,
                label("Models", bold=True),
                (self.learners, 2),
                form,
                self.obstacle,
                row(self.train, self.stop),
            )
        )
        self._shown: object = None

    def refresh(self) -> None:
        section, recipe = self.section, self.section.recipe
        ticked = [section.is_ticked(feature) for feature in section.features]
        if (state := (section.features, ticked, recipe.learners)) != self._shown:
            self._shown = state
            self._fill(ticked)
        self.heading.setText(f"Features ({sum(ticked)})")
        self.missing.setText(missing_features(self.workspace.dataset.evidence))
        self.missing.setVisible(bool(self.missing.text()))
        name = next((name for name, preset in PRESETS.items() if preset == recipe.settings), None)
        self.preset.setCurrentIndex(self.preset.findData(name))
        self.preset.setToolTip(tip(PRESET_HINTS.get(name or "", "Settings of your own.")))
        with QSignalBlocker(self.folds):
            self.folds.setValue(recipe.folds)
        obstacle = untrainable(self.workspace.key) or (
            "" if any(ticked) and recipe.learners else "Tick at least one feature and one model."
        )
        self.obstacle.setText(obstacle)
        self.obstacle.setVisible(bool(obstacle))
        self.preset.setEnabled(GEP.key in recipe.learners)
        # The button that is being disabled hands the keyboard to the other.
        busy, focused = section.is_training, self.train.hasFocus() or self.stop.hasFocus()
        self.train.setEnabled(not busy and not obstacle)
        self.stop.setEnabled(busy)
        if focused:
            (self.stop if busy else self.train).setFocus()

    def _fill(self, ticked: list[bool]) -> None:
        features, chosen = self.section.features, self.section.recipe.learners
        kinds = ["no data" if f.unavailable else _KINDS[f.source] for f in features]
        self.features.set_columns(
            [
                Column("Use", np.array(ticked), width=1, tick=self._tick_features),
                Column("Kind", np.array(kinds, object), width=6),
                Column("Feature", np.array([f.title for f in features], object), width=18),
            ]
        )
        self.learners.set_columns(
            [
                Column("Use", np.isin(list(LEARNERS), chosen), width=1, tick=self._tick_learners),
                Column("Model", np.array([m.name for m in LEARNERS.values()], object), width=18),
            ]
        )

    def _explain_feature(self, row: int) -> str:
        feature = self.section.features[row]
        return feature.unavailable or feature.explanation

    def _tick_features(self, rows: Indices, ticked: bool) -> None:
        features = [self.section.features[row] for row in rows]
        if reasons := [f.unavailable for f in features if f.unavailable]:
            self.workspace.said.emit(" ".join(reasons))
        self.section.tick([f for f in features if not f.unavailable], ticked)

    def _tick_learners(self, rows: Indices, ticked: bool) -> None:
        chosen = np.isin(list(LEARNERS), self.section.recipe.learners)
        chosen[rows] = ticked
        self.section.set_recipe(learners=tuple(compress(LEARNERS, chosen)))

    def _edit_settings(self) -> None:
        SettingsDialog(self.section, self).open()

    def _add_features(self) -> None:
        if paths := files.ask_open(self, "Add a table of your own features"):
            editor = DatasetEditor(self.workspace, paths, self, extend=True, role="features")
            editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            editor.open()
