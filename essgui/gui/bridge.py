"""Brings the job runner's results onto Qt's main thread."""

from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from essgui.data.progress import RIGHT_OF_WAY
from essgui.workspace.jobs import JobRunner

_BUDGET_SECONDS = 0.02


class JobBridge(QObject):
    _woken = Signal()

    def __init__(self, jobs: JobRunner, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._breath = QTimer(self, singleShot=True, interval=8)
        self._breath.timeout.connect(self._deliver)
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        jobs.wake = self._woken.emit

    def _deliver(self) -> None:
        if self._breath.isActive():
            return
        end = monotonic() + _BUDGET_SECONDS
        with RIGHT_OF_WAY:
            try:
                while self._jobs.deliver():
                    if monotonic() > end:  # let input and painting in before the next result
                        self._breath.start()
                        return
            except BaseException:
                self._breath.start()
                raise
