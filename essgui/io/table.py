"""The one table reader. Sheets and graph files become tab-separated text and are read by it too."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import pyarrow as pa

from essgui.data.errors import InputError
from essgui.data.progress import SILENT, Progress
from essgui.data.provenance import FileReport
from essgui.io import content, graph_files, limits, workbooks
from essgui.io.columns import CODED, Cells
from essgui.io.dataset_file import ColumnName, FileSpec, Question
from essgui.io.formats import GENERIC, Format, plain
from essgui.io.headers import Row
from essgui.io.layout import COMMENT, Layout, clean, find_layout, split_rows
from essgui.io.parsing import Parser

_COMMENT_LINE = re.compile(f"^{COMMENT}.*".encode(), re.MULTILINE)
# Text that would otherwise be split at its spaces and pass for a table.
_NO_TABLES = {
    rb"\W*<(!doctype html|html)": "This is a web page, not the data. Download the file itself.",
    rb"version https://git-lfs|/annex/objects/": (
        "This is Git's pointer to a large file, not the data. Download the file itself."
    ),
    rb"\W*<(\?xml|entrySet)": (
        "This XML is neither GraphML nor XGMML. Download the data as a table, such as PSI-MITAB."
    ),
    rb'\s*\{\s*"': "This JSON is not CX2. Export the data as CX2, GraphML or a table.",
    rb"\*(vertices|network)\s|%%MatrixMarket": (
        "Pajek and Matrix Market files are not read. Export the network as GraphML or an edge list."
    ),
    rb">\S.*\s+[A-Z*]{5,}\s": "This is a FASTA file of sequences. Give a list or table of names.",
    rb'(?ms).*^(\[\[files\]\]|(base|title) *= *")': (
        "This is a dataset file, which lists the data. Open it by itself, or give it as --dataset."
    ),
    rb"(?s).{257}ustar[\0 ]": "This is a tar archive. Unpack it first.",
}


@dataclass(frozen=True, eq=False)
class Table:
    """A file whose first lines have been looked at. Columns are counted from 0."""

    file: FileSpec
    layout: Layout
    text: bytes | None = None  # the whole of it, if it was made from a sheet or a graph
    container: str = ""
    sheet: str = ""
    sheets: Sequence[str] = ()

    @property
    def header(self) -> Row | None:
        return self.layout.header

    @property
    def head(self) -> list[Row]:
        return self.layout.head

    @property
    def format(self) -> Format:
        """A known format counts only in a role that it can play."""
        return self.layout.format if self.file.role in self.layout.format.roles else GENERIC

    @cached_property
    def width(self) -> int:
        return max(map(len, [self.header or [], *self.head]))

    def heading(self, column: int) -> str:
        return self.header[column] if self.header and column < len(self.header) else ""

    def label(self, column: int) -> str:
        return self.heading(column) or f"column {column + 1}"

    def sample(self, column: int) -> list[str]:
        return [row[column] if column < len(row) else "" for row in self.head]

    def find(self, *names: ColumnName) -> list[int]:
        """The columns that a format's positions and patterns stand for, if the table has them."""
        found: list[int] = []
        for name in names:
            if isinstance(name, int):
                found.append(name - 1 if name > 0 else self.width + name)
            else:
                found += [
                    i for i, text in enumerate(self._plain_header) if re.fullmatch(name, text)
                ]
        return list(dict.fromkeys(found))

    @cached_property
    def _plain_header(self) -> list[str]:
        return [*map(plain, self.header or ())]

    def chosen(self, names: Iterable[ColumnName], option: str) -> list[int]:
        """The columns that the user named."""
        found = []
        for name in names:
            if isinstance(name, str) and name in (self.header or ()):
                found.append((self.header or []).index(name))
            elif isinstance(name, str) and plain(name) in self._plain_header:
                found.append(self._plain_header.index(plain(name)))
            elif str(name).isdecimal() and 1 <= int(name) <= self.width:
                found.append(int(name) - 1)
            else:
                raise self.which_column(f"It has no column {name!r}.", option)
        return found

    def which_column(self, cause: str, option: str, among: Iterable[int] | None = None) -> Question:
        columns = range(self.width) if among is None else among
        choices = [self.heading(i) or str(i + 1) for i in columns]
        return Question(
            f"{cause} The columns are {', '.join(choices[:12])}.", self.file, option, choices
        )

    def report(self, title: str = "table") -> FileReport:
        """The start of the file's import report."""
        title = self.container or (self.format.title if self.format.key else title)
        report = FileReport(role=self.file.role, file=self.file.name, format=title)
        if self.sheet:
            report.choices["sheet"] = self.sheet
        if self.header and not self.format.key and not self.container:
            report.choices["header"] = ", ".join(self.header[:4]) + ", ..." * (len(self.header) > 4)
        if not self.format.key:
            titles = [
                s for s in self.layout.above if s.strip(' \t,;"') and not re.match(COMMENT, s)
            ]
            report.name("lines above the table", [title.strip(' \t,;"') for title in titles])
        return report

    def _blocks(self, progress: Progress) -> Iterator[bytes]:
        """The rows of data, with comment lines made blank."""
        skip = self.layout.skip
        for block in content.text_blocks(self.file, progress) if self.text is None else [self.text]:
            if skip:
                lines = block.split(b"\n", skip)
                block, skip = b"".join(lines[skip:]), skip - (len(lines) - 1)
            if not self.container and any(mark in block for mark in (b"#", b"!", b"^", b"`")):
                block = _COMMENT_LINE.sub(b"", block)
            if block:
                yield block

    def rows(self, progress: Progress = SILENT) -> Iterator[Row]:
        """Every row, however many cells it has."""
        for block in self._blocks(progress):
            for _, cells in split_rows(block.decode().split("\n"), self.layout.separator):
                progress.check()
                yield [*map(clean, cells)]

    def read(
        self,
        columns: Iterable[int],
        progress: Progress = SILENT,
        numbers: Iterable[int] = (),
        spill: bool = False,
    ) -> Cells:
        """Whole columns. Those in `numbers` are seldom repeated, so they are not coded.

        With `spill`, each cell after the third makes a row of its own, as in SIF.
        """
        types = dict.fromkeys(numbers, pa.string()) | dict.fromkeys(columns, CODED)
        parser = Parser(self.layout.separator, self.width, types, spill, progress)
        chunks: dict[int, list[pa.Array]] = {column: [] for column in types}
        lines: list[Sequence[int]] = []
        line, rows = self.layout.skip + 1, 0
        for arrays, starts, line_count in parser.parts(self._blocks(progress)):
            for column, array in arrays.items():
                chunks[column] += array.chunks
            lines.append(
                range(line, line + line_count) if starts is None else [line + s for s in starts]
            )
            line, rows = line + line_count, rows + len(lines[-1])
            if rows > limits.ROWS or (len(types) > 20 and rows * len(types) > limits.CELLS):
                raise InputError(
                    f"It has more than the limit of {limits.ROWS:,} rows or {limits.CELLS:,} "
                    "values. Use a file for one organism, or fewer samples.",
                    self.file.path,
                )
        return Cells({c: _joined(chunks[c], types[c]) for c in types}, lines, self.header)


