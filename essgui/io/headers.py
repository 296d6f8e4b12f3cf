"""Telling a table's titles and header from its first row of data."""

from __future__ import annotations

import re
from collections import Counter

from essgui.io.formats import Format, plain
from essgui.io.numbers import is_gap, is_number

Row = list[str]
TITLE_ROWS = 12

_HEADING_WORD = re.compile(
    r"(source|target|from|to|bait|prey|node|vertex|interactor|participant|partner|protein|prot|gene|y?orf|locus"
    r"|id|identifier|accession|name|symbol|systematic|standard|official|entrez|ensembl|uniprot"
    r"|probe|sample|seed|(non)?essential|essentiality|status|label|phenotype|interaction|score"
    r"|weight|confidence|complex|term|locali[sz]ation|location|compartment|description|alias"
    r"|column|col|list|entry|query|strain|allele|feature|ortholog|count|pathway)(e?s)?(id|name|symbol)?[12ab]?"
)
_ALSO_A_GENE = re.compile(r"(id|orf|col)[12ab]|to", re.IGNORECASE)


def _surely_heading(cell: str) -> bool:
    return _has_heading_word(cell) and not _ALSO_A_GENE.fullmatch(cell)


def _has_heading_word(cell: str) -> bool:
    words = plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell)).split()
    return 0 < len(words) <= 4 and 2 * sum(bool(_HEADING_WORD.fullmatch(w)) for w in words) >= len(
        words
    )


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", cell)))[:2]


def _is_numbering(row: Row, below: list[Row]) -> bool:
    """The headings that R and pandas give to columns with no names: V1 V2, x, or 0 1."""
    cells = row[1:] if not row[0] else row
    if cells == ["x"] or cells in ([f"{v}{i + 1}" for i in range(len(cells))] for v in "VX"):
        return cells == ["x"] or not any(cell in other for other in below for cell in cells)
    counted = cells == [*map(str, range(len(cells)))]
    return counted and bool(below) and not any(is_number(other[-1]) for other in below)


def _is_header(row: Row, below: list[Row]) -> bool:
    below = [other[:60] for other in below[:100] if other != row]
    side = [other[0] for other in below]
    square = len(side) > 1 and side in (row[: len(side)], row[1 : len(side) + 1])
    if _is_numbering(row, below) or (
        square and len(below[0]) > 2 and is_number(below[0][1]) and not is_number(row[-1])
    ):
        return True
    row = row[:60]
    cells, seen = [cell for cell in row if cell], {cell for other in below for cell in other}
    columns = [[r[i] for r in below if i < len(r) and r[i]] for i in range(len(row))]
    under_words = [
        column
        for cell, column in zip(row, columns, strict=True)
        if not (is_number(cell) or is_gap(cell)) and sum(map(is_number, column)) > 0.8 * len(column)
    ]
    if any(re.search(r"\d[.,]\d+$", value) for column in under_words for value in column):
        return True
    if _surely_heading(row[0]) and row[0] not in seen and len(row) > 2:
        return True
    if any(cell in seen for cell in cells if not is_number(cell)):
        # "gene,essential" above a column of the words essential and non-essential
        return row[0] not in seen and all(map(_has_heading_word, cells))
    if _surely_heading(cells[0]) or (cells[1:] and all(map(_surely_heading, cells[1:]))):
        return True
    if cells[1:] and all(map(_has_heading_word, cells)):
        return True
    if len(cells) > 2 and 2 * sum(map(_surely_heading, cells)) > len(cells):
        return True
    # Whole numbers may be Entrez numbers, with a symbol among them.
    if under_words and (len(under_words[0]) > 4 or len(under_words) > 2):
        return True
    if not row[0] and len(row) > 2 and len(columns[0]) == len(below):
        return True
    # Headings in another language: words, above identifiers that all have another shape.
    return len(below) >= 8 and all(
        re.fullmatch(r"\D{3,}[12]?", cell)
        and not cell.isupper()
        and all(re.search(r"\d", value) for value in column)
        and _shape(cell) not in set(map(_shape, column))
        for cell, column in zip(row, columns, strict=True)
        if column
    )


def _is_title(row: Row, width: int, separator: str, gap_below: bool) -> bool:
    cells = [cell for cell in row if cell]
    prose = " " in cells[0] and not re.fullmatch(r"\S+ \(\d+\)", cells[0])
    if separator == "space":
        worded = sum(bool(re.fullmatch("[A-Za-z][a-z]{2,}:?", cell)) for cell in cells)
        return cells[0].endswith(":") or (worded > 1 and (gap_below or len(cells) > width + 1))
    if width == 1:
        return cells[0].endswith(":") or (
            prose and bool(re.search(r"\b[A-Za-z][a-z]{3,}\b", cells[0]))
        )
    return cells[0].endswith(":") or (prose and (len(cells) == 1 or gap_below))


def first_row(
    starts: list[int], rows: list[Row], top: int, separator: str, form: Format
) -> tuple[int, bool]:
    """Which row begins the table, and whether it is a header.

    `starts` holds each row's line. A row above line `top` is a comment that may be the header.
    """
    commented = int(starts[0] < top)
    if form.key == "gct":  # a row of sizes comes first
        return min(commented + 1, len(rows) - 1), True
    if form.key == "geo-series":
        return commented, True
    if form.cells and not form.suffix:
        fitting = (i for i, row in enumerate(rows) if i >= commented and form.fits(row))
        first = next(fitting, commented)
        headed = first > 0 and not form.headerless and len(rows[first - 1]) >= form.width
        return first - headed, headed
    if form.headerless:
        return commented, False
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    hashed = commented and len(rows[0]) == width and _is_header(rows[0], rows[1:])
    if hashed and not _is_header(rows[1], rows[2:]):
        return 0, True
    first, double_spaced = commented, starts[-1] - starts[0] >= 1.5 * len(rows) + 2
    for place in range(commented, min(len(rows) - 1, TITLE_ROWS)):
        row = rows[place]
        spread = row[0].split() if len(row) == 1 else row
        if len(spread) == width > len(row) and all(map(_has_heading_word, spread)):
            rows[place] = spread  # a header typed with spaces above rows with tabs
            return place, True
        if _groups_headings(row, rows[place + 1 :]):
            return place + 1, True
        gap_below = starts[place + 1] > starts[place] + 1 and not double_spaced
        full = sum(map(bool, row)) >= max(width - 1, min(width, 2)) and not gap_below
        if full and _is_header(row, rows[place + 1 :]):
            return place, True
        lone_heading = len(row) == 1 < width and _surely_heading(row[0])
        if lone_heading or _is_title(row, width, separator, gap_below):
            first = place + 1
        elif full:
            break
    return first, _is_header(rows[first], rows[first + 1 :])


def _groups_headings(row: Row, below: list[Row]) -> bool:
    """Whether this is the upper of two header rows."""
    return (
        len(below) > 1
        and len(below[0]) > 1
        and all(map(_surely_heading, below[0][:2]))
        and not _has_heading_word(below[1][0])
        and not any(
            re.search(r"\d", cell) or cell in other for cell in row if cell for other in below
        )
    )


def aligned(header: Row, body: list[Row], form: Format) -> Row:
    """R leaves out the heading of its column of row names."""
    if form.key or not body or not header[0] or {len(body[0]), len(body[-1])} != {len(header) + 1}:
        return header
    name, *values = body[0]
    matrix = all(is_number(cell) or is_gap(cell) for cell in values)
    named_rows = matrix and (len(header) > 2 or not _has_heading_word(header[0]))
    return ["", *header] if name == "1" or named_rows else header
