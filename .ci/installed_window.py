"""Starts the installed program as its launcher does, takes a step, and saves a project."""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import essgui
from essgui.cli.main import main
from essgui.gui.window import MainWindow

assert Path(essgui.__file__).is_relative_to(sys.prefix), "this is not the installed copy"
os.environ["ESSGUI_HOME"] = tempfile.mkdtemp(dir=".")
os.environ["QT_QPA_PLATFORM"] = "xcb"


def fail(_: MainWindow, error: BaseException) -> None:
    sys.__excepthook__(type(error), error, error.__traceback__)
    os._exit(1)


def carry_on() -> None:
    (window,) = (w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow))
    if not window.is_open or window.jobs.running or window.explore.network.picture is None:
        QTimer.singleShot(200, carry_on)
        return
    from essgui.workspace.project import save_project

    window.actions_by_text["Step forward"].trigger()
    assert len(window.explore.candidates.visible_names()) == 11
    assert not window.windowIcon().pixmap(32).isNull()
    save_project(window.workspace, Path("work.essgui"))
    window.close()


def run(loop: object = QApplication.exec) -> int:
    QTimer.singleShot(0, carry_on)
    QTimer.singleShot(400_000, lambda: os._exit(1))
    return loop()


MainWindow.report = fail
QApplication.exec = staticmethod(run)
main(["--dataset", "yeast-dip"])
