"""A list short enough for the bench, and spread over the network's clusters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from essgui.data.arrays import Indices, Texts
from essgui.data.dataset import AnswerKey, Dataset
from essgui.data.defaults import BENCH_BUDGET
from essgui.data.errors import EssguiError
from essgui.methods.run import Run

if TYPE_CHECKING:
    import pandas as pd

PER_CLUSTER = 3
NO_LIMIT = 0


@dataclass(frozen=True, eq=False)
class Shortlist:
    """`places` are positions in `run.picks`; `cluster` and `terms` are the whole network's."""

    run: Run
    cluster: Indices
    terms: Texts
    size: int
    per_cluster: int
    places: Indices

    @property
    def proteins(self) -> Indices:
        return self.run.picks[self.places]

    @property
    def given_up(self) -> Indices:
        """The places that would have been on the list without the limit."""
        return np.setdiff1d(np.arange(min(self.size, len(self.run))), self.places)

    def table(self, dataset: Dataset, method: str, places: Indices | None = None) -> pd.DataFrame:
        """The list, or other `places` such as those given up. `rank` is the rank in the run."""
        import pandas as pd

        places = self.places if places is None else places
        proteins = self.run.picks[places]
        return pd.DataFrame(
            {
                "rank": places + 1,
                "protein": dataset.network.proteins[proteins],
                "name": dataset.names.name[proteins],
                "score": self.run.scores[places],
                "status": dataset.key.words[proteins],
                "cluster": self.cluster[proteins] + 1,
                "cluster_term": self.terms[self.cluster[proteins]],
                "picked_by": np.where(self.run.by_hand[places], "hand", method),
                "description": dataset.names.description[proteins],
            }
        )

    def trade_off(self, key: AnswerKey) -> str:
        """What the limit gains and costs, against the same number of picks without it."""
        if not len(self.places):
            return "There is no candidate to put on a shortlist."
        plain = np.arange(min(self.size, len(self.run)))
        gained = f"{_count(len(self.places), 'protein')} from {self._spread(self.places)}"
        if lost := len(self.given_up):
            sentences = [
                f"{gained}; without the limit, {self._spread(plain)}.",
                f"The limit gives up {lost:,} of the top {len(plain):,} and reaches down to rank "
                f"{self.places[-1] + 1:,}.",
            ]
        else:
            sentences = [f"{gained}.", "The limit changes nothing." if self.per_cluster else ""]
        if len(self.places) < self.size:
            within = " within the limit" if len(self.places) < len(self.run) else ""
            sentences.append(f"No more candidates are left{within}.")
        if key.complete:
            without = f", against {self._hits(plain, key)} without the limit" if lost else ""
            sentences.append(f"Known essential: {self._hits(self.places, key)}{without}.")
        return " ".join(filter(None, sentences))

    def _spread(self, places: Indices) -> str:
        return _count(len(np.unique(self.cluster[self.run.picks[places]])), "cluster")

    def _hits(self, places: Indices, key: AnswerKey) -> str:
        own = self.run.picks[places[~self.run.by_hand[places]]]
        aside = "" if len(own) == len(places) else " (picks by hand aside)"
        return f"{key.essential[own].sum():,} of {len(own):,}{aside}"


def draw_up(
    run: Run,
    cluster: Indices,
    terms: Texts,
    size: int = BENCH_BUDGET,
    per_cluster: int = PER_CLUSTER,
) -> Shortlist:
    """Go down the picks, passing over any whose cluster already has `per_cluster` on the list.

    The run itself is unchanged, so a protein passed over still supports its neighbours. A pick
    made by hand counts towards its cluster's limit, but is never passed over.
    """
    if size < 1:
        raise EssguiError(f"A shortlist needs room for at least 1 protein, not {size}.")
    if per_cluster < 0:
        raise EssguiError("The limit for a cluster must be 1 or more, or 0 for no limit.")
    of_pick = cluster[run.picks]
    order = np.argsort(of_pick, kind="stable")
    earlier = np.empty(len(order), np.int64)
    earlier[order] = np.arange(len(order)) - np.searchsorted(of_pick[order], of_pick[order])
    allowed = (earlier < per_cluster) | run.by_hand | (per_cluster == NO_LIMIT)
    return Shortlist(run, cluster, terms, size, per_cluster, np.flatnonzero(allowed)[:size])


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
