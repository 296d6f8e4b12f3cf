"""The status bar: where the work stands, passing messages, and progress with a stop button."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from essgui.gui.widgets.controls import small_button
from essgui.gui.widgets.text import Readout, label
from essgui.workspace.jobs import Job, JobRunner

_MESSAGE_MILLISECONDS = 9000


class StatusBar(QStatusBar):
    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self.jobs = jobs
        self.standing, self.message, self.doing = Readout(), Readout(bold=True), label(muted=True)
        self.bar = QProgressBar(maximum=1000, textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedSize(110, 10)
        self.stop = small_button("Stop", self.stop_job, "Stop this work (Ctrl+.)")
        self.stop.setAutoRaise(True)
        self.setFixedHeight(self.stop.sizeHint().height() + 4)
        self.setContentsMargins(6, 0, 0, 0)
        self.setSizeGripEnabled(False)
        self.addWidget(self.standing, 1)
        self.addWidget(self.message, 1)
        for widget in (self.doing, self.bar, self.stop):
            self.addPermanentWidget(widget)
        self._expiry = QTimer(self, singleShot=True, interval=_MESSAGE_MILLISECONDS)
        self._expiry.timeout.connect(lambda: self.say(""))
        # Polled, so that a job too short to notice never flashes a bar.
        self._poll = QTimer(self, interval=150)
        self._poll.timeout.connect(self._show_progress)
        jobs.changed.connect(self._watch)
        self.say("")
        self._show_progress()

    def say(self, text: str) -> None:
        self.message.setText(" ".join(text.split()))
        self.message.setVisible(bool(text))
        self._expiry.start()

    def stop_job(self) -> None:
        if job := self._newest():
            self.jobs.cancel(job.name)
            self.say(f"Stopped: {job.label}")

    def _newest(self) -> Job | None:
        return next((job for job in reversed(self.jobs.running.values()) if job.label), None)

    def _watch(self) -> None:
        if not self._poll.isActive():
            self._poll.start()

    def _show_progress(self) -> None:
        job = self._newest()
        for widget in (self.doing, self.bar, self.stop):
            widget.setVisible(job is not None)
        if job is None:
            self._poll.stop()
            return
        text = f"{job.label}: {job.text}" if job.text else job.label
        self.doing.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 330))
        self.bar.setValue(int(1000 * job.fraction))
