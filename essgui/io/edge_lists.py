"""Finding the columns of an edge list that is in no known format."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import combinations, product

from essgui.data.progress import Progress
from essgui.io.dataset_file import Question
from essgui.io.formats import Filter, Format, plain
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
_SURE_KIND = re.compile(r"(physical|genetic)( interactions?)?", re.IGNORECASE)
_KIND_HEADING = re.compile(
    r"(shared )?interaction|(.* )?(type|kind|category)|relation\w*|label|experimental system"
)
_VERDICT_HEADING = re.compile(
    r"(is )?(interacts?|interacting|interaction|binds?|detected|positive|label|class|hit)"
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


def listed_partners(cell: str) -> list[str]:
    """The names in "B, C, D". The yeast gene ADE5,7 is one name."""
    if "," not in cell and ";" not in cell:
        return [cell]
    parts = [name for part in re.split("[,;]", cell) if (name := part.strip(" '\"[]"))]
    return parts if len({part.isdigit() for part in parts}) == 1 else [cell]


def one_pair_a_row(table: Table, ends: list[int], progress: Progress) -> Table:
    """From rows that list several partners, in one cell or in all the cells after the first."""
    across = table.file.layout == "partner-rows"
    width = 2 if across else table.width
    rows = [["source", "target"] if across else [*map(table.label, range(width))]]
    for row in table.rows(progress):
        row = [row[0], ",".join(row[1:])] if across else (row + [""] * width)[:width]
        for pair in product(*(listed_partners(row[end]) for end in ends)):
            row[ends[0]], row[ends[1]] = pair
            rows.append(list(row))
    file = table.file.changed(layout="pairs", proteins=[end + 1 for end in ends])
    return table_of_rows(rows, file, "lists of partners")


def _ask_about_further_names(table: Table, further: list[int]) -> None:
    """Rows of several proteins could be partners of the first, or a pair and a remark."""
    paired = {cell for row in table.head for cell in row[:2]}
    cells = {cell for c in further for cell in table.sample(c) if cell and not is_gap(cell)}
    names = {cell for cell in cells if not is_number(cell)}
    ragged = len({len(row) for row in table.head}) > 1
    if names & paired or (ragged and names and not any(n.islower() or " " in n for n in names)):
        cause = (
            "Some rows name more than two proteins. Is each row a protein and its partners "
            "(partner-rows), or a pair and remarks (pairs)?"
        )
        raise Question(cause, table.file, "layout", ["partner-rows", "pairs"])


def _name_one_protein(table: Table, one: int, other: int) -> bool:
    """Whether two columns go in step, as a locus tag and its symbol do."""
    rows = [row for row in zip(table.sample(one), table.sample(other), strict=True) if all(row)]
    distinct = {row for row in rows if "-" not in row}
    in_step = all(len({row[side] for row in distinct}) >= 0.95 * len(distinct) for side in (0, 1))
    return in_step and 0 < len(distinct) < sum("-" not in row for row in rows)


def _partners(table: Table, columns: list[int]) -> int:
    """The column with the same kind of name as the first: it shares its heading or some names."""
    first, _, *others = columns
    names, heading = set(table.sample(first)) - {"", "-"}, table.heading(first)
    for other in others:
        alike = (heading and table.heading(other) == heading) or names & set(table.sample(other))
        if alike and not _name_one_protein(table, first, other):
            return other
    cause = (
        f"Its {table.label(first)!r} and {table.label(columns[1])!r} seem to be two names for one "
        "protein. Which two columns hold the pair?"
    )
    raise Question(cause, table.file, "proteins", [f"{first + 1},{c + 1}" for c in others])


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
        or (c > 1 and any(map(_SURE_KIND.fullmatch, table.sample(c))))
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
    elif len(ends) > 3 and not table.file.layout and _name_one_protein(table, *ends[:2]):
        ends = [ends[0], _partners(table, ends)]
    elif not table.header and not table.file.layout and ends[:2] == [0, 1]:
        _ask_about_further_names(table, ends[2:])
    if not table.header and not scores:
        scores = [
            c for c in columns if c > max(ends[:2], default=0) and mostly_numbers(table.sample(c))
        ]
    taxa = [
        c
        for c in columns
        if re.search("tax|organism|species", headings[c]) and mostly_numbers(table.sample(c))
    ]
    scores.sort(key=lambda c: not re.search("combined|stringdb score", headings[c]))
    return replace(
        form,
        proteins=[c + 1 for c in ends[:2]],
        identifiers=[c + 1 for pair in pairs if set(pair) != set(ends) for c in pair],
        kind=[c + 1 for c in kinds if c not in ends[:2]],
        values=[c + 1 for c in scores[:1]],
        organism=[c + 1 for c in taxa] if len(taxa) == 2 else (),
        filters=[
            Filter("negative", c + 1, r"no?|false|0(\.0)?|-1|neg(ative)?")
            for c in columns
            if c not in ends[:2]
            and _VERDICT_HEADING.fullmatch(headings[c])
            and len(set(table.sample(c))) <= 3
        ],
    )
