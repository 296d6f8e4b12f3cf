"""Says over the picture when most picks share a cluster, without moving the picture."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QWidget

from essgui.gui.widgets.controls import row, small_button
from essgui.gui.widgets.text import Readout, tip
from essgui.gui.widgets.theme import Role
from essgui.workspace.clusters import Clusters
from essgui.workspace.workspace import Workspace


class CrowdingNotice(QFrame):
    def __init__(self, workspace: Workspace, over: QWidget, remedy: Callable[[], None]) -> None:
        super().__init__(over)
        self._clusters, self._dismissed = workspace.section(Clusters), False
        self.text = Readout()
        self.remedy = small_button("Shortlist", remedy, "Limit how many come from one cluster.")
        close = small_button("×", self._dismiss, "Hide this until the seeds or method change.")
        close.setAccessibleName("Hide the notice")
        close.setAutoRaise(True)
        layout = row((self.text, 1), self.remedy, close, spacing=2)
        layout.setContentsMargins(6, 1, 1, 1)
        self.setLayout(layout)
        self.setBackgroundRole(Role.Window)
        self.setAutoFillBackground(True)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        over.installEventFilter(self)
        workspace.plan_changed.connect(self._renew)
        for signal in (workspace.step_changed, workspace.run_changed, self._clusters.changed):
            signal.connect(self._show)
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(0, 0, watched.width(), self.sizeHint().height())
        return False

    def _renew(self) -> None:
        self._dismissed = False

    def _dismiss(self) -> None:
        self._dismissed = True
        self._show()

    def _show(self) -> None:
        sentence = "" if self._dismissed else self._clusters.crowding()
        self.text.setText(sentence.partition(". ")[0] + ".")
        self.text.setToolTip(tip(sentence))
        self.setVisible(bool(sentence))
