"""A list short enough for the bench, and spread over the network's clusters."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from essgui.data.arrays import Indices, Mask, Texts
from essgui.data.dataset import AnswerKey, Dataset
from essgui.data.defaults import BENCH_BUDGET
from essgui.data.errors import EssguiError
from essgui.data.network import Network
from essgui.data.text import counted
from essgui.methods.expansion import expand
from essgui.methods.run import Run

if TYPE_CHECKING:
    import pandas as pd

PER_CLUSTER = 3


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The picks of `limited` are the list, and `unlimited` is the run that it came from.

    `cluster` and `terms` are the whole network's.
    """

    limited: Run
    unlimited: Run
    cluster: Indices
    terms: Texts
    size: int
    per_cluster: int
    novel: bool = False

    @property
    def proteins(self) -> Indices:
        return self.limited.picks

    @property
    def given_up(self) -> Indices:
        """The proteins that would have been on the list without the limit."""
        plain = self.unlimited.picks[: self.size]
        return plain[~np.isin(plain, self.proteins)]

    def table(self, dataset: Dataset, method: str, given_up: bool = False) -> pd.DataFrame:
        """The list, or what it gives up."""
        import pandas as pd

        proteins, run = (
            (self.given_up, self.unlimited) if given_up else (self.proteins, self.limited)
        )
        places = run.rank[proteins] - 1
        return pd.DataFrame(
            {
                "rank": places + 1,
                "protein": dataset.network.proteins[proteins],
                "name": dataset.names.name[proteins],
                "score": run.scores[places],
                "status": dataset.key.words[proteins],
                "unlimited_rank": self.unlimited.rank[proteins],
                "cluster": self.cluster[proteins] + 1,
                "cluster_term": self.terms[self.cluster[proteins]],
                "picked_by": np.where(run.by_hand[places], "hand", method),
                "description": dataset.names.description[proteins],
            }
        )

    def trade_off(self, key: AnswerKey) -> str:
        """What the limit gains and costs, against the same number of picks without it."""
        if not len(self.proteins):
            return "There is no candidate to put on a shortlist."
        limited, unlimited = self.limited, self.unlimited
        gained = f"{counted(len(limited), 'protein')} from {self._spread(limited)}"
        if lost := len(self.given_up):
            sentences = [
                f"{gained}; without the limit, {self._spread(unlimited)}.",
                f"The limit gives up {lost:,} of the top {min(self.size, len(unlimited)):,}.",
            ]
        else:
            sentences = [f"{gained}.", "The limit gives up nothing." if self.per_cluster else ""]
        if len(limited) < self.size:
            within = " within the limit" if len(limited) < len(unlimited) else ""
            sentences.append(f"No more candidates are left{within}.")
        if self.novel:
            sentences.append("Known essentials are skipped.")
        elif key.complete:
            without = f", against {self._hits(unlimited, key)} without the limit" if lost else ""
            sentences.append(f"Known essential: {self._hits(limited, key)}{without}.")
        return " ".join(filter(None, sentences))

    def _spread(self, run: Run) -> str:
        return counted(len(np.unique(self.cluster[run.picks[: self.size]])), "cluster")

    def _hits(self, run: Run, key: AnswerKey) -> str:
        by_hand = run.by_hand[: self.size]
        own = run.picks[: self.size][~by_hand]
        aside = " (picks by hand aside)" if by_hand.any() else ""
        return f"{key.essential[own].sum():,} of {len(own):,}{aside}"


def draw_up(
    network: Network,
    run: Run,
    cluster: Indices,
    terms: Texts,
    size: int = BENCH_BUDGET,
    per_cluster: int = PER_CLUSTER,
    known: Mask | None = None,
) -> Shortlist:
    """The first `size` picks when no cluster may give more than `per_cluster`.

    An expansion is run again, and the rest of a full cluster never join. Were they only left off
    the list, they would still fill it with their hangers-on. A pick made by hand counts towards
    its cluster's limit, but is never passed over. Proteins that are `known` need no test, and are
    skipped: they take no place, but still support their neighbours.
    """
    if size < 1:
        raise EssguiError(f"A shortlist needs room for at least 1 protein, not {size}.")
    if per_cluster < 0:
        raise EssguiError("The limit for a cluster must be 1 or more, or 0 for no limit.")
    most = min(per_cluster or size, network.size)
    if known is not None:
        run = _skipping(network, run, known)
    if run.weights is None:
        limited = _passing_over(run, cluster, size, most)
    else:
        limited = expand(network, run.weights, run.seeds, run.steering, size, (cluster, most))
    return Shortlist(limited, run, cluster, terms, size, per_cluster, known is not None)


def _skipping(network: Network, run: Run, known: Mask) -> Run:
    free = np.setdiff1d(np.flatnonzero(known), np.r_[run.seeds, run.steering.touched])
    steering = replace(run.steering, skipped=np.union1d(run.steering.skipped, free))
    if run.weights is None:
        return Run.along(run.ranking, run.seeds, steering, np.flatnonzero(run.turn == run.size))
    return expand(network, run.weights, run.seeds, steering)


def _passing_over(run: Run, cluster: Indices, size: int, most: int) -> Run:
    of_pick = cluster[run.picks]
    order = np.argsort(of_pick, kind="stable")
    earlier = np.empty(len(order), np.int64)
    earlier[order] = np.arange(len(order)) - np.searchsorted(of_pick[order], of_pick[order])
    kept = run.turn[run.picks[(earlier < most) | run.by_hand][:size]]
    return replace(
        run, joined=run.joined[kept], joined_scores=run.joined_scores[kept], how=run.how[kept]
    )
