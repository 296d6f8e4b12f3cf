"""Everything a method may look at. The answer key is not here, so it cannot sway a ranking."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.network import Network
from essgui.data.progress import SILENT, Progress

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Expression:
    """A row for each protein and a column for each sample. NaN marks a gap."""

    samples: tuple[str, ...]
    values: Floats


@dataclass(frozen=True, eq=False)
class Groups:
    """Named sets of proteins: compartments, complexes or gene sets.

    Protein `protein[i]` belongs to set `group[i]`; the pairs are distinct and sorted by set.
    """

    names: tuple[str, ...]
    group: Indices
    protein: Indices

    @classmethod
    def from_members(cls, members: Mapping[str, Iterable[int]]) -> Groups:
        """Sets come out in name order; empty ones are left out."""
        sets = {name: sorted(set(members[name])) for name in sorted(members)}
        sets = {name: proteins for name, proteins in sets.items() if proteins}
        group = np.repeat(np.arange(len(sets)), np.array([*map(len, sets.values())], np.int64))
        protein = np.array([p for proteins in sets.values() for p in proteins], np.int64)
        return cls(tuple(sets), group, protein)

    def members(self, group: int) -> Indices:
        start, end = np.searchsorted(self.group, [group, group + 1])
        return self.protein[start:end]


@dataclass(frozen=True, eq=False)
class Evidence:
    """A network and what is known about its proteins. Numbers are NaN where a file has none."""

    network: Network
    expression: Expression | None = None
    orthology: Floats | None = None
    localisation: Groups | None = None
    complexes: Groups | None = None
    length: Floats | None = None
    features: Mapping[str, Floats] = field(default_factory=dict)
    # A changed copy made for one trial: its scores are not worth a place on disk.
    throwaway: bool = False
    _results: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)
    _locks: dict[Hashable, Lock] = field(default_factory=dict, init=False, repr=False)

    def with_network(self, network: Network) -> Evidence:
        """The same annotations on a changed network of the same proteins."""
        return replace(self, network=network, throwaway=True)

    def remember(
        self, key: Hashable, compute: Callable[[], Value], progress: Progress = SILENT
    ) -> Value:
        """Compute a seed-independent value once, however many threads ask for it."""
        lock = self._locks.setdefault(key, Lock())
        while not lock.acquire(timeout=0.05):
            progress.check()
        try:
            if key not in self._results:
                self._results[key] = compute()
            return self._results[key]
        finally:
            lock.release()

    def remembers(self, key: Hashable) -> bool:
        return key in self._results

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the whole content, for caches."""
        parts: list[Any] = [list(self.network.proteins), *self.network.edge_ends]
        parts += [self.expression and self.expression.values, self.orthology, self.length]
        for groups in (self.localisation, self.complexes):
            parts += [groups.names, groups.group, groups.protein] if groups else [None]
        parts += [part for feature in self.features.items() for part in feature]
        digest = hashlib.sha256()
        for part in parts:
            raw = part.tobytes() if isinstance(part, np.ndarray) else ascii(part).encode()
            digest.update(len(raw).to_bytes(8, "little") + raw)
        return digest.hexdigest()
