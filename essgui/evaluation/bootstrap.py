"""How sure a difference between two rankings is, by resampling the judged proteins.

Both rankings are marked on the same resamples, so the luck that they share cancels. The rankings
themselves stay fixed: the luck of the seeds is what the repeats study measures.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from essgui.data.arrays import Floats, Indices, Mask
from essgui.data.compiled import kernel
from essgui.data.defaults import RANDOM_STATE
from essgui.data.metrics import Outcome
from essgui.data.parallel import parallel_map
from essgui.data.progress import SILENT, Progress
from essgui.methods.method import Method

RESAMPLES = 1000
COMPARED = ("precision", "auc", "aupr")


class Bootstrap:
    """Paired resamples for rankings of the same proteins.

    `counts[i, r]` is how often resample r drew the i-th judged protein, in index order.
    """

    def __init__(
        self,
        outcomes: Mapping[Method, Outcome],
        random_state: int = RANDOM_STATE,
        progress: Progress = SILENT,
    ) -> None:
        self.outcomes = outcomes
        judged = np.sort(next(iter(outcomes.values())).proteins)
        self._rows = {m: np.searchsorted(judged, o.proteins) for m, o in outcomes.items()}
        random, size = np.random.default_rng(random_state), len(judged)
        by_resample = np.empty((RESAMPLES, size), np.uint8)
        for counts in by_resample:
            progress.check()
            counts[:] = np.bincount(random.integers(max(size, 1), size=size), minlength=size)
        self.counts = np.ascontiguousarray(by_resample.T)

        def areas(method: Method) -> tuple[Floats, Floats]:
            outcome = outcomes[method]
            return _areas(self.counts, self._rows[method], outcome.hits, outcome.level)

        self._areas = dict(zip(outcomes, parallel_map(areas, outcomes, progress), strict=True))

    def samples(self, method: Method, cutoff: int) -> Floats:
        """A row for each of `COMPARED` and a column for each resample."""
        hits = self.outcomes[method].hits
        precision = _precision(self.counts, self._rows[method], hits, min(cutoff, len(hits)))
        return np.array([precision, *self._areas[method]])

    def differences(
        self, against: Method, cutoff: int, progress: Progress = SILENT
    ) -> pd.DataFrame:
        """Each other method minus `against`, with a 95% percentile interval, for each measure."""
        base, base_samples = self._observed(against, cutoff), self.samples(against, cutoff)
        rows = []
        for method in (method for method in self.outcomes if method != against):
            progress.check()
            gains = self.samples(method, cutoff) - base_samples
            observed = self._observed(method, cutoff) - base
            for name, difference, gain in zip(COMPARED, observed, gains, strict=True):
                # A resample of a tiny network can lack a class, and then has no area.
                defined = gain[np.isfinite(gain)]
                low, high = np.quantile(defined, (0.025, 0.975)) if len(defined) else [np.nan] * 2
                verdict = "better" if low > 0 else "worse" if high < 0 else "too close to tell"
                rows.append((method.key, against.key, name, difference, low, high, verdict))
        columns = ["method", "against", "measure", "difference", "low", "high", "verdict"]
        table = pd.DataFrame(rows, columns=columns)
        table.insert(3, "cutoff", min(cutoff, len(self.counts)))
        return table

    def _observed(self, method: Method, cutoff: int) -> Floats:
        outcome = self.outcomes[method]
        return np.array([outcome.at_cutoff(cutoff)["ppv"], outcome.auc, outcome.aupr])


# Both kernels walk a ranking once and keep the resamples in the inner loop, which vectorises.


@kernel(error_model="numpy")
def _areas(counts: Indices, rows: Indices, hits: Mask, level: Indices) -> tuple[Floats, Floats]:
    resamples = counts.shape[1]
    true, false = np.zeros(resamples), np.zeros(resamples)
    tied_true, tied_false = np.zeros(resamples), np.zeros(resamples)
    auc, aupr = np.zeros(resamples), np.zeros(resamples)
    for place in range(len(rows)):
        drawn, tied = counts[rows[place]], tied_true if hits[place] else tied_false
        for r in range(resamples):
            tied[r] += drawn[r]
        if place + 1 < len(rows) and level[place + 1] == level[place]:
            continue
        for r in range(resamples):
            auc[r] += tied_false[r] * (true[r] + tied_true[r] / 2)
            true[r] += tied_true[r]
            false[r] += tied_false[r]
            aupr[r] += tied_true[r] * true[r] / max(true[r] + false[r], 1.0)
            tied_true[r] = tied_false[r] = 0.0
    return auc / (true * false), aupr / true


@kernel(error_model="numpy")
def _precision(counts: Indices, rows: Indices, hits: Mask, cutoff: int) -> Floats:
    resamples = counts.shape[1]
    room, found = np.full(resamples, cutoff, np.int32), np.zeros(resamples, np.int32)
    for place in range(len(rows)):
        drawn, hit = counts[rows[place]], np.int32(hits[place])
        for r in range(resamples):
            taken = min(np.int32(drawn[r]), room[r])
            room[r] -= taken
            found[r] += hit * taken
        if place % 64 == 0 and not room.any():
            break
    return found / cutoff
