"""The methods on offer in a tab, and which of them the user has ticked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from psygnal import Signal

from essgui.evaluation.choices import Choice, choices, exact_key
from essgui.methods.method import Method

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace


class Offer:
    """`usual` says whether a method is ticked until the user says otherwise.

    A method that takes minutes is ticked only by the user's own click on this network: never by
    default, by "All", or by a tick carried over from a smaller one.
    """

    changed = Signal()

    def __init__(
        self, workspace: Workspace, name: str, usual: Callable[[Method], bool], extras: bool
    ) -> None:
        self.workspace, self._job, self._usual, self._extras = workspace, name, usual, extras
        self.reset({})

    def reset(self, ticks: dict[str, bool]) -> None:
        self.ticks = dict(ticks)
        self._requested: set[str] = set()
        self._listed: list[Choice] = []

    @property
    def ready(self) -> bool:
        return bool(self._listed)

    def prepare(self) -> None:
        """List the methods, in a job, since estimating a wait reads the whole network."""
        evidence, jobs = self.workspace.dataset.evidence, self.workspace.jobs

        def arrive(listed: list[Choice]) -> None:
            self._listed = listed
            self.changed.emit()

        if not self.ready and self._job not in jobs.running:
            jobs.start(self._job, "Listing the methods", lambda _: list(choices(evidence)), arrive)

    @property
    def choices(self) -> list[Choice]:
        extras = self.workspace.extra_methods.values() if self._extras and self.ready else ()
        return [*self._listed, *map(Choice, extras)]

    def is_ticked(self, choice: Choice) -> bool:
        key = choice.method.key
        if choice.missing or choice.on_request:
            return key in self._requested
        return self.ticks.get(key, self._usual(choice.method))

    @property
    def ticked(self) -> list[Choice]:
        return [choice for choice in self.choices if self.is_ticked(choice)]

    @property
    def methods(self) -> list[Method]:
        return [choice.method for choice in self.ticked]

    def tick(self, key: str, ticked: bool) -> None:
        self.ticks[key] = ticked
        if ticked and any(c.method.key == key and not c.missing for c in self.choices):
            self._requested.add(key)
        else:
            self._requested.discard(key)
        self.changed.emit()

    def tick_only(self, keys: Iterable[str] | None) -> None:
        """Tick these, or the sampled versions of the slow ones. None returns to the usual set."""
        self.ticks, self._requested = {}, set()
        if keys is not None:
            wanted = set(keys)
            self.ticks = {c.method.key: exact_key(c.method) in wanted for c in self.choices}
        self.changed.emit()
