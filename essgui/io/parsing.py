"""From blocks of text to columns, by the fastest of three ways that the text allows."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import pyarrow as pa
import pyarrow.csv

from essgui.data.parallel import thread_count
from essgui.data.progress import Progress
from essgui.io import limits
from essgui.io.coding import Coder, cell_ends
from essgui.io.columns import CODED
from essgui.io.layout import SEPARATORS, split_rows

_WORTH_CODING = 4  # blocks; a smaller file is read before the kernels would have loaded
_FRESH_STARTS = 4  # so that a stray blank line does not slow all that follows it
_MOST_CODED_COLUMNS = 20
_MOST_CODES = 2**27


class Part(NamedTuple):
    """A stretch of a table. `starts` has the line of each row, unless each line is one row."""

    arrays: dict[int, pa.ChunkedArray]
    starts: list[int] | None
    line_count: int


@dataclass(frozen=True)
class Parser:
    """With `spill`, each cell after the third makes a row of its own."""

    separator: str
    width: int
    types: dict[int, pa.DataType]
    spill: bool
    progress: Progress

    def parts(self, blocks: Iterator[bytes]) -> Iterator[Part]:
        """In order, with only a few blocks in memory at a time."""
        first = list(islice(blocks, _WORTH_CODING))
        blocks = chain(first, blocks)
        if len(first) == _WORTH_CODING and (mark := self._mark_for_coding()):
            for _ in range(_FRESH_STARTS):
                refused = yield from self._coded(blocks, mark)
                if not refused:
                    return
                yield from map(self._parse, refused)
        threads = min(thread_count(), 8)
        pending: deque[Future[Part]] = deque()
        with ThreadPoolExecutor(threads) as pool:
            for block in blocks:
                pending.append(pool.submit(self._parse, block))
                if len(pending) > threads:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()

    def _mark_for_coding(self) -> str | None:
        suits = (
            {*self.types.values()} == {CODED}
            and len(self.types) <= _MOST_CODED_COLUMNS
            and max(self.types) < self.width
            and (self.width == 3 or not self.spill)
        )
        return SEPARATORS.get(self.separator) if suits else None

    def _coded(self, blocks: Iterator[bytes], mark: str) -> Generator[Part, None, list[bytes]]:
        """One part for as long as the rows are regular. Returns the blocks drawn but not taken."""
        most_rows = min(limits.ROWS, _MOST_CODES // len(self.types))
        coders = {column: Coder(column, self.width, most_rows) for column in self.types}
        drawn: list[bytes] = []
        adding: list[Future[bool]] = []
        with ThreadPoolExecutor(thread_count()) as pool:  # codes a block while the next is read
            for block in chain(blocks, [b""]):
                ends = None if b'"' in block else cell_ends(block, mark, self.width)
                taken = all(added.result() for added in adding)
                drawn = [block] if taken else [*drawn, block]
                if not taken or ends is None:
                    break
                adding = [pool.submit(coder.add, block, ends) for coder in coders.values()]
        if rows := min(coder.rows for coder in coders.values()):
            arrays = {c: pa.chunked_array([coder.array(rows)]) for c, coder in coders.items()}
            yield Part(arrays, None, rows)
        return [*filter(None, drawn)]

    def _parse(self, block: bytes) -> Part:
        return self._regular(block) or self._ragged(block)

    def _regular(self, block: bytes) -> Part | None:
        """By Arrow, if each line is one row and all rows are equally long."""
        mark = SEPARATORS.get(self.separator)
        if mark is None:
            return None
        first = block[: block.find(b"\n") + 1].decode()
        width = len(next(csv.reader([first], delimiter=mark), []))
        if not width or (width != self.width and mark == " ") or (self.spill and width != 3):
            return None
        present = {str(column): kind for column, kind in self.types.items() if column < width}
        quoted = b'"' in block
        try:
            table = pa.csv.read_csv(
                pa.BufferReader(block),
                pa.csv.ReadOptions(
                    use_threads=False,
                    block_size=len(block) + 1,
                    column_names=[*map(str, range(width))],
                ),
                pa.csv.ParseOptions(
                    delimiter=mark, quote_char='"' if quoted else False, ignore_empty_lines=False
                ),
                pa.csv.ConvertOptions(
                    check_utf8=False, column_types=present, include_columns=list(present)
                ),
            )
        except pa.ArrowInvalid:
            return None
        if quoted and len(table) != block.count(b"\n") + (not block.endswith(b"\n")):
            return None
        arrays = {
            column: table[str(column)]
            if column < width
            else pa.chunked_array([pa.repeat("", len(table)).cast(kind)])
            for column, kind in self.types.items()
        }
        return Part(arrays, None, len(table)) if arrays else None

    def _ragged(self, block: bytes) -> Part:
        lines = block.decode().removesuffix("\n").split("\n")
        starts, rows = [], []
        for start, cells in split_rows(lines, self.separator):
            if start % 4096 == 0:
                self.progress.check()
            if len(cells) == 1 < self.width and len(words := cells[0].split()) == self.width:
                cells = words  # a row typed with spaces among rows with tabs
            spilt = self.spill and cells[3:]
            for row in [[*cells[:2], cell] for cell in cells[2:]] if spilt else [cells]:
                starts.append(start)
                rows.append(row)
        arrays = {
            c: pa.chunked_array([pa.array([row[c] if c < len(row) else "" for row in rows], kind)])
            for c, kind in self.types.items()
        }
        return Part(arrays, starts, len(lines))