def _joined(chunks: list[pa.Array], kind: pa.DataType) -> pa.ChunkedArray:
    """A lone chunk may keep narrower codes than `kind` has."""
    if len(chunks) == 1:
        return pa.chunked_array(chunks)
    return pa.chunked_array([chunk.cast(kind) for chunk in chunks], kind)


def open_table(file: FileSpec, progress: Progress = SILENT) -> Table:
    """Look at the start of a file of any supported kind."""
    start = next(content.byte_blocks(file), b"")
    if start.startswith(workbooks.SIGNATURES):
        rows, sheet, sheets = workbooks.read_sheet(content.read_bytes(file), file)
        text = _as_text(rows)
        separator = "tab" if len(rows[-1]) > 1 else None
        layout = find_layout(text.decode(), file, separator)
        return Table(file, layout, text, sheet=sheet, sheets=sheets)
    if kind := graph_files.graph_format(start):
        rows = graph_files.graph_rows(kind, content.read_bytes(file), file.path, progress)
        return table_of_rows(rows, file, kind)
    for sign, cause in _NO_TABLES.items():
        if re.match(sign, start[:1000], re.IGNORECASE):
            raise InputError(cause, file.path)
    text = b""
    for block in islice(content.text_blocks(file), 20):
        text += block
        # A large GEO series describes its samples for megabytes before its table starts.
        if not any(line.startswith(b"!") for line in block.rsplit(b"\n", 4)[1:]):
            break
    return Table(file, find_layout(text.decode(), file))


def table_of_rows(rows: list[Row], file: FileSpec, container: str) -> Table:
    """From a header and rows that are known to be just that."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    return Table(file, Layout("tab", 1, [], rows[0], rows[1:301]), _as_text(rows), container)


def with_separator(table: Table, separator: str) -> Table:
    return replace(open_table(table.file.changed(separator=separator)), file=table.file)


def _as_text(rows: list[Row]) -> bytes:
    text = io.StringIO()
    untabbed = ([cell.replace("\t", " ") for cell in row] for row in rows)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(untabbed)
    return (
        unicodedata.normalize("NFC", text.getvalue())
        .replace("\r", " ")
        .replace("\0", "")
        .encode(errors="replace")
    )
