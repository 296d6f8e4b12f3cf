"""A study's settings, which start as the paper's."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QLayout, QLineEdit, QWidget

from essgui.data.errors import EssguiError
from essgui.evaluation.perturbation import CHANGES
from essgui.evaluation.protocols import MOST_TRIALS, Protocol, percentages, whole_numbers
from essgui.gui.widgets import files
from essgui.gui.widgets.controls import check_box, row, show_checked, small_button, spin_box
from essgui.gui.widgets.text import tip
from essgui.io.seed_draws import match_seed_draws
from essgui.workspace.studies import Studies

_LARGEST = 2**31 - 1
_CHANGE_HINTS = {
    "remove": "Drop interactions at random, as if the experiments had missed them.",
    "add": "Join random pairs, as false interactions would.",
    "shuffle": "Swap the ends of interactions, so that every protein keeps its degree.",
}


class SettingsForm(QWidget):
    def __init__(self, studies: Studies, study: str) -> None:
        super().__init__()
        self.studies, self.study = studies, study
        self.seeds, self.percents, self.cutoffs = QLineEdit(), QLineEdit(), QLineEdit()
        self.repeats = spin_box("Repeats", 1, MOST_TRIALS, 1)
        self.folds = spin_box("Folds", 2, MOST_TRIALS, 2)
        self.random_state = spin_box("Random state", 0, _LARGEST, 0)
        self.changes = {
            change: check_box(change.capitalize(), lambda _: self._keep(), _CHANGE_HINTS[change])
            for change in CHANGES
        }
        self.draws = small_button("From file…", self._choose_draws, "One seed set a line.")
        self.reset = small_button("Paper's settings", self._reset, "Go back to the defaults.")

        form = self._form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(4)
        if study == "cross-validation":
            self._add("Folds", self.folds, "One fold is the seeds; the others are to be found.")
        elif study == "seed-count":
            self._add("Seeds", self.seeds, "The numbers of seeds to try, separated by commas.")
        else:
            hint = "How many essential proteins each repeat draws at random."
            self._add("Seeds", self.seeds, hint, row((self.seeds, 1), self.draws, spacing=3))
        self._add("Repeats", self.repeats, "More repeats give narrower intervals.")
        if study == "robustness":
            self._add("Percent", self.percents, "The shares of the interactions to change.")
            form.addRow(row(*self.changes.values()))
        self._add("Cut-offs", self.cutoffs, "The lengths of the top lists that are judged.")
        hint = "The same number gives the same random draws."
        beside = row((self.random_state, 1), self.reset, spacing=3)
        self._add("Random", self.random_state, hint, beside)
        self.random_state.setMinimumWidth(50)

        for field in (self.seeds, self.percents, self.cutoffs):
            field.textEdited.connect(lambda _: self._keep())
        for box in (self.repeats, self.folds, self.random_state):
            box.valueChanged.connect(lambda _: self._keep())
        studies.workspace.dataset_changed.connect(self.show_protocol)
        self.show_protocol()

    def protocol(self) -> Protocol:
        """As typed. Raises if a list cannot be read."""
        for box in (self.repeats, self.folds, self.random_state):
            with QSignalBlocker(box):
                box.interpretText()
        protocol = self.studies.protocols[self.study]
        drawn = self.study != "cross-validation" and not protocol.seed_draws
        typed = drawn and self.seeds.text().strip()
        return replace(
            protocol,
            seed_counts=whole_numbers(self.seeds.text(), "seed counts") if typed else None,
            repeats=self.repeats.value(),
            folds=self.folds.value(),
            changes=tuple(change for change, box in self.changes.items() if box.isChecked()),
            percents=percentages(self.percents.text()),
            cutoffs=whole_numbers(self.cutoffs.text(), "cut-offs"),
            random_state=self.random_state.value(),
        )

    def show_protocol(self) -> None:
        protocol = self.studies.protocols[self.study]
        draws = len(protocol.seed_draws)
        usual = Protocol(self.study).with_defaults(self.studies.answer_key)
        # Left empty, the seed counts follow the dataset, which may know too few essentials for 100.
        self.seeds.setPlaceholderText(f"{draws:,} sets" if draws else _listed(usual.seed_counts))
        self.seeds.setEnabled(not draws)
        self.draws.setText("Draw at random" if draws else "From file…")
        for field, values in (
            (self.seeds, protocol.seed_counts),
            (self.percents, protocol.percents),
            (self.cutoffs, protocol.cutoffs),
        ):
            field.setText(_listed(values))
            field.setCursorPosition(0)
        for box, value in (
            (self.repeats, protocol.repeats or draws or usual.repeats or 1),
            (self.folds, protocol.folds),
            (self.random_state, protocol.random_state),
        ):
            with QSignalBlocker(box):
                box.setValue(value)
        for change, tick in self.changes.items():
            show_checked(tick, change in protocol.changes)

    def _add(self, name: str, field: QWidget, hint: str, holder: QLayout | None = None) -> None:
        field.setAccessibleName(field.accessibleName() or name)
        field.setToolTip(tip(hint))
        self._form.addRow(name, holder or field)

    def _keep(self) -> None:
        # A half-typed list is reported when the study is run, not at each key.
        with suppress(EssguiError):
            self.studies.set_protocol(self.protocol())

    def _reset(self) -> None:
        self.studies.set_protocol(Protocol(self.study))
        self.show_protocol()

    def _choose_draws(self) -> None:
        workspace = self.studies.workspace
        if self.studies.protocols[self.study].seed_draws:
            self._use_draws(())
        elif paths := files.ask_open(self, "Open seed sets, one a line"):
            read = partial(match_seed_draws, workspace.dataset, paths[0])
            label = f"Reading {paths[0].name}"
            workspace.jobs.start(
                f"seed sets {self.study}", label, lambda _: read(), self._use_draws
            )

    def _use_draws(self, draws: tuple[tuple[int, ...], ...]) -> None:
        protocol = self.studies.protocols[self.study]
        self.studies.set_protocol(
            replace(protocol, seed_draws=draws, seed_counts=None, repeats=None)
        )
        self.show_protocol()


def _listed(values: tuple[float, ...] | None) -> str:
    return ", ".join(f"{value:.10g}" for value in values or ())
