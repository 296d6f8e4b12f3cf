"""The two live plots, and the choices of baselines and rules beside them."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from essgui.gui.widgets.controls import (
    add_item,
    column,
    menu_button,
    panel,
    row,
    small_button,
)
from essgui.gui.widgets.judging import JudgingControls
from essgui.gui.widgets.method_menu import method_hint, method_title
from essgui.gui.widgets.plot_view import PlotView
from essgui.gui.widgets.text import label, literal
from essgui.workspace.performance import Performance
from essgui.workspace.workspace import Workspace


class PerformancePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.performance = workspace, workspace.section(Performance)
        self.left = PlotView(workspace, "Precision or recovery", captioned=False)
        self.right = PlotView(workspace, "ROC or rivals", captioned=False)
        self.left.canvas.pressed.connect(lambda x, _: workspace.go_to(self.performance.step_at(x)))
        self.baselines = menu_button("Baselines", self._fill_baselines, "Methods to compare with.")
        self.judging = JudgingControls(workspace)
        self.pin = small_button("Pin run", self._toggle_pin)
        self.switch = small_button("", self._follow_advice, "It finds hidden seeds clearly sooner.")
        self.advice = label(muted=True, wrap=True)
        # The tab shows these beside its own titles, which leaves the height to the plots.
        self.controls = panel(row(self.baselines, self.pin, self.judging, spacing=3))
        plots = row((self.left, 1), (self.right, 1), spacing=4)
        self.setLayout(column((plots, 1), row((self.advice, 1), self.switch), margin=4, spacing=4))
        self.performance.changed.connect(self._show)
        for signal in (workspace.step_changed, workspace.selection_changed):
            signal.connect(self._mark)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        workspace, performance = self.workspace, self.performance
        complete, advised = workspace.key.complete, performance.recommended
        self.pin.setText("Unpin" if performance.pinned else "Pin run")
        self.pin.setToolTip("Keep this run in the plots and the table, to compare the next with.")
        self.pin.setEnabled(workspace.run is not None or performance.pinned is not None)
        self.switch.setVisible(advised is not None)
        self.switch.setText(literal(f"Switch to {advised.name}") if advised else "Switch")
        self._mark()
        second, steered = self.right.plot, len(workspace.steering.touched)
        recovered = not complete and self.left.plot.series
        advice = second.note if recovered and second.series else ""
        if steered and complete:
            advice = f"Proteins that you steered ({steered:,}) are left out of every curve."
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))

    def _mark(self) -> None:
        if not self.isVisible():
            return
        for view, plot in zip((self.left, self.right), self.performance.plots(), strict=True):
            if view.plot is not plot:
                view.set_plot(plot)
        rank, point = self.performance.marks(self.workspace.step)
        self.left.set_marker(rank)
        self.left.set_spots(self.performance.spots(self.workspace.selection))
        self.right.set_marker(*(point or (None,)))

    def _toggle_pin(self) -> None:
        self.performance.unpin() if self.performance.pinned else self.performance.pin()

    def _follow_advice(self) -> None:
        if advised := self.performance.recommended:
            self.workspace.set_method(advised.key)

    def _fill_baselines(self, menu: QMenu) -> None:
        evidence = self.workspace.dataset.evidence
        for method in self.workspace.offered_methods():
            ticked = method.key in self.performance.baselines
            add_item(
                menu,
                literal(method_title(method, evidence)),
                partial(self.performance.tick, method.key, not ticked),
                checked=ticked,
                enabled=not method.unavailable(evidence),
                hint=method_hint(method, evidence),
            )
