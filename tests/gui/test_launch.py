import os
import subprocess
import sys

import pytest

linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


def run(*arguments, **environment):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    inherited = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, env=inherited | environment, capture_output=True, text=True, timeout=120
    )


@linux
def test_with_no_display_it_says_what_to_do():
    result = run("-m", "essgui")
    assert result.returncode == 2
    assert "there is no display" in result.stderr
    assert "essgui --help" in result.stderr


@linux
@pytest.mark.parametrize("library", ["libEGL.so.1", "libxcb-cursor.so.0"])
def test_with_a_broken_system_library_it_says_what_to_install(tmp_path, library):
    (tmp_path / library).write_text("not a library")
    result = run("-m", "essgui", LD_LIBRARY_PATH=str(tmp_path), DISPLAY="unused")
    assert result.returncode == 2
    assert "apt install" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_window_appears_before_any_science_is_imported():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([])\n"
        "from essgui.gui.window import MainWindow; MainWindow().show()\n"
        "print(sorted({'numpy', 'pandas', 'numba', 'pyqtgraph'} & set(sys.modules)))"
    )
    assert run("-c", script, QT_QPA_PLATFORM="offscreen").stdout.strip() == "[]"
