"""The real window, driven by a script. Benchmarks and screenshots share it."""

import os
import sys
import tempfile
import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from essgui.data.folders import cache_folder


def private_home() -> tempfile.TemporaryDirectory[str]:
    """Empty caches and settings for this process and its children, but the same compiled code."""
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder() / "compiled"))
    home = tempfile.TemporaryDirectory(prefix="essgui-benchmark-")
    os.environ["ESSGUI_HOME"] = home.name
    return home


class DrivenWindow:
    def __init__(self, width: int = 1366, height: int = 740) -> None:
        from essgui.gui.launch import share_interpreter
        from essgui.gui.widgets.files import settings
        from essgui.gui.window import MainWindow

        self.application = QApplication.instance() or QApplication([])
        share_interpreter()
        settings().setValue("toured", True)
        self.window = MainWindow()
        self.errors: list[BaseException] = []
        self.window.jobs.failed.connect(self.errors.append)
        sys.excepthook = lambda _, error, __: self.errors.append(error)
        self.window.resize(width, height)
        self.window.show()
        self.window.opener.begin()
        self.perform(lambda: None, lambda: self.idle and self.ready)

    @property
    def idle(self) -> bool:
        return not self.window.jobs.running

    @property
    def ready(self) -> bool:
        return "workspace" in vars(self.window)

    def perform(
        self, action: Callable[[], object], done: Callable[[], bool] | None = None
    ) -> tuple[float, float]:
        """Seconds until `done`, or until no job is left, and the window's longest stall."""
        loop, beat = QEventLoop(), QTimer(interval=4)
        start = last = time.perf_counter()
        stall, quiet, finish = 0.0, 0, start

        def listen() -> None:
            nonlocal last, stall, quiet, finish
            now = time.perf_counter()
            stall, last = max(stall, now - last), now
            quiet = quiet + 1 if (done() if done else self.idle) else 0
            finish = now if quiet == 1 else finish
            if quiet > 40 or self.errors:  # long enough for any delayed follow-up to start
                loop.quit()

        beat.timeout.connect(listen)
        beat.start()
        QTimer.singleShot(0, action)
        loop.exec()
        beat.stop()
        if self.errors:
            raise self.errors[0]
        return finish - start, stall

    def open(self, name: str) -> tuple[float, float]:
        self.window.workspace.touch(False)
        return self.perform(lambda: self.window.opener.open_example(name))

    def step_times(self, first: int, count: int = 60) -> list[float]:
        """Seconds from each key press until every panel has been repainted."""
        self.perform(lambda: self.window.workspace.go_to(first))
        step, times = self.window.actions_by_text["Step forward"], []
        for _ in range(count):
            start = time.perf_counter()
            step.trigger()
            self.application.processEvents()
            times.append(time.perf_counter() - start)
        return times

    def close(self) -> None:
        self.window.workspace.touch(False)
        self.window.close()
        self.window.jobs.close()
