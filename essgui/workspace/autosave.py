"""Unsaved work, kept where a later start can offer it back.

Each window writes to a folder of its own and holds a lock in it. The system lifts the lock when
the process ends, however it ends, so a folder that can be locked belongs to no running window.
"""

from __future__ import annotations

import secrets
import shutil
import sqlite3
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from essgui.data.errors import EssguiError
from essgui.data.folders import state_folder
from essgui.workspace.project import EXTENSION, read_about

_DAY = 24 * 60 * 60


class Autosave:
    """One locked folder. Raises OSError or sqlite3.Error if it cannot be had."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.file = folder / f"work{EXTENSION}"
        # An empty database is the standard library's one file lock that works on every system.
        self._lock = sqlite3.connect(folder / "lock", timeout=0, check_same_thread=False)
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            self._lock.close()
            raise

    @classmethod
    def new(cls) -> Autosave:
        folder = _home() / secrets.token_hex(8)
        try:
            folder.mkdir(mode=0o700, parents=True)
            return cls(folder)
        except (OSError, sqlite3.Error) as error:
            raise EssguiError(f"Could not write to {_home()}.") from error

    @classmethod
    def abandoned(cls) -> Autosave | None:
        """The latest work that a window left behind, now locked against other windows."""
        found = []
        for folder in _home().glob("*"):
            with suppress(OSError):
                work = folder / f"work{EXTENSION}"
                # A write that ends just after a discard leaves work without a lock file.
                if work.exists() and (folder / "lock").exists():
                    found.append((work.stat().st_mtime, folder))
                elif folder.stat().st_mtime < time.time() - _DAY:
                    cls._clear_away(folder)
        for _, folder in sorted(found, reverse=True):
            with suppress(sqlite3.Error):
                return cls(folder)
        return None

    @classmethod
    def _clear_away(cls, folder: Path) -> None:
        with suppress(sqlite3.Error):
            cls(folder).discard()

    @property
    def origin(self) -> Path | None:
        """The project file that the work belongs to, if it ever had one."""
        origin = read_about(self.file)["origin"]
        return Path(origin) if origin else None

    def describe(self) -> str:
        when = datetime.fromtimestamp(self.file.stat().st_mtime).strftime("%d %B %Y at %H:%M")
        what = "an unreadable project"
        with suppress(EssguiError):
            what = origin.name if (origin := self.origin) else read_about(self.file)["title"]
        return f"{what}, from {when.lstrip('0')}"

    def release(self) -> None:
        """Leave the work for a later start."""
        self._lock.close()

    def discard(self) -> None:
        with suppress(OSError):
            self.file.unlink()
        self.release()
        shutil.rmtree(self._folder, ignore_errors=True)


def _home() -> Path:
    return state_folder() / "autosave"
