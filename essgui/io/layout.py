"""Working out, from its first lines, how a table is laid out: separator, titles, header, format."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from essgui.data.errors import InputError
from essgui.io import limits
from essgui.io.dataset_file import FileSpec
from essgui.io.formats import GENERIC, Format, known_formats, plain
from essgui.io.numbers import is_gap, is_number

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
# A spreadsheet's #N/A or #REF! at the start of a row is a cell, not a comment.
COMMENT = r"(?:\"?[!^]|#(?!N/A|[A-Z/0]+[!?])|```)"
Row = list[str]

_HEAD_ROWS, _HEAD_CHARACTERS, _TITLE_ROWS = 300, 300_000, 12
_HEADING_WORD = re.compile(
    r"(source|target|from|to|bait|prey|node|vertex|interactor|partner|protein|prot|gene|y?orf|locus"
    r"|tag|id|identifier|accession|name|symbol|systematic|standard|official|entrez|ensembl|uniprot"
    r"|probe|sample|seed|(non)?essential|essentiality|status|label|phenotype|interaction|score"
    r"|weight|confidence|complex|term|locali[sz]ation|location|compartment|description|alias"
    r"|column|col|ref|list|feature|ortholog|count|pathway)(e?s)?(id|name|symbol)?[12ab]?"
)
csv.field_size_limit(limits.LINE_BYTES)


@dataclass(frozen=True)
class Layout:
    """`skip` lines lie above the first row of data; `head` holds the first few hundred rows."""

    separator: str
    skip: int
    above: list[str]
    header: Row | None
    head: list[Row]
    format: Format = GENERIC


def clean(cell: str) -> str:
    cell = cell.strip().strip("\u200b")
    if len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”") and cell[0] not in cell[1:-1]:
        return cell[1:-1].strip()
    return cell


def split_rows(lines: Sequence[str], separator: str) -> Iterator[tuple[int, Row]]:
    """The cells of each row that has any, after the index of the row's first line."""
    for start, cells in _records(lines, separator):
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            yield start, cells


def _records(lines: Sequence[str], separator: str) -> Iterator[tuple[int, Row]]:
    if separator == "first-space":
        yield from enumerate(line.split(None, 1) for line in lines)
        return
    if separator == "space":
        lines = [" ".join(line.split()) for line in lines]
    mark, start = SEPARATORS.get(separator, "\t"), 0
    while start < len(lines):
        source = (lines[i] + "\n" for i in range(start, len(lines)))
        reader = csv.reader(source, delimiter=mark, skipinitialspace=True, strict=True)
        first = start
        try:
            for cells in reader:
                yield start, cells
                start = first + reader.line_num
        except csv.Error:  # a stray quote is text, and must not swallow the rows after it
            yield start, lines[start].split(mark)
            start += 1


def _separator(lines: list[str]) -> str:
    """The separator that splits most lines, and splits them most evenly."""
    if sum("\t" in line.strip() for line in lines) * 2 >= len(lines):
        return "tab"
    if all(re.fullmatch(r"\S+ \S+ \{.*\}", line) for line in lines):
        return "space"  # networkx ends each row with a dictionary
    merits = {}
    for name, mark in list(SEPARATORS.items())[:-1]:
        if any(mark in line for line in lines):
            widths = [len(cells) for _, cells in _records(lines, name)]
            split = Counter(width for width in widths if width > 1)
            if split.total() >= 0.6 * len(widths) or (
                split and min(widths[-2:]) > 1 and len(widths) < 9
            ):
                merits[name] = max(split.values())
    spaced = [line for line in lines if len(re.sub(r" \(\d+\)", "", line).split()) > 1]
    mostly_spaced = len(spaced) * 2 >= len(lines)
    if not merits:
        return "space" if mostly_spaced else "tab"
    best = max(merits, key=merits.__getitem__)
    # In "A B 0,5" the comma belongs to the number.
    decimals = best == "comma" and all(
        re.search(r"^(\S+ +)+-?\d+,\d+ *$|^[^,]*$", s) for s in lines
    )
    return "space" if mostly_spaced and decimals else best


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
    if _has_heading_word(row[0]) and row[0] not in seen and len(row) > 2:
        return True
    if any(cell in seen for cell in cells if not is_number(cell)):
        # "gene,essential" above a column of the words essential and non-essential
        return row[0] not in seen and all(map(_has_heading_word, cells))
    if _has_heading_word(cells[0]) or (cells[1:] and all(map(_has_heading_word, cells[1:]))):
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


def _recognise(file: FileSpec, above: list[str], rows: list[Row]) -> tuple[Format, int | None]:
    """The format, and which row is its header if that is how it was known."""
    formats = known_formats()
    if file.format not in (None, "table", *formats):
        raise InputError(
            f"No format is called {file.format!r}. Use table, {', '.join(formats)}.", file.path
        )
    # A file whose role is still to be guessed comes as features, which can be any table.
    suited = [f for f in formats.values() if file.role in (*f.roles, "features")]
    for form in [f for f in suited if file.format in (None, f.key)]:
        if (
            form.marker
            and not file.format
            and not any(re.match(form.marker, s.strip('"')) for s in above)
        ):
            continue
        if form.headings:
            for place, row in enumerate(rows[:_TITLE_ROWS]):
                if form.has_headings(row):
                    return form, place
        elif file.format or (form.suffix and form.suffix in file.name.lower()):
            return form, None
        else:
            sample = rows[1:40] or rows
            if sum(map(form.fits, sample)) >= 0.7 * len(sample):
                return form, None
    return GENERIC, None


