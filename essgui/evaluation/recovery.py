"""Judging methods with no answer key: hide some known essentials and see how early they return.

Recovery is not precision. Most true hits are unknown and earn nothing here, so the figures are
low, and they only serve to compare methods.

The known proteins are the sample. Repeating the split averages out the luck of which proteins
were hidden together, but adds no proteins, so every interval rests on how many are known.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from essgui.data.arrays import Floats, Indices
from essgui.data.defaults import CUTOFFS, RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.parallel import parallel_map
from essgui.data.progress import SILENT, Progress
from essgui.methods.method import Method

FOLDS = 5
REPEATS = 4
# A hidden seed that is found later than this earns a method nothing.
HORIZON = 2000
_Z_95 = 1.959963984540054


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Recovery:
    """Where each known protein ranked while it was hidden.

    `places[key]` has a row for each repeat and a column for each of `known`. It counts from 1
    among the proteins that were not seeds. `planned` is how many methods a finished result has.
    """

    size: int
    known: Indices
    methods: tuple[Method, ...]
    places: Mapping[str, Indices]
    planned: int

    @property
    def finished(self) -> bool:
        return len(self.methods) == self.planned

    @property
    def candidates(self) -> int:
        """The length of the longest ranking."""
        return self.size - len(self.known) + -(-len(self.known) // FOLDS)

    @property
    def horizon(self) -> int:
        return min(HORIZON, self.candidates)

    def curve(self, method: Method, tops: Sequence[int] | Indices) -> tuple[Floats, Floats, Floats]:
        """The share of hidden proteins found by each cut-off, and its 95% Wilson interval."""
        places = np.sort(self.places[method.key], axis=None)
        share = np.searchsorted(places, tops, side="right") / len(places)
        pad = _Z_95**2 / len(self.known)
        middle = (share + pad / 2) / (1 + pad)
        reach = np.sqrt(pad * share * (1 - share) + pad**2 / 4) / (1 + pad)
        return share, np.clip(middle - reach, 0, share), np.clip(middle + reach, share, 1)

    def chance(self, tops: Sequence[int] | Indices) -> Floats:
        """The share that a random order would find."""
        return np.minimum(np.asarray(tops) / self.candidates, 1)

    def early(self, method: Method) -> Floats:
        """Each known protein's credit: 1 for first place, falling to 0 at `horizon`.

        It falls with the logarithm of the place, because only the top gets tested. On a linear
        scale a method that is worse in the first 30 wins by being better in the first 300.
        """
        late = np.log(self.places[method.key]) / np.log(self.horizon + 1)
        return np.maximum(1 - late, 0).mean(axis=0)

    def lead(self, method: Method, current: Method) -> Estimate:
        """How far a method's early recovery is ahead of the current one's, protein by protein.

        The 95% interval holds for all of the rivals at once (Bonferroni), since among twenty
        methods one would otherwise seem ahead by luck.
        """
        from scipy.special import stdtrit

        gain = self.early(method) - self.early(current)
        quantile = stdtrit(len(gain) - 1, 1 - 0.025 / max(self.planned - 1, 1))
        mean, reach = gain.mean(), quantile * gain.std(ddof=1) / np.sqrt(len(gain))
        return Estimate(float(mean), float(mean - reach), float(mean + reach))

    def leads(self, current: Method) -> dict[Method, Estimate]:
        """The lead of each other method; none until the current one has been tested."""
        if current.key not in self.places:
            return {}
        return {m: self.lead(m, current) for m in self.methods if m.key != current.key}


class Recommendation(NamedTuple):
    """`method` is None unless another method is clearly better than the current one."""

    method: Method | None
    sentence: str


def recover(
    evidence: Evidence,
    known: Indices,
    methods: Sequence[Method],
    *,
    repeats: int = REPEATS,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> Recovery:
    """Hide each fifth of the known essentials in turn and seed every method with the rest.

    All methods see the same splits. A partial result follows each method, in the order given.
    """
    known, methods = np.unique(known), list(dict.fromkeys(methods))
    if len(known) < FOLDS:
        raise EssguiError(
            f"Recovery hides a fifth of the known essential proteins, so it needs at least "
            f"{FOLDS} of them in the network, and there are {len(known)}. Add more seeds."
        )
    if repeats < 1:
        raise EssguiError("Recovery needs at least one repeat.")
    random = np.random.default_rng(random_state)
    fold_of = np.array([random.permutation(len(known)) % FOLDS for _ in range(repeats)])
    splits = [(repeat, fold_of[repeat] == f) for repeat in range(repeats) for f in range(FOLDS)]
    seed_sets = [known[~hidden] for _, hidden in splits]

    result = Recovery(evidence.network.size, known, (), {}, len(methods))
    for done, method in enumerate(methods):
        part = progress.part(done / len(methods), (done + 1) / len(methods))
        part.update(0, f"Recovery: {method.name}")
        # What does not depend on the seeds is computed here, once, with progress to show.
        method.rank(evidence, known, part.part(0, 0.5))
        place = partial(_places, evidence, method, known, Progress(stop=progress.stop))
        places = np.zeros(fold_of.shape, np.int64)
        found = parallel_map(place, seed_sets, part.part(0.5, 1))
        for (repeat, hidden), where in zip(splits, found, strict=True):
            places[repeat, hidden] = where[hidden]
        so_far = {**result.places, method.key: places}
        result = Recovery(result.size, known, (*result.methods, method), so_far, len(methods))
        progress.partial(result)
    return result


def _places(
    evidence: Evidence, method: Method, known: Indices, progress: Progress, seeds: Indices
) -> Indices:
    """The rank of each known protein once the seeds are taken out, a seedless ranking's too."""
    rank = method.rank(evidence, seeds, progress).rank
    seed_ranks = np.sort(rank[seeds][rank[seeds] > 0])
    return rank[known] - np.searchsorted(seed_ranks, rank[known])


