"""Working out, from its first lines, how a table is laid out: separator, titles, header, format."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from essgui.data.errors import InputError
from essgui.io import limits
from essgui.io.dataset_file import FileSpec
from essgui.io.formats import GENERIC, WITH_COMMA, Format, known_formats
from essgui.io.headers import Row, aligned, first_row

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
# A spreadsheet's #N/A or #REF! at the start of a row is a cell, not a comment.
COMMENT = r"(?:\"?[!^]|#(?!N/A|[A-Z/0]+[!?])|```)"

_HEAD_ROWS, _HEAD_CHARACTERS = 300, 300_000
_LEGEND_ROWS = 40  # a known header may lie below a legend of its columns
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
                several = first + reader.line_num > start + 1
                if several and any("\n" in cell and "\t" in cell for cell in cells):
                    raise csv.Error  # two stray quotes, with whole rows between them
                yield start, cells
                start = first + reader.line_num
        except csv.Error:  # a stray quote is text, and must not swallow the rows after it
            yield start, lines[start].split(mark)
            start += 1


def _separator(lines: list[str]) -> str:
    """The separator that splits most lines, and splits them most evenly."""
    if sum("\t" in line.strip() for line in lines) * 2 >= len(lines):
        return "tab"
    # networkx ends each row with a dictionary, and SIF may be mostly lone proteins.
    if any(re.fullmatch(r"[^\s,;]+ (\S+ \{.*\}|p[pd]( \S+)+)", line) for line in lines):
        return "space"
    merits, lines = {}, [re.sub(WITH_COMMA, "gene", line) for line in lines]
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
            for place, row in enumerate(rows[:_LEGEND_ROWS]):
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
    # A header that starts with # may have a title above it.
    filled = [len(re.findall(r"[^\t,;]*\w[^\t,;]*", line)) for line in lines[top : top + 6]]
    for place, count in enumerate(filled[:-1]):
        if lines[top + place].startswith("#") and count > max(filled[:place], default=count):
            return lines, top + place + 1
    return lines, top


def find_layout(text: str, file: FileSpec, separator: str | None = None) -> Layout:
    lines, top = _head_lines(text)
    body = [line for line in lines[top:] if line.strip(' \t,;"') and not re.match(COMMENT, line)]
    hashed = next((i for i in reversed(range(top)) if lines[i].strip(' \t,;"')), None)
    if not body:
        raise InputError("The file holds no data.", file.path)
    separator = file.separator or separator or _separator(body)
    masked = ["" if re.match(COMMENT, line) or i < top else line for i, line in enumerate(lines)]
    if hashed is not None and re.match("#[^#]|##.*\t", lines[hashed]):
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
        first, has_header = first_row(starts, rows, top, separator, form)
    if file.header is not None and starts[first] >= top:
        has_header = file.header
    header = aligned(rows[first], rows[first + 1 :], form) if has_header else None
    data = first + has_header
    skip = starts[data] if data < len(starts) else len(lines)
    return Layout(separator, skip, lines[: starts[first]], header, rows[data:], form)
