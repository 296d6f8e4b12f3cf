"""Colouring and sizing proteins by a score or a compartment."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.evidence import Groups
from essgui.figures.legend import INK, UNKNOWN, Mark, Shape

# Blue through green to yellow, rising in lightness so that it also reads in grey.
_RAMP = ("#46327E", "#365C8D", "#277F8E", "#1FA187", "#4AC16D", "#A0DA39", "#F2DC1E")
_PALETTE = ("#1480C4", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#B5A900")


def channels(*colours: str) -> Indices:
    """Rows of red, green and blue. Ink is -1."""
    return np.array([[-1] * 3 if c == INK else list(bytes.fromhex(c[1:])) for c in colours])


@dataclass(frozen=True, eq=False)
class Colouring:
    """A colour for every protein, and its key."""

    colours: Indices
    legend: tuple[Mark, ...]

    @classmethod
    def by_score(cls, name: str, scores: Floats) -> Colouring:
        stops, at = channels(*_RAMP), np.linspace(0, 1, len(_RAMP))
        standing = percentiles(scores)
        ramp = np.stack([np.interp(standing, at, stops[:, c]) for c in range(3)], axis=1)
        colours = np.where(np.isnan(scores)[:, None], channels(UNKNOWN.colour), ramp)
        keys = ((f"low {name}", 0), ("median", 3), ("high", 6))
        return cls(colours.astype(int), tuple(Mark(t, Shape.CIRCLE, _RAMP[i]) for t, i in keys))

    @classmethod
    def by_compartment(cls, groups: Groups, size: int, only: str | None = None) -> Colouring:
        """One compartment, or the largest few. A protein in several takes the rarest of those."""
        largest = np.argsort(-np.bincount(groups.group), kind="stable")[: len(_PALETTE)]
        shown = largest if only is None else [groups.names.index(only)]
        colours = np.repeat(channels(UNKNOWN.colour), size, axis=0)
        legend = [
            Mark(groups.names[g], Shape.CIRCLE, c) for g, c in zip(shown, _PALETTE, strict=False)
        ]
        for group, mark in zip(shown, legend, strict=True):
            colours[groups.members(group)] = channels(mark.colour)
        return cls(colours, (*legend, Mark("other", Shape.CIRCLE, UNKNOWN.colour)))


def sizes_by_score(scores: Floats) -> Floats:
    return 0.55 + 1.05 * percentiles(scores) ** 3


def percentiles(scores: Floats) -> Floats:
    """From 0 to 1, equal for ties; 0 where there is no score. Raw centralities are too skewed."""
    known = np.sort(scores[~np.isnan(scores)])
    middle = np.searchsorted(known, scores, "left") + np.searchsorted(known, scores, "right")
    return np.where(np.isnan(scores), 0.0, middle / max(2 * len(known), 1))
