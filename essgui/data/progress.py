"""How long work reports its progress and learns that it should stop."""

from collections.abc import Callable
from contextlib import ContextDecorator
from dataclasses import dataclass, field, replace
from threading import Event, current_thread, main_thread
from time import monotonic
from typing import Any

from essgui.data.errors import Cancelled


class RightOfWay(ContextDecorator):
    """While the main thread is inside this context, workers pause at their next check.

    Qt lets go of the interpreter at every call, and must win it back from any busy worker, which
    would make a repaint ten times slower. Workers never wait longer than `LONGEST` seconds.
    """

    LONGEST = 0.25

    def __init__(self) -> None:
        self._clear, self._until = Event(), 0.0

    def __enter__(self) -> None:
        if current_thread() is main_thread():
            self._clear.clear()
            self._until = monotonic() + self.LONGEST

    def __exit__(self, *_: object) -> None:
        if current_thread() is main_thread():
            self._until = 0.0
            self._clear.set()

    def give(self) -> None:
        if self._until and current_thread() is not main_thread():
            self._clear.wait(self._until - monotonic())


RIGHT_OF_WAY = RightOfWay()


def _ignore(*_: Any) -> None:
    """Stands in for a listener when nobody is watching."""


@dataclass(frozen=True)
class Progress:
    """Handed to any function that can take over 100 ms. Safe to call from any thread."""

    on_update: Callable[[float, str], None] = _ignore
    on_partial: Callable[[Any], None] = _ignore
    stop: Event = field(default_factory=Event)
    start: float = 0.0
    span: float = 1.0

    def check(self) -> None:
        """Raise `Cancelled` if the work is no longer wanted."""
        RIGHT_OF_WAY.give()
        if self.stop.is_set():
            raise Cancelled

    def update(self, fraction: float, text: str = "") -> None:
        """Report the share done, from 0 to 1, and check for cancellation."""
        self.check()
        self.on_update(self.start + self.span * min(fraction, 1.0), text)

    def partial(self, result: Any) -> None:
        """Hand over a result so far. It crosses threads, so it must not change afterwards."""
        self.on_partial(result)

    def part(self, start: float, end: float) -> "Progress":
        """The progress of a sub-task that fills this stretch. Its partial results are dropped."""
        return replace(
            self,
            on_partial=_ignore,
            start=self.start + self.span * start,
            span=self.span * (end - start),
        )


SILENT = Progress()
