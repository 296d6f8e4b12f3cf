"""A method's picks in order, with the user's decisions applied."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np

from essgui.data.arrays import NO_PROTEINS, Floats, Indices, Mask
from essgui.data.ranking import Ranking


@dataclass(frozen=True, eq=False)
class Steering:
    """The user's say in a run. No protein is in two of these, or is a seed.

    A rejected protein never joins. A skipped one joins in its turn and supports its neighbours,
    but takes no rank. `added` holds (picks made before it, protein), in order; such a protein
    joins exactly then, or at the end of a run that has become shorter than that.
    """

    rejected: Indices = field(default_factory=NO_PROTEINS.copy)
    skipped: Indices = field(default_factory=NO_PROTEINS.copy)
    added: tuple[tuple[int, int], ...] = ()

    @property
    def touched(self) -> Indices:
        """The proteins whose place is the user's doing, which no method is credited with."""
        return np.r_[self.rejected, self.skipped, np.array([p for _, p in self.added], np.int64)]


UNSTEERED = Steering()


class Joined(IntEnum):
    """How a protein entered the set."""

    PICKED = 0
    BY_HAND = 1
    SKIPPED = 2


@dataclass(frozen=True, eq=False)
class Run:
    """Everything that joined the seeds, in order, with its score at that moment.

    "Step k" is the state after k picks; skipped proteins are not picks. `weights` are the edge
    weights of an expansion. A method that scores every protein at once has a `source` instead.
    """

    size: int
    seeds: Indices
    steering: Steering
    joined: Indices
    joined_scores: Floats
    how: Indices
    weights: Floats | None = None
    source: Ranking | None = None

    @classmethod
    def along(
        cls,
        ranking: Ranking,
        seeds: Indices,
        steering: Steering = UNSTEERED,
        unranked: Indices = NO_PROTEINS,
    ) -> Run:
        """Step through a finished ranking as if it were an expansion.

        The method knows nothing of the `unranked`, so they join only by hand.
        """
        left_out = np.r_[seeds, unranked, steering.rejected, [p for _, p in steering.added]]
        joined = ranking.order[~np.isin(ranking.order, left_out)]
        how = np.where(np.isin(joined, steering.skipped), Joined.SKIPPED, Joined.PICKED)
        for step, protein in steering.added:
            after = np.r_[0, np.flatnonzero(how != Joined.SKIPPED) + 1]
            at = after[step] if step < len(after) else len(joined)
            while at < len(joined) and how[at] == Joined.BY_HAND:
                at += 1
            joined, how = np.insert(joined, at, protein), np.insert(how, at, Joined.BY_HAND)
        scores = ranking.scores
        return cls(len(scores), seeds, steering, joined, scores[joined], how, source=ranking)

    @cached_property
    def _ranked(self) -> Indices:
        return np.flatnonzero(self.how != Joined.SKIPPED)

    @cached_property
    def picks(self) -> Indices:
        return self.joined[self._ranked]

    @cached_property
    def scores(self) -> Floats:
        """Each pick's score when picked. It can rise along a run: the order is the priority."""
        return self.joined_scores[self._ranked]

    @cached_property
    def by_hand(self) -> Mask:
        return self.how[self._ranked] == Joined.BY_HAND

    @cached_property
    def turn(self) -> Indices:
        """Each protein's place in `joined`: -1 for a seed, `size` if it never joins."""
        turn = np.full(self.size, self.size)
        turn[self.seeds] = -1
        turn[self.joined] = np.arange(len(self.joined))
        return turn

    @cached_property
    def rank(self) -> Indices:
        """Each protein's rank from 1, or 0 if it is not a pick."""
        rank = np.zeros(self.size, np.int64)
        rank[self.picks] = np.arange(1, len(self.picks) + 1)
        return rank

    def joined_by(self, step: int) -> int:
        """How many of `joined` are in the set at a step."""
        return int(self._ranked[step - 1]) + 1 if step else 0

    def joined_before(self, step: int) -> int:
        """How many of `joined` support the next pick: skipped proteins enter just before it."""
        return int(self._ranked[step]) if step < len(self) else len(self.joined)

    @cached_property
    def ranking(self) -> Ranking:
        """For evaluation, which must leave out `steering.touched`."""
        return self.source or Ranking.from_order(self.picks, self.size, self.seeds)

    def __len__(self) -> int:
        return len(self.picks)
