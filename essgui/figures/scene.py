"""A run made ready for drawing, so that the picture of any step costs well under a frame."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from essgui.data.arrays import NO_PROTEINS, Floats, Indices, Texts
from essgui.data.dataset import Dataset
from essgui.data.defaults import STEPS
from essgui.figures import legend
from essgui.figures.layout import NEXT_SHOWN
from essgui.figures.picture import Label, Picture
from essgui.figures.styling import Colouring, channels
from essgui.figures.ties import Lines, Ties
from essgui.methods.expansion import next_in_line
from essgui.methods.run import Joined, Run
from essgui.methods.support import support

# The first three are in the order of `Status`.
_MARKS = (
    legend.UNKNOWN,
    legend.ESSENTIAL,
    legend.NON_ESSENTIAL,
    legend.UNTESTED,
    legend.BY_HAND,
    legend.SKIPPED,
    legend.SEED,
    legend.NEXT,
    legend.NEIGHBOUR,
)
_UNTESTED, _BY_HAND, _SKIPPED, _SEED, _NEXT, _NEIGHBOUR = range(3, 9)
_LEGEND_ORDER = (_SEED, 1, 2, 0, _UNTESTED, _BY_HAND, _SKIPPED, _NEXT, _NEIGHBOUR)
_SHAPES = np.array([mark.shape for mark in _MARKS], np.int64)
_COLOURS = channels(*(mark.colour for mark in _MARKS))
_SIZES = np.array([mark.size for mark in _MARKS])

_NAMED_SUPPORTERS = 6
_NAMED_SELECTION = 25
_NAMED_CLUSTERS = 9
_SMALLEST_NAMED_CLUSTER = 6
_TERM_WIDTH = 22
_ANCHORS = 24  # only a cluster's earliest members place its label, so that it stays put


@dataclass(frozen=True, eq=False)
class Scene:
    """`terms` names the `clusters`, which number every protein."""

    dataset: Dataset
    run: Run
    ties: Ties
    show_neighbours: bool = False
    colouring: Colouring | None = None
    sizes: Floats | None = None
    clusters: Indices | None = None
    terms: Texts | None = None

    @property
    def upcoming(self) -> Indices:
        """The proteins that the layout was made for, which a view should leave room for."""
        return self.run.joined[:STEPS]

    @cached_property
    def _members(self) -> Indices:
        return np.r_[self.run.seeds, self.run.joined]

    @cached_property
    def _lines(self) -> Lines:
        return self.ties.lines(self._members)

    @cached_property
    def _neighbours(self) -> Indices:
        network, seeds = self.dataset.network, self.run.seeds
        if not self.show_neighbours:
            return NO_PROTEINS
        return np.setdiff1d(np.concatenate([network.neighbours(s) for s in seeds]), seeds)

    @cached_property
    def _neighbour_lines(self) -> Lines:
        seeds = self.run.seeds
        return self.ties.lines(np.r_[seeds, self._neighbours], partners=len(seeds))

    @cached_property
    def _kinds(self) -> Indices:
        """Each member's entry in `_MARKS`."""
        run, key = self.run, self.dataset.key
        kinds = key.status[run.joined].astype(np.int64)
        kinds[(kinds == 0) & (not key.complete)] = _UNTESTED
        kinds[run.how == Joined.BY_HAND] = _BY_HAND
        kinds[run.how == Joined.SKIPPED] = _SKIPPED
        return np.r_[np.full(len(run.seeds), _SEED), kinds]

    def picture(self, positions: Floats, step: int, selection: Indices = NO_PROTEINS) -> Picture:
        run, network = self.run, self.dataset.network
        count = len(run.seeds) + run.joined_by(step)
        members = self._members[:count]
        waiting = next_in_line(network, run, step, NEXT_SHOWN)[0]
        kind = np.full(network.size, -1)
        kind[self._neighbours] = _NEIGHBOUR
        kind[waiting] = _NEXT
        kind[members] = self._kinds[:count]
        selected = selection[kind[selection] >= 0]
        focus = focus_of(run, step, selection)
        supporters = support(network, run, focus, step).neighbours if focus >= 0 else NO_PROTEINS
        if focus >= 0 and kind[focus] < 0:
            kind[focus], selected = _NEIGHBOUR, np.array([focus])
        supporters = supporters[kind[supporters] >= 0]
        proteins = np.flatnonzero(kind >= 0)
        kinds = kind[proteins]

        colours, sizes = _COLOURS[kinds], _SIZES[kinds]
        present = np.bincount(kinds, minlength=len(_MARKS))
        marks = [_MARKS[k] for k in _LEGEND_ORDER if present[k]]
        if self.colouring:
            colours = np.where(kinds[:, None] == _NEXT, colours, self.colouring.colours[proteins])
            marks = [m if m is legend.NEXT else legend.uncoloured(m) for m in marks]
            marks += self.colouring.legend
        if self.sizes is not None:
            sizes = np.where(kinds == _NEXT, sizes, sizes * self.sizes[proteins])

        lines = [(self._lines, int(self._lines.upto[count]))]
        if self.show_neighbours:
            lines.append((self._neighbour_lines, len(self._neighbour_lines.u)))
        notes = ["Simulated data."] * self.dataset.simulated
        notes += ["Only each protein's closest interactions are drawn."] * self._lines.thinned
        named = np.r_[supporters[:_NAMED_SUPPORTERS], selected[:_NAMED_SELECTION]]
        labels = [
            *self._names(positions, np.array([focus] * (focus >= 0), int), "focus"),
            *self._names(
                positions,
                np.array([p for p in dict.fromkeys(np.r_[waiting, named]) if p != focus], int),
            ),
            *self._cluster_labels(positions, members),
        ]
        return Picture(
            positions, proteins, _SHAPES[kinds], colours, sizes, tuple(lines), focus, supporters,
            selected, tuple(labels), tuple(marks), " ".join(notes),
        )  # fmt: skip

    def further_labels(self, picture: Picture, proteins: Indices, most: int) -> list[Label]:
        """Names for more of these proteins, should there be room: picks and seeds in turn."""
        turn = self.run.turn[proteins]
        seed_place = np.cumsum(turn < 0) - 0.5
        order = np.argsort(np.where(turn < 0, seed_place, turn), kind="stable")
        named = {label.text for label in picture.labels}
        labels = self._names(picture.positions, proteins[order[:most]])
        return [label for label in labels if label.text not in named]

    def _names(self, positions: Floats, proteins: Indices, style: str = "name") -> list[Label]:
        names = self.dataset.names.name[proteins]
        points = positions[proteins].tolist()
        return [Label(name, x, y, 0.5, style) for name, (x, y) in zip(names, points, strict=True)]

    def _cluster_labels(self, positions: Floats, members: Indices) -> list[Label]:
        if self.clusters is None or self.terms is None:
            return []
        cluster_of = self.clusters[members]
        counts = np.bincount(cluster_of)
        labels: dict[str, Label] = {}
        for cluster in np.argsort(-counts, kind="stable")[:_NAMED_CLUSTERS].tolist():
            term = self.terms[cluster]
            if counts[cluster] < _SMALLEST_NAMED_CLUSTER or term in labels:
                continue
            anchors = members[cluster_of == cluster][:_ANCHORS]
            if heart := _heart(positions[anchors].tobytes()):
                reach = 1 + 0.55 * counts[cluster] ** 0.5
                labels[term] = Label(_wrapped(term), *heart, reach, "cluster")
        return list(labels.values())


@lru_cache(maxsize=256)
def _heart(coordinates: bytes) -> tuple[float, float] | None:
    """The middle of a cluster's main clump, or None if it is drawn scattered."""
    points = np.frombuffer(coordinates).reshape(-1, 2)
    distances = np.hypot(*(points[:, None] - points).T)
    close = points[distances[np.argmin(distances.sum(axis=0))] < 5]
    x, y = close.mean(axis=0)
    return (x, y) if len(close) >= _SMALLEST_NAMED_CLUSTER - 1 else None


@lru_cache(maxsize=256)
def _wrapped(term: str) -> str:
    return textwrap.fill(term, _TERM_WIDTH, max_lines=2, placeholder="…")


def focus_of(run: Run, step: int, selection: Indices) -> int:
    """The protein being explained: the one selected, else the newest pick, else the next."""
    if len(selection) == 1:
        return int(selection[0])
    return int(run.picks[max(step - 1, 0)]) if len(run) else -1
