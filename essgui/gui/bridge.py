"""Brings the job runner's results onto Qt's main thread."""

from PySide6.QtCore import QObject, Qt, Signal

from essgui.data.progress import RIGHT_OF_WAY
from essgui.workspace.jobs import JobRunner


class JobBridge(QObject):
    _woken = Signal()

    def __init__(self, jobs: JobRunner, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        jobs.wake = self._woken.emit

    def _deliver(self) -> None:
        with RIGHT_OF_WAY:
            self._jobs.deliver()
