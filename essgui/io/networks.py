"""Reading a table's rows as interactions."""

from __future__ import annotations

import re
from collections import Counter
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from essgui.data.arrays import Mask
from essgui.data.errors import InputError
from essgui.data.identifiers import genes_behind_date
from essgui.data.progress import Progress
from essgui.io import limits, mitab
from essgui.io.columns import Cells, Column
from essgui.io.edge_lists import (
    edge_list_format,
    is_adjacency_matrix,
    listed_partners,
    matrix_as_edge_list,
    one_pair_a_row,
    spills,
)
from essgui.io.formats import Filter, Format
from essgui.io.interactions import NOT_PHYSICAL, Coded, Interactions
from essgui.io.name_tables import gather_entries, values_by_key
from essgui.io.naming import Entry
from essgui.io.numbers import parse_numbers
from essgui.io.rows import ALL, filtered, leave_out, of_one_organism, require_rows, row_filters
from essgui.io.table import Table

_EDGE_NAME = re.compile(r"(.+?) \(.*\) (.+)")
_ISOFORM = re.compile(r"^((?:\w+:)?[A-Z]\d(?:[A-Z\d]{3}\d){1,2})-(?:\d+|PRO_\d+)$")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")


def _coded(column: Column, values: NDArray[Any], rows: Mask) -> Coded:
    return Coded(column.codes if rows.all() else column.codes[rows], values)


def _ends(table: Table, form: Format, cells: Cells, columns: list[int]) -> list[Column]:
    ends = [cells[column] for column in columns]
    if len(ends) == 1:  # Cytoscape names an edge "A (pp) B"
        parts = [_EDGE_NAME.fullmatch(name) for name in ends[0].values]
        ends = [Column(ends[0].codes, [p[side] if p else "" for p in parts]) for side in (1, 2)]
    if form.cross_references:
        ends = [end.map(partial(mitab.identifier, database=table.file.database)) for end in ends]
    if table.file.merge_isoforms:
        ends = [end.map(partial(_ISOFORM.sub, r"\1")) for end in ends]
    missing = ("-", form.blank)
    return [
        end.map(lambda name: "" if name in missing or _SPREADSHEET_ERROR.fullmatch(name) else name)
        for end in ends
    ]


def _scores(table: Table, form: Format, cells: Cells, column: int, rows: Mask) -> Coded | None:
    written = cells[column]
    if form.cross_references:
        written = Column(written.codes, mitab.scores(written.values))
    texts = [text if text != table.heading(column) else "" for text in written.values]

    def line_of(code: int) -> int:
        return cells.line_of(int(np.argmax(written.codes == code)))

    try:
        values = parse_numbers(pa.array(texts, pa.string()), table.file, line_of)
    except InputError:
        if table.file.min_score is not None or table.file.values or form.min_score:
            raise
        return None  # nothing depends on them
    return None if np.isnan(values).all() else _coded(written, values, rows)


def _entries(
    table: Table, form: Format, cells: Cells, ends: list[Column], rows: Mask, progress: Progress
) -> list[Entry]:
    """The other names that the file itself gives to its proteins."""
    entries: dict[str, Entry] = {}
    for side, end in enumerate(ends):
        named = {
            kind: [cells[c] for c in table.find(*getattr(form, kind)[side::2]) if c in cells.arrays]
            for kind in ("identifiers", "symbol", "synonyms")
        }
        if not any(named.values()):
            continue
        present = rows & end.where(bool)
        if form.cross_references:
            for column in (cells[side], *named["synonyms"]):
                for identifier, cell in values_by_key(end, column, present):
                    progress.check()
                    mitab.add_names(entries.setdefault(identifier, Entry(identifier)), cell)
        else:
            gather_entries(entries, end, dict(named), present, form, progress)
    return list(entries.values())


def _taxon(organism: str, identifiers: list[str]) -> int | None:
    prefixed = re.match(r"(\d+)\..*[A-Za-z]", identifiers[0]) if identifiers else None
    return int(organism) if organism.isdecimal() else int(prefixed[1]) if prefixed else None


