"""Tables of numbers for each protein: expression, orthology and other features."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from essgui.data.arrays import Floats, Indices
from essgui.data.errors import InputError
from essgui.data.progress import Progress
from essgui.data.provenance import FileReport
from essgui.io.columns import Cells, Column
from essgui.io.formats import plain
from essgui.io.numbers import counts_rows, is_gap, mostly_numbers, parse_numbers
from essgui.io.rows import (
    Matcher,
    best_column,
    filtered,
    protein_columns,
    require_rows,
    row_filters,
)
from essgui.io.samples import is_summary, sample_columns
from essgui.io.table import Table

Probes = Sequence[dict[str, str]]
_JOINED = re.compile(
    r"(ENS[A-Z]*[\d.]+(?=_)|[^|]+(?=\|)).([^|]+)"
)  # TP53|7157, ENSG00000141510_TP53
_NAMES_HEADING = re.compile(r"(.* )?(id|geneid|entrez\w*|gene|protein|orf|locus)")


@dataclass(frozen=True, eq=False)
class Matrix:
    """A row for each protein of the network, NaN where the file has nothing."""

    columns: tuple[str, ...]
    values: Floats
    report: FileReport


def _gct_sizes(table: Table) -> tuple[int, int]:
    """How many columns describe the rows, and how many rows describe the columns."""
    sizes = (
        [int(n) for n in re.findall(r"\d+", table.layout.above[-1])] if table.layout.above else []
    )
    return (sizes[2], sizes[3]) if len(sizes) == 4 else (1, 0)


def _numeric(table: Table, columns: Sequence[int], skip: int = 0) -> list[int]:
    """Those that hold numbers. A column whose first rows are all gaps may hold some later."""
    head = table.head[skip : skip + 60]
    samples = {c: [row[c] if c < len(row) else "" for row in head] for c in columns}
    return [
        c
        for c, cells in samples.items()
        if mostly_numbers(cells) or (table.heading(c) and all(map(is_gap, cells)))
    ]


def _numbers(
    cells: Cells, columns: Sequence[int], rows: Indices, table: Table, progress: Progress
) -> Floats:
    if not len(rows) or not columns:
        return np.empty((len(rows), len(columns)))
    wanted, parts = pa.array(rows), []
    for done, column in enumerate(columns):
        progress.update(done / len(columns))
        parts += cells.arrays[column].take(wanted).chunks
    # All are parsed together, since one cell's decimal comma tells how to read the others.
    coded = [part if part.type == pa.string() else part.cast(pa.string()) for part in parts]
    flat = pa.chunked_array(coded).cast(pa.large_string()).combine_chunks()
    values = parse_numbers(flat, table.file, lambda i: cells.line_of(int(rows[i % len(rows)])))
    return values.reshape(len(columns), len(rows)).T


def _by_protein(proteins: Indices, values: Floats, size: int, report: FileReport) -> Floats:
    """Rows of one protein are averaged."""
    merged = np.full((size, values.shape[1]), np.nan)
    order = np.argsort(proteins, kind="stable")
    distinct, starts = np.unique(proteins[order], return_index=True)
    if len(distinct) == len(proteins):
        merged[proteins] = values
    else:
        report.choices["repeated proteins"] = (
            f"{len(proteins) - len(distinct):,} further rows averaged in"
        )
        ordered = values[order]
        counts = np.add.reduceat(~np.isnan(ordered), starts, dtype=np.int64)
        sums = np.add.reduceat(np.nan_to_num(ordered, copy=False), starts)
        merged[distinct] = np.where(counts > 0, sums / np.maximum(counts, 1), np.nan)
    report.covered = int((~np.isnan(merged)).any(axis=1).sum())
    return merged


def _readings(table: Table, names: Column, probes: Probes) -> list[Column]:
    """The column as it stands, and as each probe table would have it."""
    translated = [names.map(lambda name, genes=genes: genes.get(name, "")) for genes in probes]  # type: ignore[misc]
    numbered = all(map(str.isdecimal, table.sample(0)))
    if table.format.key == "geo-series" and numbered and not table.file.proteins:
        if not probes:
            raise InputError(
                "Its rows are numbered probes, not genes. Add the platform's probe table from GEO "
                "as a names file (--names). If the numbers are Entrez numbers, choose their column "
                f'in the dataset editor, or add --set "{table.file.role}.proteins=1".',
                table.file.path,
            )
        return translated
    return [names, *translated]


def _halves(names: Column) -> list[Column]:
    """Each half of names that join two identifiers."""
    parts = [_JOINED.fullmatch(name) for name in names.values]
    if 2 * sum(map(bool, parts)) <= len(parts):
        return []
    return [
        Column(names.codes, [p[half] if p else n for p, n in zip(parts, names.values, strict=True)])
        for half in (1, 2)
    ]


def read_matrix(table: Table, matcher: Matcher, probes: Probes, progress: Progress) -> Matrix:
    file, report = table.file, table.report("matrix")
    if table.header and not table.head:
        raise InputError(
            f"It names {len(table.header) - 1:,} samples but holds no values. For a sequencing "
            "series, GEO keeps the values in a supplementary file: use that.",
            file.path,
        )
    require_rows(table)
    described, skip = _gct_sizes(table) if table.format.key == "gct" else (0, 0)
    if _proteins_in_columns(table, matcher):
        return _read_transposed(table, matcher, report, progress)
    numeric = _numeric(table, range(described + 1 if described else 0, table.width), skip)
    measures = set(numeric[1:] if numeric[:1] == [0] else numeric)
    worded = [
        c
        for c in range(table.width)
        if c not in measures or _NAMES_HEADING.fullmatch(plain(table.heading(c)))
    ]
    if not table.header and counts_rows(table.sample(0)) and table.width > 2:
        worded = sorted({*worded, 1})
    candidates = protein_columns(table, worded)[:30]
    if not candidates:
        raise table.which_column("No column of proteins was found.", "proteins")

    filters, chosen = row_filters(table), table.chosen(file.values, "values")
    cells = table.read(
        [*candidates, *(c for c, _ in filters)], progress.part(0, 0.6), chosen or numeric
    )
    readings = [(c, names) for c in candidates for names in _readings(table, cells[c], probes)]
    whole = len(readings)
    readings += [(c, names) for c in candidates for names in _halves(cells[c])]
    best = best_column({i: names.values for i, (_, names) in enumerate(readings)}, matcher)
    column, names = readings[best]
    by_probe = best < whole and names is not cells[column]
    report.choices["proteins"] = table.label(column) + ", by the probe table" * by_probe
    columns = chosen or _measures(table, [c for c in numeric if c != column])
    passed_over = sorted(set(range(table.width)) - {column, *columns})
    report.name("columns not read", [table.label(c) for c in passed_over if any(table.sample(c))])
    if not columns and any(is_summary(table.heading(c)) for c in numeric):
        raise InputError(
            "It holds summaries or the results of a test, not each sample's values. Use the table "
            "that they were worked out from, or give this one as --features.",
            file.path,
        )
    if not columns:
        raise table.which_column("No column of numbers was found.", "values")
    rows = filtered(cells, [column, columns[0]], filters, report)
    rows[:skip] = False
    report.rows -= skip
    proteins = matcher.locate_rows(names, rows, report)
    matched = np.flatnonzero(proteins >= 0)
    progress.update(0.7)
    values = _by_protein(
        proteins[matched],
        _numbers(cells, columns, matched, table, progress.part(0.7, 0.9)),
        matcher.index.size,
        report,
    )
    used = np.flatnonzero(~np.isnan(values).all(axis=0))
    return Matrix(tuple(table.label(columns[c]) for c in used), values[:, used], report)


def _measures(table: Table, numeric: list[int]) -> list[int]:
    headings = {c: table.heading(c) for c in numeric if c or not counts_rows(table.sample(0))}
    if table.file.role == "expression":
        return sample_columns(headings)
    return [
        column
        for column, heading in headings.items()
        if not _NAMES_HEADING.fullmatch(plain(heading))
        and not (len(table.head) > 20 and counts_rows(table.sample(column)))
    ]


def _proteins_in_columns(table: Table, matcher: Matcher) -> bool:
    if table.file.layout or table.format.key or table.file.role != "expression":
        return table.file.layout == "protein-columns"
    top = table.header or table.head[0]
    if counts_rows(top[1:]):
        return False
    worded = [c for c in range(1, min(table.width, 12)) if not mostly_numbers(table.sample(c))]
    down = max(matcher.share(table.sample(c)) for c in (0, *worded))
    return matcher.share(top[1 :: len(top) // 300 + 1]) > down


def _read_transposed(
    table: Table, matcher: Matcher, report: FileReport, progress: Progress
) -> Matrix:
    top = table.header or table.head[0]
    report.choices["proteins"] = "in columns"
    named = [
        c
        for c in range(len(top))
        if c or (mostly_numbers(table.sample(0)) and matcher.share(top[:1]))
    ]
    proteins = matcher.locate([top[c] for c in named], report)
    columns = [c for c, protein in zip(named, proteins, strict=True) if protein >= 0]
    cells = table.read([0], progress.part(0, 0.7), columns)
    rows = filtered(cells, [0], [], report)
    if not table.header:
        rows[0] = False
    samples = np.flatnonzero(rows & ~cells[0].where(is_summary))
    values = _numbers(cells, columns, samples, table, progress.part(0.7, 0.9)).T
    merged = _by_protein(proteins[proteins >= 0], values, matcher.index.size, report)
    return Matrix(tuple(cells[0][samples].texts()), merged, report)
