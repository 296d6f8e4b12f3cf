"""The interactions that a file holds, and the network they give at a confidence cut-off."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from essgui.data.arrays import Indices, Mask, Texts
from essgui.data.compiled import kernel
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
_ROWS_AT_ONCE = 4096


class Coded(NamedTuple):
    """Row `i` holds `values[codes[i]]`."""

    codes: Indices
    values: NDArray[Any]

    def decoded(self) -> NDArray[Any]:
        return self.values[self.codes]


@dataclass(frozen=True, eq=False)
class Interactions:
    """A file's rows after every filter but the confidence cut-off, which is cheap to move."""

    identifiers: Texts  # sorted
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
        joined = np.zeros(len(self.identifiers), bool)
        if cut is None:
            every = Coded(self.a.codes, np.ones(len(self.a.values), bool))
            a, b, kept = _proper_pairs(every, self.a, self.b, joined)
        elif self.scores is None:
            raise Question("A cut-off needs a column of scores.", file, "values", [])
        else:
            reaching = Coded(self.scores.codes, self.scores.values >= cut)
            a, b, kept = _proper_pairs(reaching, self.a, self.b, joined)
            _report_cut(self.scores, cut, kept, file, report)
        report.remove("self-interactions", kept - len(a))
        if not len(a):
            raise _nothing_left(file, report)
        if not joined.all():
            place = np.cumsum(joined, dtype=np.int32) - 1
            a, b = place[a], place[b]
        network = Network.from_sorted(self.identifiers[joined], a, b)
        report.remove("duplicates", len(a) - network.edge_count)
        report.name(NO_INTERACTION, alone := list(self.identifiers[~joined]))
        report.covered = network.size
        return network, alone, report


@kernel
def _proper_pairs(wanted: Coded, a: Coded, b: Coded, joined: Mask) -> tuple[Indices, Indices, int]:
    """The ends of the wanted rows, unless they are one protein, and how many rows were wanted."""
    rows = np.empty(_ROWS_AT_ONCE + 1, np.uint32)
    first, second = np.empty(len(a.codes), np.int32), np.empty(len(a.codes), np.int32)
    kept = proper = 0
    for start in range(0, len(a.codes), _ROWS_AT_ONCE):
        found = np.uint32(0)
        for row in range(start, min(start + _ROWS_AT_ONCE, len(a.codes))):
            rows[found] = row  # with no branch, which would be guessed wrong too often
            found += np.uint32(wanted.values[np.uint32(wanted.codes[np.uint32(row)])])
        kept += int(found)
        for row in rows[:found]:
            one, other = a.values[a.codes[row]], b.values[b.codes[row]]
            if one != other:
                first[proper], second[proper], joined[one], joined[other] = one, other, True, True
                proper += 1
    return first[:proper], second[:proper], kept


def _report_cut(scores: Coded, cut: float, kept: int, file: FileSpec, report: FileReport) -> None:
    codes, values = scores
    unscored = np.count_nonzero(np.isnan(values)[codes]) if np.isnan(values).any() else 0
    report.choices["lowest score"] = f"{cut:g}"
    report.remove("no score", unscored)
    report.remove(f"score below {cut:g}", len(codes) - kept - unscored)
    if len(codes) and not kept:
        raise InputError(
            f"No interaction has a score of {cut:g} or more; the highest is "
            f"{np.nanmax(values):g}. Lower the cut-off (--min-score).",
            file.path,
        )


def _nothing_left(file: FileSpec, report: FileReport) -> InputError:
    removed = ", ".join(f"{count:,} {reason}" for reason, count in report.removed.items())
    cause = f"No interaction is left of its {report.rows:,} rows (left out: {removed})."
    if kinds := [kind for kind in NOT_PHYSICAL if kind in report.removed]:
        return InputError(f"{cause} To keep them, add --keep {','.join(kinds)}.", file.path)
    return InputError(f"{cause} A network needs two different proteins on a row.", file.path)
