"""The interactions that a file holds, and the network they give at a confidence cut-off."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from essgui.data.arrays import Indices, Mask, Texts
from essgui.data.errors import InputError
from essgui.data.network import Network
from essgui.data.provenance import FileReport
from essgui.io.dataset_file import FileSpec, Question
from essgui.io.naming import Entry

# The types of interaction that are left out unless the `keep` setting names them.
NOT_PHYSICAL = {
    "genetic": r"g[li]|.*(genetic|synthetic (lethal|sick|growth|rescue|haplo)|epista|suppressi"
    r"|dosage (rescue|lethal|growth)|phenotypic enhancement|MI:0(208|79[4-9]|80[0-2]|93[1-7])).*",
    "protein-dna": r"pd|protein.dna.*",
}
NO_INTERACTION = "left without an interaction"


@dataclass(frozen=True, eq=False)
class Coded:
    """Row `i` holds `values[codes[i]]`. Only the rows that are wanted are ever looked up."""

    codes: Indices
    values: NDArray[Any]

    def __getitem__(self, rows: Indices | Mask | slice) -> NDArray[Any]:
        return self.values[self.codes[rows]]


@dataclass(frozen=True, eq=False)
class Interactions:
    """A file's rows after every filter but the confidence cut-off, which is cheap to move."""

    identifiers: Texts
    a: Coded
    b: Coded
    scores: Coded | None
    default_min_score: float | None
    entries: list[Entry]
    taxon: int | None
    report: FileReport

    @cached_property
    def _in_thousandths(self) -> bool:
        return self.scores is not None and bool(np.nanmedian(self.scores.values) > 1)

    def min_score(self, asked: float | None) -> float | None:
        """STRING writes 0.4 on its website and 400 in its downloads; either may be asked for."""
        if self.default_min_score is None:
            return asked
        score = self.default_min_score if asked is None else asked
        if self._in_thousandths:
            return round(score * 1000, 6) if score < 1 else score
        return score / 1000 if score > 1 else score

    def network(self, file: FileSpec) -> tuple[Network, list[str], FileReport]:
        """The network at the file's cut-off, the proteins left out of it, and the full report."""
        report, cut = self.report.model_copy(deep=True), self.min_score(file.min_score)
        kept = slice(None) if cut is None else self._scoring(cut, file, report)
        a, b = self.a[kept], self.b[kept]
        proper = a != b
        report.remove("self-interactions", len(a) - np.count_nonzero(proper))
        a, b = a[proper], b[proper]
        if not len(a):
            raise _nothing_left(file, report)
        joined = np.zeros(len(self.identifiers), bool)
        joined[a] = joined[b] = True
        place = np.cumsum(joined, dtype=np.int32) - 1
        network = Network.from_indices(self.identifiers[joined], place[a], place[b])
        report.remove("duplicates", len(a) - network.edge_count)
        report.name(NO_INTERACTION, alone := sorted(self.identifiers[~joined]))
        report.covered = network.size
        return network, alone, report

    def _scoring(self, cut: float, file: FileSpec, report: FileReport) -> Indices:
        """The rows that reach the cut-off."""
        if self.scores is None:
            raise Question("A cut-off needs a column of scores.", file, "values", [])
        codes, values = self.scores.codes, self.scores.values
        kept = np.flatnonzero((values >= cut)[codes])
        unscored = np.count_nonzero(np.isnan(values)[codes]) if np.isnan(values).any() else 0
        report.choices["lowest score"] = f"{cut:g}"
        report.remove("no score", unscored)
        report.remove(f"score below {cut:g}", len(codes) - len(kept) - unscored)
        if len(codes) and not len(kept):
            raise InputError(
                f"No interaction has a score of {cut:g} or more; the highest is "
                f"{np.nanmax(values):g}. Lower the cut-off (--min-score).",
                file.path,
            )
        return kept


def _nothing_left(file: FileSpec, report: FileReport) -> InputError:
    removed = ", ".join(f"{count:,} {reason}" for reason, count in report.removed.items())
    cause = f"No interaction is left of its {report.rows:,} rows (left out: {removed})."
    if kinds := [kind for kind in NOT_PHYSICAL if kind in report.removed]:
        return InputError(f"{cause} To keep them, add --keep {','.join(kinds)}.", file.path)
    return InputError(f"{cause} A network needs two different proteins on a row.", file.path)
