"""The progress of one job, inside a dialog that hides the window's own bar."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from essgui.gui.widgets.controls import button, row
from essgui.gui.widgets.text import label
from essgui.workspace.jobs import JobRunner


class JobBar(QWidget):
    def __init__(self, jobs: JobRunner, name: str) -> None:
        super().__init__()
        self._jobs, self._name = jobs, name
        self._text, self._bar = label(muted=True), QProgressBar()
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(140)
        self.stop = button("Stop", lambda: jobs.cancel(name))
        self.setLayout(row(self._bar, self.stop, (self._text, 1)))
        timer = QTimer(self)
        timer.timeout.connect(self.refresh)
        timer.start(100)
        self.refresh()

    def refresh(self) -> None:
        job = self._jobs.running.get(self._name)
        for part in (self._bar, self.stop, self._text):
            part.setVisible(job is not None)
        if job:
            self._bar.setValue(round(100 * job.fraction))
            self._text.setText(job.text or job.label)