def recommend(recovery: Recovery, current: Method) -> Recommendation:
    """Name another method only when its paired interval lies wholly ahead of the current one."""
    if not recovery.finished:
        return Recommendation(None, "Still comparing the methods.")
    if not (leads := recovery.leads(current)):
        return Recommendation(None, f"{current.name} was not compared with another method.")
    best = max(leads, key=lambda method: leads[method].low)
    count = len(recovery.known)
    if leads[best].low > 0:
        mean, low, high = (100 * value for value in leads[best])
        allowance = f", allowing for {len(leads)} rivals" if len(leads) > 1 else ""
        return Recommendation(
            best,
            f"Try {best.name}: it finds hidden seeds earlier than {current.name}, by {mean:.1f} "
            f"points (95% interval {low:.1f} to {high:.1f}{allowance}; {count:,} seeds).",
        )
    if all(lead.high < 0 for lead in leads.values()):
        return Recommendation(
            None, f"Keep {current.name}: it finds hidden seeds earlier than the other methods."
        )
    close = ", ".join(method.name for method, lead in leads.items() if lead.high >= 0)
    return Recommendation(
        None,
        f"No method is clearly ahead of {current.name}. {count:,} seeds are too few to tell it "
        f"from {close}.",
    )


def recovery_table(
    recovery: Recovery, current: Method | None = None, cutoffs: Sequence[int] = CUTOFFS
) -> pd.DataFrame:
    """A row for each method and cut-off. `early` and the lead over `current` are the method's."""
    if min(cutoffs, default=0) < 1:
        raise EssguiError("Cut-offs must be at least 1.")
    tops = np.unique(np.minimum(cutoffs, recovery.candidates))
    tables = []
    for method in recovery.methods:
        share, low, high = recovery.curve(method, tops)
        table = pd.DataFrame({"method": method.key, "top": tops, "recovery": share})
        table = table.assign(low=low, high=high, chance=recovery.chance(tops))
        table["early"] = recovery.early(method).mean()
        if current is not None and current.key in recovery.places:
            table[["lead", "lead_low", "lead_high"]] = recovery.lead(method, current)
        tables.append(table)
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()
