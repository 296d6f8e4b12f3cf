"""A panel that costs nothing while another tab covers it."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from essgui.workspace.workspace import Workspace

_PACE_MS = 60


class LazyPanel(QWidget):
    """Subclasses connect signals to `refresh_soon`, and redraw in `refresh`."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._timer = QTimer(self, singleShot=True, interval=_PACE_MS)
        self._timer.timeout.connect(self.refresh_now)

    def refresh(self) -> None:
        """Called only while the panel is visible and a dataset is open."""
        raise NotImplementedError

    def refresh_now(self) -> None:
        self._timer.stop()
        if self.isVisible() and self.workspace.is_open:
            self.refresh()

    def refresh_soon(self) -> None:
        """However fast the user steps, the panel follows at its own pace."""
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh_now()
