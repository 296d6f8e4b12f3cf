"""The choices for one file. Each shows what was worked out, until the user says otherwise."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QComboBox, QGridLayout, QListWidget, QListWidgetItem, QWidget

from essgui.data.errors import EssguiError
from essgui.data.provenance import ROLES, FileReport
from essgui.figures.plot import NEUTRAL
from essgui.gui.editor.report_views import named
from essgui.gui.widgets.controls import column, panel, row
from essgui.gui.widgets.text import label
from essgui.io.dataset_file import FileSpec, Question
from essgui.io.layout import SEPARATORS
from essgui.io.protein_lists import EVERY_ROW
from essgui.io.rows import ALL, NETWORK_FILTERS
from essgui.io.table import Table

_TITLES = {
    "role": "&Role",
    "member": "Packed file",
    "sheet": "S&heet",
    "separator": "Separator",
    "header": "First row",
    "first": "&Proteins",
    "second": "Partners",
    "values": "&Values",
    "layout": "Layout",
    "organism": "Or&ganism",
    "decimal": "Decimal mark",
}
_VALUES = {
    "network": "Score",
    "essential": "Status",
    "non_essential": "Status",
    "orthology": "Count",
    "localisation": "Compartment",
    "complexes": "Complex",
    "gene_sets": "Set",
}
_SET_LAYOUTS = [("A protein on each row", "protein-rows"), ("A set on each row", "set-rows")]
_LAYOUTS = {
    "network": [("A pair on each row", "pairs"), ("A protein, then its partners", "partner-rows")],
    "expression": [("Genes in rows", "protein-rows"), ("Genes in columns", "protein-columns")],
    **dict.fromkeys(("localisation", "complexes", "gene_sets"), _SET_LAYOUTS),
}
_LISTS = {
    "essential_values": "Means essential",
    "non_essential_values": "Means not essential",
    "keep": "Also keep",
}
_MOST_COLUMNS = 200


class FileOptions(QWidget):
    """`change` is called with the settings that the user has changed."""

    def __init__(self, change: Callable[..., None]) -> None:
        super().__init__()
        self._change = change
        self._ends = [1, 2]
        self.boxes = {name: QComboBox() for name in _TITLES}
        self._titles = {name: label(title) for name, title in _TITLES.items()}
        self._grid = QGridLayout()
        for name, box in self.boxes.items():
            box.setAccessibleName(_TITLES[name].replace("&", ""))
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(12)
            box.activated.connect(partial(self._choose, name))
            self._titles[name].setBuddy(box)
            self._grid.addWidget(self._titles[name])
            self._grid.addWidget(box)
        self.lists = {name: named(QListWidget(), title) for name, title in _LISTS.items()}
        self._panels = {}
        for name, ticks in self.lists.items():
            # Fusion outlines a check box in the window's colour, which a dark list swallows.
            outline = QPalette()
            outline.setColor(QPalette.ColorRole.Window, QColor(NEUTRAL).lighter(130))
            ticks.setPalette(outline)
            ticks.itemChanged.connect(partial(self._tick, name))
            self._panels[name] = panel(column(label(_LISTS[name]), ticks, spacing=2))
        self.setLayout(column(self._grid, row(*self._panels.values())))

    def show_file(
        self,
        file: FileSpec,
        table: Table | None,
        report: FileReport | None,
        fault: EssguiError | None,
    ) -> None:
        found = report or FileReport(role=file.role, file=file.name)
        offers: dict[str, Any] = {
            "role": ([(title, role) for role, title in ROLES.items()], file.role)
        }
        offers |= self._offers(file, table, found) if table else {}
        if isinstance(fault, Question) and fault.option in (
            "sheet",
            "member",
            "decimal",
            "organism",
        ):
            offers[fault.option] = ([("Choose…", None), *((c, c) for c in fault.choices)], None)
        elif file.decimal:
            offers["decimal"] = ([("comma", "comma"), ("point", "point")], file.decimal)
        self._titles["values"].setText(_VALUES.get(file.role, ""))
        self.boxes["values"].setAccessibleName(f"{_VALUES.get(file.role, '')} column")
        self._fill_boxes(offers)
        self._fill_lists(file, table, found, fault)

    def _offers(self, file: FileSpec, table: Table, report: FileReport) -> dict[str, Any]:
        def automatic(value: str | None, unset: Any = None) -> tuple[str, Any]:
            return (f"{value} (found)" if value else "Automatic", unset)

        def chosen(names: Sequence[Any], place: int) -> int | None:
            try:
                return table.chosen(names[place : place + 1], "")[0] + 1
            except (IndexError, Question):
                return None

        columns = [(table.label(c)[:60], c + 1) for c in range(min(table.width, _MOST_COLUMNS))]
        used = report.choices.get("proteins", "").split(" and ")
        offers: dict[str, Any] = {}
        if len(table.sheets) > 1:
            offers["sheet"] = ([(sheet, sheet) for sheet in table.sheets], table.sheet)
        if table.text is None:
            marks = [(name.replace("-", " "), name) for name in (*SEPARATORS, "first-space")]
            offers["separator"] = (
                [automatic(None if file.separator else table.layout.separator), *marks],
                file.separator,
            )
        if not table.container and not table.format.key:
            seen = None if file.header is not None else "Headings" if table.header else "Data"
            offers["header"] = ([automatic(seen), ("Headings", True), ("Data", False)], file.header)
        if table.width > 1:
            for place, name in enumerate(["first", "second"][: 1 + (file.role == "network")]):
                found = used[place] if place < len(used) else None
                offers[name] = (
                    [automatic(None if file.proteins else found), *columns],
                    chosen(file.proteins, place),
                )
                self._ends[place] = chosen(file.proteins, place) or dict(columns).get(
                    found or "", place + 1
                )
            if file.role in _VALUES:
                found = next(
                    (
                        report.choices[k]
                        for k in ("score", "status", "ortholog count", "terms")
                        if k in report.choices
                    ),
                    None,
                )
                offers["values"] = (
                    [automatic(None if file.values else found), *columns],
                    chosen(file.values, 0),
                )
            if file.role in _LAYOUTS and not table.format.key:
                offers["layout"] = ([automatic(None), *_LAYOUTS[file.role]], file.layout)
        if counts := report.alternatives.get("organism"):
            organisms = [(f"{name} ({count:,} rows)", name) for name, count in counts.items()]
            offers["organism"] = (
                [*organisms, ("All organisms", ALL)],
                file.organism or report.choices["organism"],
            )
        return offers

    def _fill_boxes(self, offers: dict[str, Any]) -> None:
        shown = [name for name in self.boxes if name in offers]
        for name, box in self.boxes.items():
            for side, widget in enumerate((self._titles[name], box)):
                self._grid.removeWidget(widget)
                if name in shown:
                    line, place = divmod(shown.index(name), 2)
                    self._grid.addWidget(widget, line, 2 * place + side)
                    self._grid.setColumnStretch(2 * place + side, side)
                widget.setVisible(name in shown)
            choices, current = offers.get(name, ((), None))
            box.clear()
            for text, value in choices:
                box.addItem(text, value)
            box.setCurrentIndex(next((i for i, (_, v) in enumerate(choices) if v == current), 0))

    def _fill_lists(
        self, file: FileSpec, table: Table | None, report: FileReport, fault: EssguiError | None
    ) -> None:
        statuses = {
            value: f"{value or '(blank)'} ({count:,})"
            for value, count in report.alternatives.get("status", {}).items()
        }
        if isinstance(fault, Question) and fault.option in _LISTS:
            statuses = {value: value or "(blank)" for value in fault.choices} | {
                EVERY_ROW: "Every row"
            }
        statuses |= {EVERY_ROW: "Every row"} if EVERY_ROW in (file.essential_values or ()) else {}
        filters = [*NETWORK_FILTERS] * (
            file.role == "network" and not (table and table.format.min_score)
        )
        filters += [rule.name for rule in table.format.filters] if table else []
        if report.rows and not fault:
            filters = [name for name in filters if name in report.removed or name in file.keep]
        keep = {
            name: name.replace("-", " ").replace("dna", "DNA")
            + f" ({report.removed.get(name, 0):,} rows)" * (name in report.removed)
            for name in filters
        }
        for name, ticks in self.lists.items():
            given = getattr(file, name)
            ticked = report.alternatives.get(name, {}) if given is None else given
            entries, place = keep if name == "keep" else statuses, ticks.currentRow()
            with QSignalBlocker(ticks):
                ticks.clear()
                for value, text in entries.items():
                    item = QListWidgetItem(text[:80], ticks)
                    item.setData(Qt.ItemDataRole.UserRole, value)
                    item.setCheckState(
                        Qt.CheckState.Checked if value in ticked else Qt.CheckState.Unchecked
                    )
                ticks.setCurrentRow(min(place, ticks.count() - 1))
            lines = min(max(len(entries), len(statuses)), 4)
            ticks.setFixedHeight(lines * max(ticks.sizeHintForRow(0), 1) + 8)
            self._panels[name].setVisible(bool(entries))

    def _choose(self, name: str, _: int) -> None:
        value = self.boxes[name].currentData()
        if name in ("first", "second"):
            self._ends[name == "second"] = value or self._ends[name == "second"]
            ends = self._ends if self.boxes["second"].count() else self._ends[:1]
            self._change(proteins=tuple(ends) if value else ())
        else:
            self._change(**{name: (value,) * bool(value) if name == "values" else value})

    def _ticked(self, name: str) -> list[str]:
        items = map(self.lists[name].item, range(self.lists[name].count()))
        return [
            i.data(Qt.ItemDataRole.UserRole)
            for i in items
            if i.checkState() == Qt.CheckState.Checked
        ]

    def _tick(self, name: str, _: QListWidgetItem) -> None:
        options = {name: self._ticked(name)}
        if name != "keep":  # a status can't mean both
            other = next(n for n in ("essential_values", "non_essential_values") if n != name)
            options[other] = [value for value in self._ticked(other) if value not in options[name]]
        self._change(**options)
