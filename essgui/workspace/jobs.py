"""The one runner for anything that takes over 100 ms.

Work runs on a thread of its own and never touches the workspace. Its results are posted to the
main thread, where they are dropped if the job has been cancelled or replaced meanwhile.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from psygnal import Signal

from essgui.data.errors import Cancelled
from essgui.data.progress import Progress

Result = TypeVar("Result")
# Every way to open data or a project shares this name, so that the last one asked for wins.
OPENING = "open"


@dataclass(eq=False)
class Job:
    """`fraction` and `text` are written by the worker; a progress bar reads them on a timer.

    A job with no label is not shown.
    """

    name: str
    label: str
    on_end: Callable[[], None] | None
    tied: bool
    fraction: float = 0.0
    text: str = ""

    def __post_init__(self) -> None:
        self.progress = Progress(self._record)

    def _record(self, fraction: float, text: str) -> None:
        self.fraction, self.text = fraction, text or self.text


class JobRunner:
    """At most one job for each name: starting another cancels the one before.

    `wake` is called on a worker's thread when there is something to deliver; the window answers
    by calling `deliver` on the main thread. Without a window, call `wait`.
    """

    changed = Signal()
    failed = Signal(Exception)

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None
        self.running: dict[str, Job] = {}
        self._mail: SimpleQueue[tuple[Job, Callable[[], None]]] = SimpleQueue()
        self._threads: list[Thread] = []

    def start(
        self,
        name: str,
        label: str,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], None],
        *,
        on_partial: Callable[[Any], None] | None = None,
        on_error: Callable[[Exception], None] | None = None,
        on_end: Callable[[], None] | None = None,
        tied: bool = True,
    ) -> None:
        """Run `work` in the background. All the callbacks run on the main thread.

        `on_end` comes last, however the job ended, unless another took its name. An error goes
        to the `failed` signal when there is no `on_error`. A job is tied to the open dataset and
        ends with it; one that writes a file is not, so that it is never cut short unasked.
        """
        if old := self.running.pop(name, None):
            old.progress.stop.set()
        job = self.running[name] = Job(name, label, on_end, tied)
        if on_partial:
            job.progress = Progress(
                job.progress.on_update, lambda value: self._post(job, partial(on_partial, value))
            )

        def run() -> None:
            try:
                ending = partial(on_done, work(job.progress))
            except Cancelled:
                ending = partial(job.progress.stop.set)
            except Exception as error:
                ending = partial(on_error or self.failed.emit, error)
            self._post(job, partial(self._end, job, ending))

        # A daemon, so that closing the window never waits for a library call to return.
        thread = Thread(target=run, name=f"essgui-job-{name}", daemon=True)
        self._threads = [*(t for t in self._threads if t.is_alive()), thread]
        thread.start()
        self.changed.emit()

    def cancel(self, *names: str) -> None:
        """Stop these jobs, or all of them when none is named. Nothing more of theirs arrives."""
        for name in names:
            if job := self.running.get(name):
                self._end(job, job.progress.stop.set)
        while not names and self.running:  # the end of one job can start another
            self.cancel(next(iter(self.running)))

    def cancel_tied(self) -> None:
        """Stop the jobs that belong to the open dataset."""
        while tied := [job.name for job in self.running.values() if job.tied]:
            self.cancel(*tied)

    def deliver(self, patience: float = 0.0) -> bool:
        """Run the next callback that is due, on the main thread. False if there was none."""
        try:
            job, callback = self._mail.get(timeout=patience)
        except Empty:
            return False
        if self.running.get(job.name) is job:
            callback()
        return True

    def wait(self, timeout: float = 600.0) -> None:
        """Deliver results until no job is left."""
        deadline = time.monotonic() + timeout
        while self.running:
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still running: {', '.join(self.running)}")
            self.deliver(patience=0.05)

    def finish(self, progress: Progress) -> None:
        """As `wait`, but inside other work: it can be stopped, and a job's error is raised."""
        errors: list[Exception] = []
        self.failed.connect(errors.append)
        try:
            while self.running and not errors:
                oldest = next(iter(self.running.values()))
                progress.update(oldest.fraction, oldest.label)
                self.deliver(patience=0.05)
        finally:
            self.failed.disconnect(errors.append)
        if errors:
            raise errors[0]

    def close(self, timeout: float = 60.0) -> bool:
        """Cancel everything. True once every thread has ended, within the time given."""
        self.cancel()
        deadline = time.monotonic() + timeout
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
        return not any(thread.is_alive() for thread in self._threads)

    def _post(self, job: Job, callback: Callable[[], None]) -> None:
        if not job.progress.stop.is_set():
            self._mail.put((job, callback))
            self.wake()

    def _end(self, job: Job, ending: Callable[[], None]) -> None:
        del self.running[job.name]
        try:
            ending()
        finally:
            if job.on_end and job.name not in self.running:
                job.on_end()
            self.changed.emit()
