"""Start-up: the window, a dataset opened before, and `essgui expand`. It needs a display."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from driven_window import DrivenWindow, private_home
from harness import duration, print_table, seconds

# Both programs end at their window's first paint.
QUIT_ON_PAINT = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
def watched(run=QApplication.exec, watch=Watch()):
    QApplication.instance().installEventFilter(watch)
    run()
QApplication.exec = staticmethod(watched)
"""
BARE_WINDOW = "import pyqtgraph as pg; app = pg.mkQApp(); w = pg.PlotWidget(); w.show(); app.exec()"
OUR_WINDOW = "from essgui.cli.main import main; main([])"


def process_seconds(*arguments: object) -> float:
    command = [sys.executable, *map(str, arguments)]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True), 7)


def rows(folder: Path) -> Iterator[tuple[str, ...]]:
    import essgui

    def row(case: str, mine: float, peer: float) -> tuple[str, ...]:
        return case, duration(mine), duration(peer), f"{mine / peer:.2f}"

    ours, bare = (process_seconds("-c", QUIT_ON_PAINT + code) for code in (OUR_WINDOW, BARE_WINDOW))
    yield row("The window appears / a bare pyqtgraph window", ours, bare)
    seeds = folder / "seeds.txt"
    seeds.write_text("\n".join(essgui.random_seeds("yeast-dip", 100)))
    imports = process_seconds("-c", "import numpy, pandas, numba")
    network = Path(os.environ["ESSGUI_DATA"], "yeast", "dip.txt")
    for flag, data in (("--network", network), ("--dataset", "yeast-dip")):
        mine = process_seconds("-m", "essgui", "expand", flag, data, "--seeds", seeds)
        yield row(f"`essgui expand {flag}`, DIP / importing numpy, pandas, numba", mine, imports)


def reopening_rows() -> Iterator[tuple[str, ...]]:
    driven = DrivenWindow()
    window = driven.window

    def steppable() -> bool:
        if not window.is_open or "open" in window.jobs.running:
            return False
        labels = {series.label for series in window.explore.performance.left.plot.series}
        return window.explore.network.picture is not None and {"DC", "BC", "NC"} <= labels

    for name in ("ecoli-string", "yeast-dip", "human-menche"):
        times = []
        for _ in range(2):
            driven.open("demo")
            opened = driven.perform(lambda n=name: window.opener.open_example(n), steppable)
            times.append(opened[0])
            driven.perform(lambda: None)
        yield name, *map(duration, times)
    driven.close()


if __name__ == "__main__":
    with private_home() as home:
        print_table(("Case / yardstick", "essgui", "Yardstick", "Ratio"), rows(Path(home)))
    with private_home():
        print_table(("Ready to step, with DC, BC and NC", "First time", "Again"), reopening_rows())
