"""Draw up a shortlist, save it, and enter lab results against it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QMenu, QMessageBox, QWidget

from essgui.gui.bench.lazy_panel import LazyPanel
from essgui.gui.bench.shortlist_table import ShortlistTable
from essgui.gui.widgets.controls import (
    add_item,
    check_box,
    column,
    menu_button,
    panel,
    row,
    show_checked,
    small_button,
    spin_box,
)
from essgui.gui.widgets.protein_menu import copy_names
from essgui.gui.widgets.text import label, tip
from essgui.workspace.clusters import Clusters
from essgui.workspace.shortlists import SavedShortlist, Shortlists
from essgui.workspace.workspace import Workspace

_LONGEST = 9999


class ShortlistPanel(LazyPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.shortlists, self.clusters = workspace.section(Shortlists), workspace.section(Clusters)
        self.table = ShortlistTable(workspace)
        self.summary = label(wrap=True)
        self.lists = QComboBox()
        self.lists.setAccessibleName("Which shortlist")
        self.lists.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.lists.currentIndexChanged.connect(lambda _: self.refresh_now())
        self.more = menu_button("More", self._fill_more, "Copy, select or delete the list.")
        self.export = small_button("Export…", self.table.export, "Save as CSV, TSV or Excel.")
        self._drafting, self._testing = self._draft_controls(), self._result_controls()
        self._testing.hide()
        controls = row(self.lists, self._drafting, self._testing, None, self.export, self.more)
        self.setLayout(column(controls, self.summary, (self.table, 1), margin=4, spacing=4))
        self.setAccessibleName("Shortlist")

        # At once, since rows left over from another dataset or run must never be clicked.
        workspace.run_changed.connect(self.refresh_now)
        workspace.judging_changed.connect(self.refresh_now)
        workspace.selection_changed.connect(self._enable_results)
        self.shortlists.changed.connect(self.refresh_soon)
        self.clusters.changed.connect(self._clusters_changed)

    @property
    def shown(self) -> SavedShortlist | None:
        """The saved list on show, or None for the draft."""
        place, saved = self.lists.currentIndex(), self.shortlists.saved
        return saved[place - 1] if 0 < place <= len(saved) else None

    def refresh(self) -> None:
        self.clusters.request()
        self._show()

    def _draft_controls(self) -> QWidget:
        self.length = spin_box("Proteins on the shortlist", 1, _LONGEST, self.shortlists.size)
        self.limit = spin_box("Most from one cluster", 0, _LONGEST, self.shortlists.per_cluster)
        self.limit.setSpecialValueText("any")
        self.limit.setToolTip(tip("Members of one complex tend to be essential together."))
        for box in (self.length, self.limit):
            box.valueChanged.connect(lambda _: self._set_limits())
        self.given_up = check_box(
            "Given up",
            lambda _: self.refresh_now(),
            "Show the candidates that the limit leaves out.",
        )
        self.novel = check_box(
            "Hide essential",
            self.shortlists.set_novel,
            "Skip proteins already known to be essential, which need no test.",
        )
        self.keep = small_button(
            "Save list", self._save, "Freeze this list in the project, to enter lab results on it."
        )
        words = (label("proteins,"), self.limit, label("per cluster"))
        return panel(row(self.length, *words, self.novel, self.given_up, self.keep, spacing=4))

    def _result_controls(self) -> QWidget:
        choices = (
            ("Essential", True, "The selected proteins become seeds."),
            ("Not essential", False, "The selected proteins are rejected."),
            ("Clear", None, "Take the selected proteins' results back."),
        )
        self.results = {
            text: small_button(text, partial(self._record, result), hint)
            for text, result, hint in choices
        }
        return panel(row(label("Lab result:"), *self.results.values()))

    def _clusters_changed(self) -> None:
        """Without asking again, which would restart a job that the user has just stopped."""
        if self.isVisible() and self.clusters.settled:
            self._show()

    def _show(self) -> None:
        titles = ["New shortlist", *(saved.title for saved in self.shortlists.saved)]
        with QSignalBlocker(self.lists), QSignalBlocker(self.length), QSignalBlocker(self.limit):
            if titles != [self.lists.itemText(i) for i in range(self.lists.count())]:
                self.lists.clear()
                self.lists.addItems(titles)
                self.lists.setCurrentIndex(len(titles) - 1)  # the list that is at the bench
            self.length.setValue(self.shortlists.size)
            self.limit.setValue(self.shortlists.per_cluster)
        show_checked(self.novel, self.shortlists.novel)
        self.novel.setVisible(bool(self.workspace.key.essential.any()))
        saved, decisions = self.shown, self.workspace.plan.decisions
        self._drafting.setVisible(saved is None)
        self._testing.setVisible(saved is not None)
        if saved:
            self.table.set_rows(saved.table(decisions))
            self.summary.setText(f"{saved.tally(decisions)} {saved.origin}")
        else:
            self._show_draft()
        self.summary.setVisible(bool(self.summary.text()))
        self.export.setEnabled(len(self.table.proteins) > 0)
        self._enable_results()

    def _show_draft(self) -> None:
        workspace, draft = self.workspace, self.shortlists.draft()
        self.keep.setEnabled(draft is not None and len(draft.proteins) > 0)
        if draft is None:
            self.summary.clear()
            self.table.set_empty(self._why_empty())
            return
        given_up = self.given_up.isChecked()
        self.table.placeholder = "Nothing is given up." if given_up else ""
        self.table.set_rows(draft.table(workspace.dataset, workspace.method.key, given_up))
        self.summary.setText(f"{workspace.method.name}: {draft.trade_off(workspace.key)}")

    def _why_empty(self) -> str:
        if not len(self.workspace.seeds):
            return "Choose some seeds, and the best candidates to test are listed here."
        if self.workspace.run is None:
            return f"Waiting for {self.workspace.method.name}…"
        if self.clusters.settled:
            return "The search for clusters was stopped. Open this tab again to restart it."
        return "Finding clusters…"

    def _enable_results(self) -> None:
        if self.isVisible():
            for button in self.results.values():
                button.setEnabled(len(self.table.selected_rows()) > 0)

    def _set_limits(self) -> None:
        self.shortlists.set_limits(self.length.value(), self.limit.value())
        self.refresh_now()

    def _save(self) -> None:
        saved = self.shortlists.freeze()
        self._show()
        self.lists.setCurrentText(saved.title)
        self.table.setFocus()

    def _record(self, essential: bool | None) -> None:
        self.workspace.record_result(self.table.proteins[self.table.selected_rows()], essential)

    def _fill_more(self, menu: QMenu) -> None:
        proteins = self.table.proteins[self.table.content.rows]
        proteins, workspace = proteins[proteins >= 0], self.workspace
        filled = len(proteins) > 0
        add_item(menu, "Copy names", partial(copy_names, workspace, proteins), enabled=filled)
        add_item(menu, "Select these proteins", partial(workspace.select, proteins), enabled=filled)
        add_item(menu, "Delete this saved list…", self._delete, enabled=self.shown is not None)

    def _delete(self) -> None:
        question = "Delete this shortlist? Its lab results and notes stay. This cannot be undone."
        saved, answers = self.shown, QMessageBox.StandardButton
        if saved and answers.Yes == QMessageBox.question(
            self, "Delete the shortlist", question, answers.Yes | answers.Cancel, answers.Cancel
        ):
            self.shortlists.discard(saved)
            self.refresh_now()
