"""Who is next in line, why the protein in focus scores as it does, and what to do about it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from essgui.data.arrays import NO_PROTEINS, Indices
from essgui.figures.layout import NEXT_SHOWN
from essgui.gui.explore.profile_view import ProfileView
from essgui.gui.widgets.controls import column, menu_button, row, small_button
from essgui.gui.widgets.protein_menu import STEERING, ask_note, fill_link_menu, fill_record_menu
from essgui.gui.widgets.protein_table import ProteinTable, name_column, score_column, status_column
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import Readout, label
from essgui.methods.expansion import next_in_line
from essgui.workspace.explanation import Explanation, Why
from essgui.workspace.plan import Action
from essgui.workspace.wording import standing
from essgui.workspace.workspace import Workspace

_ECC = "Edge clustering coefficient: (shared partners + 1) / the smaller number of partners."
_PCC = "Pearson correlation of the two expression profiles."
_SHARE = "This partner's part of the score. A negative part lowers the score."


class NextPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.table = ProteinTable(workspace, "Next in line")
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows = self.table.verticalHeader().defaultSectionSize()
        self.table.setFixedHeight(rows * (NEXT_SHOWN + 1) + 6)
        self.setLayout(column(label("Next in line", bold=True), self.table, spacing=4))
        for signal in (workspace.run_changed, workspace.step_changed, workspace.judging_changed):
            signal.connect(self._show)
        self._show()

    def _show(self) -> None:
        workspace, run = self.workspace, self.workspace.run
        if run is None:
            self.table.placeholder = "The best candidates appear here once there is a run."
            self.table.set_proteins(NO_PROTEINS, [])
            return
        waiting, scores = next_in_line(workspace.dataset.network, run, workspace.step, NEXT_SHOWN)
        self.table.placeholder = "" if len(waiting) else workspace.candidates().ending
        bars = scores / (np.abs(scores).max(initial=0) or 1)
        hint = "The score now. A pick changes its neighbours' scores, so this order can change."
        score = score_column(scores, hint, bars)
        columns = [name_column(workspace, waiting), score, status_column(workspace, waiting)]
        self.table.set_proteins(waiting, columns)


class WhyPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self._explanation = workspace, workspace.section(Explanation)
        self.title, self.standing = Readout(bold=True), Readout(muted=True)
        self.about, self.summary = Readout(3), Readout(2)
        self.parts = Table(workspace, "Evidence for this protein")
        self.partners = ProteinTable(workspace, "Supporting partners", follows=False)
        # A click must not replace the table under the pointer; a double click or Enter does.
        self.partners.chosen.disconnect()
        self.partners.activated.connect(self._visit)
        self.partners.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.profiles = ProfileView(workspace)
        self.buttons = {
            action: small_button(title, partial(self.steer, action), hint)
            for action, (title, hint) in STEERING.items()
        }
        self.more = menu_button("More", self._fill_more, "Lab results, notes and databases.")
        for button in (*self.buttons.values(), self.more):
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        words = (self.title, self.standing, self.about, self.summary)
        evidence = ((self.parts, 3), (self.partners, 3), (self.profiles, 2))
        buttons = row(*self.buttons.values(), self.more, spacing=2)
        self.setLayout(column(*words, *evidence, buttons, spacing=3))
        for signal in (
            self._explanation.changed,
            workspace.step_changed,
            workspace.selection_changed,
            workspace.judging_changed,
        ):
            signal.connect(self._show)
        self._show()

    @property
    def subjects(self) -> Indices:
        """What the buttons and their shortcuts act on: the selection, or the protein explained."""
        protein, selection = self._explanation.protein, self.workspace.selection
        return selection if len(selection) or protein < 0 else np.array([protein])

    def steer(self, action: Action) -> None:
        workspace = self.workspace
        chosen = workspace.steerable(self.subjects, action)
        if len(chosen):
            names = workspace.dataset.names.name
            who = names[chosen[0]] if len(chosen) == 1 else f"{len(chosen):,} proteins"
            workspace.steer(chosen, action)
            if action == "add":
                workspace.select([])
            done = workspace.decision(chosen[0]).action_words or "free again"
            workspace.said.emit(f"{who}: {done}. Undo takes it back.")

    def ask_note(self) -> None:
        ask_note(self, self.workspace, self.subjects)

    def _visit(self) -> None:
        self.workspace.select(self.partners.proteins[self.partners.selected_rows()])

    def _fill_more(self, menu: QMenu) -> None:
        subjects = self.subjects
        fill_record_menu(menu, self.workspace, subjects)
        if len(subjects) == 1:
            menu.addSeparator()
            fill_link_menu(menu, self.workspace, int(subjects[0]))

    def _show(self) -> None:
        workspace, protein, subjects = self.workspace, self._explanation.protein, self.subjects
        names, why = workspace.dataset.names, self._explanation.why()
        for action, button in self.buttons.items():
            button.setEnabled(len(workspace.steerable(subjects, action)) > 0)
        self.more.setEnabled(len(subjects) > 0)
        if len(subjects) > 1:
            texts = (f"{len(subjects):,} proteins selected", "The buttons below act on them all.")
            about, why = ", ".join(names.name[subjects[:60]]), None
        elif protein >= 0:
            name = names.name[protein]
            texts = (
                name if protein in workspace.seeds else f"Why {name}?",
                standing(workspace, protein),
            )
            about = "\n".join(
                filter(None, (workspace.decision(protein).note, names.description[protein]))
            )
        else:
            texts, about = ("Why this protein", ""), "Select a protein to see what supports it."
        self.title.setText(texts[0])
        self.standing.setText(texts[1])
        self.about.setText(about)
        self.summary.setText(why.summary if why else "")
        self.parts.setVisible(bool(why and why.parts))
        self.profiles.setVisible(
            bool(why and not why.parts and workspace.dataset.evidence.expression)
        )
        self.partners.placeholder = "No seed or pick interacts with it." if why else ""
        self._explain(why) if why else self.partners.set_proteins(NO_PROTEINS, [])

    def _explain(self, why: Why) -> None:
        workspace, support = self.workspace, why.support
        partners = name_column(workspace, support.neighbours, "Via")
        columns = [partners, Column("ECC", why.ecc, ".2f", _ECC, 4)]
        if why.pcc is not None:
            columns.append(Column("PCC", why.pcc, ".2f", _PCC, 4))
        if workspace.method.kind == "expansion":
            columns.append(Column("Share", support.shares, ".0%", _SHARE, 4, bars=support.shares))
        self.partners.set_proteins(support.neighbours, columns)
        self.profiles.set_plot(why.profiles)
        if why.parts:
            kinds = np.array(sorted(why.parts, key=lambda kind: -why.parts[kind]), object)
            adds = np.array([why.parts[kind] for kind in kinds])
            hint = "What this evidence adds to the score. An average protein gets 0."
            bars = adds / (np.abs(adds).max() or 1)
            self.parts.set_columns(
                [Column("Evidence", kinds, width=20), Column("Adds", adds, "+.2f", hint, 5, bars)]
            )
