"""What any confidence cut-off would leave of a network, without reading it again."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.io.interactions import Interactions

_BINS, _CHUNK = 50, 1_000_000


@dataclass(frozen=True, eq=False)
class ScoreProfile:
    """The best score of each distinct interaction, sorted, and of each protein."""

    interactions: Floats
    best: dict[str, float]
    proteins: Floats
    histogram: tuple[Indices, Floats]

    @classmethod
    def of(cls, rows: Interactions) -> ScoreProfile | None:
        if rows.scores is None:
            return None
        a, b, scores = rows.a.decoded(), rows.b.decoded(), rows.scores.decoded()
        usable, size = (a != b) & ~np.isnan(scores), len(rows.identifiers)
        if 2 * usable.sum() <= (a != b).sum():  # as in BioGRID, where few have a score
            return None
        pairs = (np.minimum(a, b).astype(np.int64) * size + np.maximum(a, b))[usable]
        order = np.argsort(pairs)
        pairs = pairs[order]
        starts = np.flatnonzero(np.diff(pairs, prepend=-1))
        scores = np.maximum.reduceat(scores[usable][order], starts)
        best = np.full(size, -np.inf)
        for ends in np.divmod(pairs[starts], size):
            for at in range(0, len(ends), _CHUNK):  # in pieces, as it holds the interpreter lock
                np.maximum.at(best, ends[at : at + _CHUNK], scores[at : at + _CHUNK])
        by_name = {
            p: s for p, s in zip(rows.identifiers, best.tolist(), strict=True) if s > -np.inf
        }
        scores.sort()
        return cls(scores, by_name, np.sort(best[best > -np.inf]), np.histogram(scores, _BINS))

    @property
    def span(self) -> tuple[float, float]:
        return float(self.interactions[0]), float(self.interactions[-1])

    def summary(self, cut: float, seeds: Iterable[str], essential: Iterable[str]) -> str:
        interactions = len(self.interactions) - np.searchsorted(self.interactions, cut)
        lost, total = int(np.searchsorted(self.proteins, cut)), len(self.proteins)
        text = f"Kept: {interactions:,} interactions among {total - lost:,} proteins."
        if not lost:
            return text
        among = []
        for words, names in (("seeds", seeds), ("known essential proteins", essential)):
            if scores := [self.best[name] for name in names if name in self.best]:
                among.append(f"{sum(s < cut for s in scores):,} of the {len(scores):,} {words}")
        text += f" Left with no interaction, and so unranked: {lost:,} ({lost / total:.0%})"
        return text + (f", among them {' and '.join(among)}." if among else ".")
