"""Opening the window, or saying why it cannot open."""

from __future__ import annotations

import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from essgui.data.errors import EssguiError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from essgui.data.dataset import Dataset

_LIBRARIES = (
    "Install Qt's system libraries; on Debian or Ubuntu:\n  sudo apt install libegl1 libgl1 "
    "libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0"
)
_NO_DISPLAY = "Run it on a desktop, or over `ssh -X`."
_WITHOUT = "The command line needs no window: see `essgui --help`."


def launch(dataset: Dataset | None = None, file: Path | None = None) -> int:
    """Run the window until it closes. `file` is a project, a dataset file or any data file."""
    application = _application()
    from essgui.gui.window import MainWindow

    share_interpreter()
    window = MainWindow()
    sys.excepthook = lambda _, error, __: window.report(error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.show()
    window.opener.begin(dataset, file)
    status = application.exec()
    if not window.jobs.close(timeout=1.0):
        os._exit(status)  # a library call that cannot be interrupted; all work is already saved
    return status


def share_interpreter() -> None:
    """A busy worker otherwise keeps the interpreter for 5 ms each time the window lets go of it."""
    sys.setswitchinterval(0.0004)


def _application() -> QApplication:
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise EssguiError(f"The window cannot open: {error}.\n{_LIBRARIES}\n{_WITHOUT}") from None
    heard: list[str] = []

    def listen(kind: QtMsgType, _: object, message: str) -> None:
        heard.append(message)
        if kind == QtMsgType.QtFatalMsg:
            # Qt aborts the process as soon as this returns.
            print(f"essgui: {_diagnosis(heard)}\n{_WITHOUT}", file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(listen)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    application.setApplicationName("essgui")
    return application


def _diagnosis(messages: list[str]) -> str:
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not has_display or any("connect to display" in message for message in messages):
        return f"The window cannot open, because there is no display. {_NO_DISPLAY}"
    return f"The window cannot open: {messages[0].strip()}\n{_LIBRARIES}"
