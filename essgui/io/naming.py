"""Attaching the entries of names files to the proteins of a network."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from essgui.data.arrays import Floats, Texts
from essgui.data.identifiers import Owners, folded, owners, without_prefix
from essgui.data.names import Names
from essgui.data.progress import SILENT, Progress


@dataclass(slots=True)
class Entry:
    """What one file says of one protein. `identifiers` are its own; a synonym may be shared."""

    identifier: str
    symbol: str = ""
    identifiers: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    description: str = ""
    length: float = np.nan

    @property
    def own(self) -> list[str]:
        return [self.identifier, *filter(None, [self.symbol]), *self.identifiers]

    def absorb(self, other: Entry) -> None:
        """What was known first stands."""
        self.symbol = self.symbol or other.symbol
        self.identifiers += other.own
        self.synonyms += other.synonyms
        self.description = self.description or other.description
        self.length = other.length if np.isnan(self.length) else self.length


class Naming:
    """Gathers names for the network's proteins and, after them, for proteins outside it."""

    def __init__(
        self, proteins: Texts, outside: Iterable[str] = (), progress: Progress = SILENT
    ) -> None:
        self._proteins, self._progress = proteins, progress
        self._outside = list(outside)
        self._untouched = True  # so the tables below need never be made

    @cached_property
    def _entries(self) -> list[Entry]:
        return [Entry(identifier) for identifier in (*self._proteins, *self._outside)]

    @cached_property
    def _by_identifier(self) -> Owners:
        identifiers = map(without_prefix, (*self._proteins, *self._outside))
        return owners((identifier, i) for i, identifier in enumerate(identifiers))

    @cached_property
    def _by_own_name(self) -> Owners:
        return dict(self._by_identifier)

    @classmethod
    def continuing(cls, proteins: Texts, names: Names, progress: Progress) -> Naming:
        naming = cls(proteins, (entry[0] for entry in names.outside), progress)
        inside = zip(proteins, names.name, names.description, names.aliases, strict=True)
        entries = [Entry(p, n * (n != p), list(others), [], text) for p, n, text, others in inside]
        entries += [Entry(p, n * (n != p), list(others)) for p, n, *others in names.outside]
        naming.add(entries, by_identifier_only=True)
        return naming

    def knows(self, name: str) -> bool:
        return without_prefix(name) in self._by_own_name

    def add(self, entries: Sequence[Entry], by_identifier_only: bool = False) -> int:
        """Take in one file's entries. Returns how many of the network's proteins they name."""
        self._untouched &= not entries
        keys = [
            [*map(without_prefix, [e.identifier] if by_identifier_only else e.own)] for e in entries
        ]
        targets = [self._named_by(names) for names in keys]
        if not all(targets):
            self._attach_loosely(entries, keys, targets)
        for entry, found in zip(entries, targets, strict=True):
            self._progress.check()
            if not found:
                found.append(len(self._entries))
                self._entries.append(Entry(entry.identifier))
            for target in found:
                self._entries[target].absorb(entry)
                for name in map(without_prefix, entry.own):
                    if target not in (known := self._by_own_name.get(name, ())):
                        self._by_own_name[name] = (*known[:20], target)
        return len(
            {target for found in targets for target in found if target < len(self._proteins)}
        )

    def _named_by(self, names: list[str]) -> list[int]:
        if direct := {i: None for name in names for i in self._by_identifier.get(name, ())}:
            return list(direct)
        through = (self._by_own_name.get(name, ()) for name in names)
        return list(next((found for found in through if len(found) == 1), ()))

    def _attach_loosely(
        self, entries: Sequence[Entry], keys: list[list[str]], targets: list[list[int]]
    ) -> None:
        """A protein with no entry may be one in another case, or under a former symbol."""
        free = set(range(len(self._proteins))).difference(*targets)
        waiting = owners((folded(self._proteins[i]), i) for i in sorted(free))
        for offered in (keys, [entry.synonyms for entry in entries]):
            claims = [
                {i for name in names for i in waiting.get(folded(name), ()) if i in free}
                if free
                else set()
                for names in offered
            ]
            claimants = Counter(i for claim in claims for i in claim)
            for found, claim in zip(targets, claims, strict=True):
                if not found and len(claim) == 1 and claimants[min(claim)] == 1:
                    found += claim
            free.difference_update(claimants)

    def lengths(self) -> Floats | None:
        if self._untouched:
            return None
        lengths = np.array([entry.length for entry in self._entries[: len(self._proteins)]])
        return None if np.isnan(lengths).all() else lengths

    def names(self) -> Names:
        if self._untouched:
            outside = tuple((identifier, identifier) for identifier in self._outside)
            return replace(Names.bare(self._proteins), outside=outside)
        described = []
        for entry in self._entries:
            self._progress.check()
            name = entry.symbol or entry.identifier
            # A name that some protein has as its own is never another's alias.
            free = [other for other in entry.synonyms if not self.knows(other)]
            others = dict.fromkeys([*entry.identifiers, *free])
            for shown in (entry.identifier, name):
                others.pop(shown, None)
            described.append((entry.identifier, name, *others))
        size = len(self._proteins)
        return Names(
            np.array([entry[1] for entry in described[:size]], object),
            np.array([entry.description for entry in self._entries[:size]], object),
            tuple(entry[2:] for entry in described[:size]),
            tuple(described[size:]),
        )
