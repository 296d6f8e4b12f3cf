"""Finding the columns of an edge list that is in no known format."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import combinations

from essgui.data.progress import Progress
from essgui.io.formats import Format, plain
from essgui.io.numbers import counts_rows, is_gap, is_number, mostly_numbers
from essgui.io.table import Table, table_of_rows

_SIDES = [
    ("1", "2"),
    ("a", "b"),
    ("source", "target"),
    ("from", "to"),
    ("bait", "prey"),
    ("x", "y"),
]
_SIF_TYPE = re.compile(
    r"pp|pd|pr|rc|cr|gl|pm|mp|ppi|interacts.*|binds.*|controls-.*|in-complex-with|<?[-=]+>?"
)
_KIND_WORD = re.compile(r"pp|pd|gl|physical.*|genetic.*", re.IGNORECASE)
_KIND_HEADING = re.compile(
    r"(shared )?interaction|(.* )?(type|kind|category)|relation\w*|label|experimental system"
)
_SCORE_HEADING = re.compile(r"(.* )?(\w*score|weight|confidence|probability|pint)( .*)?")
_NOT_PROTEINS = re.compile(
    r".*(tax|organism|species|score|type|description|count|degree|database).*"
)


def paired_columns(table: Table) -> list[tuple[int, int]]:
    """Columns whose headings differ only as 1 and 2, source and target and so on; symbols first."""
    headings = [
        plain(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", h)).split() for h in (table.header or ())[:60]
    ]
    pairs = []
    for (i, one), (j, other) in combinations(enumerate(headings), 2):
        differences = [words for words in zip(one, other, strict=False) if words[0] != words[1]]
        if (
            len(one) == len(other)
            and len(differences) == 1
            and not _NOT_PROTEINS.match(" ".join(one))
        ):
            if differences[0] in _SIDES:
                pairs.append((i, j))
            elif differences[0][::-1] in _SIDES:
                pairs.append((j, i))
    pairs = [pair for pair in pairs if not _is_measure(table.sample(pair[0]))]
    return sorted(pairs, key=lambda pair: "symbol" not in headings[pair[0]])


def _is_measure(cells: list[str]) -> bool:
    return mostly_numbers(cells) and any(re.search(r"[.,]\d*[1-9]", cell) for cell in cells)


def is_sif(table: Table) -> bool:
    """Protein, type of interaction, one or more proteins."""
    rows = [row for row in table.head if len(row) > 2]
    if table.format.key or table.container or table.file.proteins or paired_columns(table):
        return False
    if not rows or _is_measure([row[2] for row in rows]):
        return False
    first, kinds, third = ({row[i] for row in rows} for i in range(3))
    if ".sif" in table.file.name.lower() or all(map(_SIF_TYPE.fullmatch, kinds)):
        return True
    few = len(kinds) * 5 <= len(third) and len(rows) >= 10
    alike = mostly_numbers(list(first)) == mostly_numbers(list(third))
    return (
        few
        and alike
        and (len(kinds) == 1 or kinds.isdisjoint(first | third))
        and bool(first & third or len(kinds) == 1)
    )


def spills(table: Table) -> bool:
    """Whether cells after the third are further proteins, not a score."""
    return is_sif(table) and not any(is_number(c) and not c.isdigit() for c in table.sample(3))


def is_adjacency_matrix(table: Table) -> bool:
    """The same proteins along the top and down the side."""
    top, side = (table.header or [])[1:], table.sample(0)
    return len(top) > 1 and top[: len(side)] == side and mostly_numbers(table.head[0][1:])


def matrix_as_edge_list(table: Table, progress: Progress) -> Table:
    rows, top = [["source", "target", "weight"]], (table.header or [])[1:]
    for protein, *cells in table.rows(progress):
        joined = [
            [protein, other, cell]
            for other, cell in zip(top, cells, strict=False)
            if cell.strip("0.,") and not is_gap(cell)
        ]
        rows += joined or [[protein, "", ""]]
    return table_of_rows(rows, table.file, "adjacency matrix")


def _is_row_label(table: Table, column: int) -> bool:
    if table.header:
        return not table.heading(column) or counts_rows(table.sample(column))
    return counts_rows(table.sample(column)) and not mostly_numbers(table.sample(column + 1))


def edge_list_format(table: Table) -> Format:
    """Positions count from 1, as in formats.toml."""
    named = table.find(*table.format.proteins)
    unsplit = table.format.key == "cytoscape-edges" and " (" not in table.sample(named[0])[0]
    if table.format.key and not unsplit:
        return table.format
    pairs, form = paired_columns(table), Format(title="edge list")
    if is_sif(table):
        scored = not spills(table) and not table.header
        return Format(title="SIF", proteins=[1, 3], kind=[2], values=[4] * scored)
    columns = [c for c in range(min(table.width, 60)) if any(table.sample(c))]
    first = table.head[0]
    columns = columns[: next((c for c, cell in enumerate(first) if cell[:1] == "{"), None)]
    headings = {c: plain(table.heading(c)) for c in columns}
    kinds = [
        c
        for c in columns
        if _KIND_HEADING.fullmatch(headings[c])
        or (c > 1 and all(map(_KIND_WORD.fullmatch, filter(None, table.sample(c)))))
    ]
    scores = [
        c
        for c in columns
        if _SCORE_HEADING.fullmatch(headings[c]) and mostly_numbers(table.sample(c))
    ]
    ends = list(pairs[0]) if pairs else [c for c in columns if c not in (*kinds, *scores)]
    if len(ends) > 2:
        ends = [c for c in ends if not _is_measure(table.sample(c))]
    if len(ends) > 2 and _is_row_label(table, ends[0]):
        ends = ends[1:]
    if (
        len(ends) > 2
        and len(worded := [c for c in ends if not mostly_numbers(table.sample(c))]) > 1
    ):
        ends = worded
    if table.file.proteins:
        ends = table.chosen(table.file.proteins, "proteins")
    if not table.header and not scores:
        scores = [
            c for c in columns if c not in ends[:2] and c > 1 and mostly_numbers(table.sample(c))
        ][:1]
    scores.sort(key=lambda c: not re.search("combined|stringdb score", headings[c]))
    return replace(
        form,
        proteins=[c + 1 for c in ends[:2]],
        identifiers=[c + 1 for pair in pairs if set(pair) != set(ends) for c in pair],
        kind=[c + 1 for c in kinds if c not in ends[:2]],
        values=[c + 1 for c in scores[:1]],
    )