def _head_lines(text: str) -> tuple[list[str], int]:
    """The first lines, and how many of them are comments or blank before anything else."""
    lines: list[str] = []
    top = size = 0
    for found in re.finditer(r"^.*$", text, re.MULTILINE):
        line = found[0]
        if top == len(lines) and re.match(rf"\s*({COMMENT}|[\s,;\"]*$|\"?sep=.\"?\s*$)", line):
            top += 1
        elif line.strip():
            size += max(len(line), _HEAD_CHARACTERS // _HEAD_ROWS)
        lines.append(line)
        if size > _HEAD_CHARACTERS and len(lines) > top + 3:
            break
    return lines, top


def find_layout(text: str, file: FileSpec, separator: str | None = None) -> Layout:
    lines, top = _head_lines(text)
    body = [line for line in lines[top:] if line.strip(' \t,;"') and not re.match(COMMENT, line)]
    hashed = next((i for i in reversed(range(top)) if lines[i].strip(' \t,;"')), None)
    if not body:
        raise InputError("The file holds no data.", file.path)
    separator = file.separator or separator or _separator(body)
    masked = ["" if re.match(COMMENT, line) or i < top else line for i, line in enumerate(lines)]
    if hashed is not None and re.match("#[^#]", lines[hashed]):
        masked[hashed] = lines[hashed].lstrip("# ")  # it may be the header
    found = [(at, [*map(clean, cells)]) for at, cells in split_rows(masked, separator)]
    found = [(at, row) for at, row in found if any(row)]
    if not found or found[-1][0] < top:
        raise InputError("The file holds no data.", file.path)
    starts, rows = [at for at, _ in found], [row for _, row in found]
    form, header_at = _recognise(file, lines[:top], rows)
    if header_at is not None:
        first, has_header = header_at, True
    else:
        first, has_header = _first_row(starts, rows, top, separator, form)
    if file.header is not None and starts[first] >= top:
        has_header = file.header
    header = _aligned(rows[first], rows[first + 1 :], form) if has_header else None
    data = first + has_header
    skip = starts[data] if data < len(starts) else len(lines)
    return Layout(separator, skip, lines[: starts[first]], header, rows[data:], form)


def _first_row(
    starts: list[int], rows: list[Row], top: int, separator: str, form: Format
) -> tuple[int, bool]:
    """Which row begins the table, and whether it is a header."""
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    commented = int(starts[0] < top)
    if form.key == "gct":
        return min(commented + 1, len(rows) - 1), True
    if form.key == "geo-series":
        return commented, True
    if form.cells and not form.suffix:
        first = next(
            (i for i, row in enumerate(rows) if i >= commented and form.fits(row)), commented
        )
        headed = first > 0 and not form.headerless and len(rows[first - 1]) >= form.width
        return first - headed, headed
    if form.headerless:
        return commented, False
    if commented and len(rows[0]) == width and _is_header(rows[0], rows[1:]):
        if not _is_header(rows[1], rows[2:]):
            return 0, True
    first = commented
    for place, row in islice(enumerate(rows[:-1]), commented, _TITLE_ROWS):
        spread = row[0].split() if len(row) == 1 else row
        if len(spread) == width > len(row) and all(map(_has_heading_word, spread)):
            rows[place] = spread  # a header typed with spaces above rows with tabs
            return place, True
        gap_below = (
            starts[place + 1] > starts[place] + 1 and starts[-1] - starts[0] < 1.5 * len(rows) + 2
        )
        filled = sum(map(bool, row))
        if filled >= width - 1 and (filled > 1 or width == 1) and not gap_below:
            if _is_header(row, rows[place + 1 :]):
                under = rows[place + 1]  # of two header rows, the lower names the columns
                second = rows[place + 2 :] and under[0] and all(map(_has_heading_word, under[:2]))
                return place + bool(
                    second
                    and under != row
                    and _is_header(under, rows[place + 2 :])
                    and not _has_heading_word(rows[place + 2][0])
                ), True
            if not _is_title(row, width, separator, gap_below):
                break
        if _is_title(row, width, separator, gap_below) or (
            len(row) == 1 and _has_heading_word(row[0]) and width > 1
        ):
            first = place + 1
    return first, _is_header(rows[first], rows[first + 1 :])


def _aligned(header: Row, body: list[Row], form: Format) -> Row:
    """R leaves out the heading of its column of row names."""
    short = (
        body
        and not form.key
        and header[0]
        and all(len(row) == len(header) + 1 for row in body[:1] + body[-1:])
    )
    numbered = (
        short and not is_number(body[0][0]) and all(is_number(c) or is_gap(c) for c in body[0][1:])
    )
    return (
        ["", *header]
        if short
        and (
            body[0][0] == "1"
            or (numbered and not _has_heading_word(header[0]))
            or (numbered and len(header) > 2)
        )
        else header
    )
