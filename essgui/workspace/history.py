"""Undo and redo over values that never change."""

from typing import Generic, TypeVar

Value = TypeVar("Value")


class History(Generic[Value]):
    def __init__(self, present: Value) -> None:
        self.present = present
        self._past: list[tuple[str, Value]] = []
        self._future: list[tuple[str, Value]] = []

    def do(self, label: str, value: Value) -> None:
        self._past.append((label, self.present))
        self._future.clear()
        self.present = value

    def undo(self) -> bool:
        return self._move(self._past, self._future)

    def redo(self) -> bool:
        return self._move(self._future, self._past)

    @property
    def undo_label(self) -> str:
        """What undo would take back; empty if there is nothing."""
        return self._past[-1][0] if self._past else ""

    @property
    def redo_label(self) -> str:
        return self._future[-1][0] if self._future else ""

    def _move(self, source: list[tuple[str, Value]], target: list[tuple[str, Value]]) -> bool:
        if not source:
            return False
        label, value = source.pop()
        target.append((label, self.present))
        self.present = value
        return True
