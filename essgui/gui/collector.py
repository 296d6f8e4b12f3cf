"""Runs Python's garbage collector on the window's thread only.

Left alone it runs on whichever thread allocates next, and a Qt object that is destroyed on a
worker's thread can crash the process.
"""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

# Allocations before the young are examined; then rounds of each generation before the next.
_THRESHOLDS = (2000, 10, 30)


class Collector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=100)
        gc.disable()
        self.timeout.connect(self._collect)
        self.start()

    def release(self) -> None:
        self.stop()
        gc.enable()

    @staticmethod
    def _collect() -> None:
        due = [count > most for count, most in zip(gc.get_count(), _THRESHOLDS, strict=True)]
        if due[0]:
            gc.collect(2 if due[2] else int(due[1]))
        if due[0] and due[1] and (arrow := sys.modules.get("pyarrow.lib")):
            # This hands the free pages of every thread's heap back to the system.
            arrow.system_memory_pool().release_unused()
