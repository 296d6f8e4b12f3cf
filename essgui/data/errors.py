"""The errors that users are meant to read."""

from os import PathLike
from pathlib import Path


class EssguiError(Exception):
    """Something the user can put right. The message says what happened and what to do."""


class InputError(EssguiError):
    """A file that cannot be used as it is."""

    def __init__(
        self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        self.cause, self.file, self.line = cause, file, line
        place = "" if file is None else Path(file).name + (f", line {line}: " if line else ": ")
        super().__init__(place + cause)


class Cancelled(Exception):
    """Raised inside long work once the user has stopped it."""
