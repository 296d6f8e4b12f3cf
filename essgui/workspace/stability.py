"""Keeps each candidate's stability up to date in the background."""

from essgui.data.arrays import Floats
from essgui.evaluation.stability import stability
from essgui.methods.run import Run
from essgui.workspace.section import Section, State
from essgui.workspace.workspace import Workspace

TOPS = (30, 100, 300, 600)
_MORE_URGENT = {"layout", "explanation", "baselines"}


class Stability(Section):
    """`shares` is how often each protein stays in the `top`; None until it is known."""

    key = "stability"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._due = False
        workspace.run_changed.connect(self._follow)
        workspace.jobs.changed.connect(self._start_when_free)

    def restore(self, state: State) -> None:
        self.top = int(state.get("kept", {}).get("top", 100))
        self._refresh()

    def save(self) -> State:
        return {"kept": {"top": self.top}}

    def set_top(self, top: int) -> None:
        self.top = top
        self._refresh()

    def _follow(self) -> None:
        if self.workspace.run is not self._run:
            self._refresh()

    def _refresh(self) -> None:
        self._run: Run | None = self.workspace.run
        self.shares: Floats | None = None
        self._due = False
        self.workspace.jobs.cancel("stability")
        # A score that needs no seeds would be computed afresh on every changed network.
        self._due = self._run is not None and self.workspace.method.uses_seeds
        self._start_when_free()
        self.changed.emit()

    def _start_when_free(self) -> None:
        workspace, run = self.workspace, self.workspace.run
        if not self._due or run is None or run is not self._run:
            return
        if not workspace.jobs.running.keys() & _MORE_URGENT:
            self._due = False
            evidence, method, top = workspace.dataset.evidence, workspace.method, self.top
            workspace.jobs.start(
                "stability",
                "Measuring stability",
                lambda progress: stability(
                    evidence, method, run.seeds, top, run.steering, progress=progress
                ),
                self._arrive,
            )

    def _arrive(self, shares: Floats) -> None:
        self.shares = shares
        self.changed.emit()
