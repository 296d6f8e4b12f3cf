"""The rules by which rankings are judged, shown beside every plot that depends on them."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from essgui.gui.widgets.controls import add_item, check_box, menu_button, row, show_checked
from essgui.workspace.workspace import Workspace

_COMPLETE = "The essential list is a screen of the genome: what it doesn't list is not essential."
_PARTIAL = "The list is only what is known so far, so the plots show seed recovery, not precision."


class JudgingControls(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.key = menu_button("Answer key", self._fill_key, "What the essential list stands for.")
        self.include_seeds = check_box(
            "Count seeds",
            lambda on: workspace.set_judging(include_seeds=on),
            "Count the seeds as hits, as the paper's Table 1 does. This flatters seeded methods.",
        )
        self.setLayout(row(self.key, self.include_seeds))
        for signal in (workspace.dataset_changed, workspace.judging_changed):
            signal.connect(self._show)
        self._show()

    def _show(self) -> None:
        workspace = self.workspace
        complete = workspace.key.complete
        kind = "complete, no unknowns" if workspace.skip_unknown else "complete"
        lesser = "partial" if workspace.key.essential.any() else "none"
        self.key.setText(f"Answer key: {kind if complete else lesser} ")
        self.include_seeds.setVisible(complete)
        show_checked(self.include_seeds, workspace.include_seeds)

    def _fill_key(self, menu: QMenu) -> None:
        workspace, key = self.workspace, self.workspace.key
        judge, listed = workspace.set_judging, bool(key.essential.any())
        for text, complete, hint in (
            ("Complete: a screen of the genome", True, _COMPLETE),
            ("Partial: only what is known so far", False, _PARTIAL),
        ):
            chosen, checked = partial(judge, complete=complete), listed and key.complete == complete
            add_item(menu, text, chosen, checked=checked, enabled=listed, hint=hint)
        menu.addSeparator()
        add_item(
            menu,
            "Leave out proteins of unknown status",
            partial(judge, skip_unknown=not workspace.skip_unknown),
            checked=workspace.skip_unknown,
            enabled=key.complete,
            hint="Otherwise they count as not essential, as in the papers.",
        )