def read_interactions(table: Table, progress: Progress) -> Interactions:
    require_rows(table)
    if is_adjacency_matrix(table):
        table, progress = matrix_as_edge_list(table, progress.part(0, 0.8)), progress.part(0.8, 1)
    if table.file.layout == "partner-rows":
        table = one_pair_a_row(table, [0, 1], progress.part(0, 0))
    file, form = table.file, edge_list_format(table)
    report = table.report(form.title)
    columns = table.chosen(file.proteins, "proteins") or table.find(*form.proteins)[:2]
    if form.key == "cytoscape-edges" and not file.proteins:
        columns = columns[:1]
    elif len(columns) != 2:
        raise InputError(
            "No interaction was found: a network needs two proteins on a row, separated by a tab, "
            "comma, semicolon or space. If this is a list of proteins, give it as --essential or "
            "--seeds.",
            file.path,
            table.layout.skip + 1,
        )
    report.choices["proteins"] = " and ".join(map(table.label, columns))
    from_string = table.find("stringdb (combined )?score")
    score = (table.chosen(file.values, "values") or from_string or table.find(*form.values))[:1]
    kinds = [
        Filter(name, c + 1, drop)
        for name, drop in NOT_PHYSICAL.items()
        for c in table.find(*form.kind)
    ]
    if not form.key:
        kinds += [*form.filters, *(Filter("small-molecules", c + 1, "chebi:.*") for c in columns)]
        # Pathway Commons puts a table of its nodes below the interactions.
        kinds += [Filter("node-table", c, r"participant_type|\w+Reference") for c in form.kind]
    filters, organisms = row_filters(table, kinds), table.find(*form.organism)
    names = table.find(*form.proteins, *form.identifiers, *form.symbol, *form.synonyms)
    wanted = [*columns, *score, *organisms, *names, *(column for column, _ in filters)]
    cells = table.read(wanted, progress.part(0, 0.8), spill=spills(table))
    cells.prepare(progress.part(0.8, 0.9))

    if (
        not form.key
        and not file.layout
        and any(len(listed_partners(v)) > 1 for c in columns for v in cells[c].values)
    ):
        return read_interactions(
            one_pair_a_row(table, columns, progress.part(0.9, 0.9)), progress.part(0.9, 1)
        )

    rows = filtered(cells, columns, filters, report)
    ends = _ends(table, form, cells, columns)
    organism, own = "", np.ones_like(rows)
    if organisms:
        taxa = [cells[c].map(lambda c: "".join(re.findall(r"-?\d+", c)[:1])) for c in organisms]
        organism, own = of_one_organism(table, taxa, rows, rows, report)
        rows = leave_out(rows, ~own, "other organisms", report)
    elif file.organism not in (None, ALL):
        raise InputError(
            "It has no column of organisms to choose from. Leave out --organism.", file.path
        )
    for end in ends:
        if "" in end.values:
            rows = leave_out(rows, ~end.where(bool), "a protein missing", report)
    progress.update(0.93)

    used = [
        end.values if own.all() else [end.values[c] for c in np.unique(end.codes[own])]
        for end in ends
    ]
    identifiers = [name for name in dict.fromkeys([*used[0], *used[1]]) if name]
    if len(identifiers) > limits.PROTEINS:
        raise InputError(
            f"It names {len(identifiers):,} proteins, past the limit of {limits.PROTEINS:,}. Use "
            "a file for one organism, and check that the right columns are read.",
            file.path,
        )
    in_order = sorted(identifiers)
    number = {name: i for i, name in enumerate(in_order)}
    a, b = (
        _coded(end, np.array([number.get(name, -1) for name in end.values], np.int32), rows)
        for end in ends
    )
    if dates := [name for name in identifiers if genes_behind_date(name)]:
        report.name("turned into a date by a spreadsheet", dates)
        report.warnings.append(
            f"Some proteins have dates for names, such as {dates[0]}. Correct them in the file."
        )
    spellings = Counter(map(str.casefold, identifiers))
    if alike := sorted((n for n in identifiers if spellings[n.casefold()] > 1), key=str.casefold):
        report.name("differ only in case", alike)
        report.warnings.append(
            f"{len(alike):,} names differ only in case, such as {alike[0]} and {alike[1]}, and are "
            "kept apart, as fly genes must be. If they are one protein, spell them alike."
        )
    scores = _scores(table, form, cells, score[0], rows) if score else None
    if scores is not None:
        report.choices["score"] = table.label(score[0])
    default = 400 if from_string and score == from_string[:1] else form.min_score
    return Interactions(
        np.array(in_order, object),
        a,
        b,
        scores,
        default if scores is not None else None,
        _entries(table, form, cells, ends, own, progress),
        _taxon(organism, identifiers),
        report,
    )
