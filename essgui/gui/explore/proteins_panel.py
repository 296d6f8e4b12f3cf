"""The table of all proteins, where seeds are chosen."""

import numpy as np
from PySide6.QtWidgets import QLineEdit, QWidget

from essgui.data.arrays import Indices
from essgui.data.search import Search
from essgui.data.text import counted
from essgui.gui.explore import seed_dialogs
from essgui.gui.widgets.controls import check_box, column, row, small_button
from essgui.gui.widgets.protein_table import ProteinTable, name_column, status_column
from essgui.gui.widgets.table_model import Column
from essgui.gui.widgets.text import label
from essgui.workspace.workspace import Workspace


class ProteinsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.search = QLineEdit(
            placeholderText="Search names, descriptions", clearButtonEnabled=True
        )
        self.search.setAccessibleName("Search the proteins")
        self.search.textChanged.connect(lambda: self._show())
        self.table = ProteinTable(workspace, "Proteins", "No protein matches.")
        self.search.returnPressed.connect(self._enter_table)
        self.only_seeds = check_box("", lambda _: self._show(), "Show only the seeds.")
        self.only_seeds.setAccessibleName("Show only the seeds")
        self.paste = small_button("Paste", self.ask_names, "Type or paste seeds.")
        self.file = small_button("File", self.load_file, "Read the seeds from a file.")
        self.random = small_button("Random", self.ask_random)
        self.clear = small_button("Clear", lambda: workspace.set_seeds([]), "Remove every seed.")
        buttons = row(self.paste, self.file, self.random, self.clear, spacing=2)
        heading = row(label("Proteins", bold=True), (self.search, 1))
        self.setLayout(column(heading, self.table, row((self.only_seeds, 1), buttons), spacing=4))
        self._index: Search | None = None
        workspace.dataset_changed.connect(self._open)
        workspace.plan_changed.connect(self._show)
        workspace.judging_changed.connect(self._show)
        self._open()

    def load_file(self) -> None:
        seed_dialogs.load_seed_file(self, self.workspace)

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def ask_names(self) -> None:
        seed_dialogs.PasteDialog(self.workspace, self).open()

    def ask_random(self) -> None:
        seed_dialogs.RandomDialog(self.workspace, self).open()

    def _open(self) -> None:
        dataset, self._index = self.workspace.dataset, None
        self.search.clear()
        self.only_seeds.setChecked(False)
        known = bool(dataset.key.essential.any())
        self.random.setEnabled(known)
        self.random.setToolTip(
            "Draw seeds from the known essential proteins."
            if known
            else "This needs a list of essential proteins."
        )
        self._show()
        self.table.fit_columns()

        def arrive(index: Search) -> None:
            self._index = index

        self.workspace.jobs.start("search", "Indexing names", lambda _: Search(dataset), arrive)

    def _show(self) -> None:
        workspace, dataset = self.workspace, self.workspace.dataset
        everyone = np.arange(dataset.network.size)
        is_seed = np.zeros(len(everyone), bool)
        is_seed[workspace.seeds] = True
        shown = is_seed.copy() if self.only_seeds.isChecked() else np.ones(len(everyone), bool)
        if query := self.search.text().strip():
            self._index = self._index or Search(dataset)
            shown &= self._index.matches(query)
        columns = [
            Column(
                "Seed", is_seed, hint="Tick to use as a seed (Space).", width=1, tick=self._tick
            ),
            name_column(workspace, everyone),
            status_column(workspace, everyone),
            Column("Links", dataset.network.degree, ",", "The number of interactions.", width=3),
            Column("Identifier", dataset.network.proteins),
            Column("Description", dataset.names.description),
        ]
        self.table.set_proteins(everyone, columns, shown)
        self.only_seeds.setText(counted(len(workspace.seeds), "seed"))
        self.clear.setEnabled(bool(workspace.plan.seeds))

    def _tick(self, rows: Indices, ticked: bool) -> None:
        self.workspace.tick_seeds(rows, ticked)

    def _enter_table(self) -> None:
        """Go to the protein of exactly that name, or else the first match."""
        names = [name.casefold() for name in self.table.visible_names()]
        typed = self.search.text().strip().casefold()
        if names:
            self.table.setFocus()
            self.table.selectRow(names.index(typed) if typed in names else 0)
