"""Where the program keeps files of its own. `ESSGUI_HOME` moves them all under one folder."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Downloads, compiled code and computed scores: all of it can be made again."""
    home = os.environ.get("ESSGUI_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("essgui", False)


def state_folder() -> Path:
    """Autosaved work and window settings."""
    home = os.environ.get("ESSGUI_HOME")
    return Path(home, "state") if home else platformdirs.user_state_path("essgui", False)
