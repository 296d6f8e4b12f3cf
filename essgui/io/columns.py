"""Whole columns of a table, held as codes for their distinct values."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np
import pyarrow as pa

from essgui.data.arrays import Indices, Mask, Texts
from essgui.data.parallel import parallel_map
from essgui.data.progress import Progress
from essgui.io.headers import Row
from essgui.io.layout import clean

CODED = pa.dictionary(pa.int32(), pa.string())


@dataclass(frozen=True, eq=False)
class Column:
    """Row `i` holds `values[codes[i]]`, so work on text is done once for each distinct value."""

    codes: Indices
    values: list[str]

    def map(self, change: Callable[[str], str]) -> Column:
        return Column(self.codes, [*map(change, self.values)])

    def where(self, test: Callable[[str], object]) -> Mask:
        return np.array([bool(test(value)) for value in self.values], bool)[self.codes]

    def __getitem__(self, rows: Mask | Indices) -> Column:
        return Column(self.codes[rows], self.values)

    def texts(self) -> Texts:
        return np.array(self.values, object)[self.codes]


@dataclass(frozen=True, eq=False)
class Cells:
    """Some columns of a whole table, blank rows included."""

    arrays: dict[int, pa.ChunkedArray]
    lines: list[Sequence[int]]
    header: Row | None
    _columns: dict[int, Column] = field(default_factory=dict)

    def __getitem__(self, column: int) -> Column:
        if column not in self._columns:
            array = self.arrays[column]
            has_codes = pa.types.is_dictionary(array.type)
            coded = array.unify_dictionaries() if has_codes else array.dictionary_encode()
            whole = coded.chunk(0) if coded.num_chunks == 1 else coded.combine_chunks()
            values = [*map(clean, whole.dictionary.to_pylist())]
            self._columns[column] = Column(whole.indices.to_numpy(), values)
        return self._columns[column]

    def prepare(self, progress: Progress) -> None:
        """Make every column ready at once, on all cores."""
        list(parallel_map(self.__getitem__, self.arrays, progress))

    def filled(self, columns: Iterable[int]) -> Mask:
        """The rows with something in these columns, other than the header over again."""
        rows = np.zeros(sum(map(len, self.lines)), bool)
        for column in columns:
            empty = {"", *(self.header or ())[column : column + 1]}
            if empty.isdisjoint(self[column].values):
                return ~np.zeros_like(rows)
            rows |= ~self[column].where(empty.__contains__)
        return rows

    def line_of(self, row: int) -> int:
        starts = [0, *accumulate(map(len, self.lines))]
        block = bisect_right(starts, row) - 1
        return self.lines[block][row - starts[block]]
