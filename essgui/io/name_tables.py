"""Names files and probe tables."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from essgui.data.arrays import Mask
from essgui.data.errors import InputError
from essgui.data.identifiers import without_prefix
from essgui.data.progress import Progress
from essgui.data.provenance import FileReport
from essgui.io.columns import Column
from essgui.io.formats import Format, plain
from essgui.io.naming import Entry
from essgui.io.numbers import is_gap, mostly_numbers
from essgui.io.rows import (
    filtered,
    leave_out,
    of_one_organism,
    protein_columns,
    require_rows,
    row_filters,
)
from essgui.io.table import Table

_HEADINGS = {
    "description": r".*(description|annotation|product|function|title|protein names?).*",
    "synonyms": r".*(synonym|alias|previous|other name).*",
    "symbol": r".*(symbol|(gene|standard|common|preferred|display) ?name).*|name|gene",
}
_NO_NAMES = r".*(chrom|strand|start|end|stop|length|type|source|status|organism|species|tax).*"


def values_by_key(key: Column, column: Column, rows: Mask) -> Iterator[tuple[str, str]]:
    """Each distinct pair of cells from two columns, in the order of the file."""
    pairs = key.codes[rows].astype(np.int64) * len(column.values) + column.codes[rows]
    firsts = np.sort(np.unique(pairs, return_index=True)[1])
    keys, values = np.divmod(pairs[firsts], max(len(column.values), 1))
    return zip(Column(keys, key.values).texts(), Column(values, column.values).texts(), strict=True)


def gather_entries(
    entries: dict[str, Entry],
    key: Column,
    columns: dict[str, Sequence[Column]],
    rows: Mask,
    form: Format,
    progress: Progress,
) -> None:
    """Add to `entries` what the columns of each kind say about each value of `key`."""
    for code in np.unique(key.codes[rows]):
        entries.setdefault(key.values[code], Entry(key.values[code]))
    for kind, of_kind in columns.items():
        for column in of_kind:
            for identifier, cell in values_by_key(key, column, rows):
                progress.check()
                entry = entries[identifier]
                if kind == "description":
                    entry.description = entry.description or cell * (cell != form.blank)
                elif kind == "symbol":
                    entry.symbol = entry.symbol or next(iter(form.items(cell)), "")
                elif kind == "identifiers":
                    entry.identifiers += map(without_prefix, form.items(cell))
                else:
                    entry.synonyms += form.items(cell)


def share_known(table: Table, knows: Callable[[str], bool]) -> int:
    """How many cells in the first rows are names already known: which file to attach next."""
    return sum(knows(cell) for row in table.head for cell in row[:30] if cell)


def _described(table: Table, columns: list[int], key: int) -> Format:
    """Any other map: its columns' kinds, by their headings and contents."""
    kinds: dict[str, list[int]] = {
        "description": [],
        "synonyms": [],
        "symbol": [],
        "identifiers": [],
    }
    for column in columns:
        heading, cells = plain(table.heading(column)), [c for c in table.sample(column) if c]
        repetitive = len(set(cells)) * 6 < len(cells)  # such as each name's source
        kind = next((k for k, p in _HEADINGS.items() if re.fullmatch(p, heading)), "identifiers")
        if sum(bool(re.search(r"\w \w+ \w", cell)) for cell in cells) * 2 > len(cells):
            kind = "description"
        elif (
            kind == "identifiers"
            and table.width > 2
            and (repetitive or re.fullmatch(_NO_NAMES, heading))
        ):
            continue
        if column != key or kind == "symbol":
            kinds[kind].append(column + 1)
    worded = [c for c in kinds["identifiers"] if not mostly_numbers(table.sample(c - 1))]
    kinds["symbol"] = kinds["symbol"] or worded[:1]
    # Nothing says that another column's names are this protein's alone.
    kinds["identifiers"] += [c for c in kinds["symbol"] if c not in kinds["identifiers"]]
    return replace(Format(split=r"[|;,]|///", blank="-"), **kinds)  # type: ignore[arg-type]


def read_names(
    table: Table, knows: Callable[[str], bool], progress: Progress
) -> tuple[list[Entry], FileReport]:
    """`knows` tells the names that are already attached to a protein."""
    form, report = table.format, table.report("name map")
    require_rows(table)
    if table.width < 2:
        raise InputError("A names file needs at least two columns of names.", table.file.path)
    candidates = protein_columns(table)
    kinds = ("identifiers", "symbol", "synonyms", "description")
    known = [
        c
        for kind in (*kinds, "residues", "span", "organism")
        for c in table.find(*getattr(form, kind))
    ]
    others = table.chosen(table.file.values, "values") or (
        known if form.key else range(min(table.width, 30))
    )
    filters = row_filters(table)
    cells = table.read([*candidates, *others, *known, *(c for c, _ in filters)], progress)
    key = candidates[0]
    if not form.key:
        key = max(candidates, key=lambda c: sum(map(knows, cells[c].values)))
        numbered = set(protein_columns(replace(table, file=table.file.changed(proteins=()))))
        form = _described(table, [c for c in others if c in numbered], key)
        report.choices["matched by"] = table.label(key)
    rows = filtered(cells, [key, *others], filters, report)
    rows = leave_out(
        rows, cells[key].where(lambda name: name in ("", form.blank)), "no name", report
    )
    if organisms := [cells[c] for c in table.find(*form.organism)]:
        votes = np.logical_or.reduce(
            [cells[c].where(knows) for c in (key, *table.find(*form.symbol))]
        )
        own = of_one_organism(table, organisms, rows, votes, report)[1]
        rows = leave_out(rows, ~own, "other organisms", report)
    entries: dict[str, Entry] = {}
    columns: dict[str, Sequence[Column]] = {
        kind: [cells[c] for c in table.find(*getattr(form, kind))] for kind in kinds
    }
    gather_entries(entries, cells[key], columns, rows, form, progress)
    sizes = [cells[c][rows].texts() for c in table.find(*form.residues, *form.span)]
    for identifier, *numbers in zip(cells[key][rows].texts(), *sizes, strict=True) if sizes else ():
        if all(number.isdecimal() and len(number) < 12 for number in numbers):
            first, last = int(numbers[0]), int(numbers[-1])
            # Lengths are in bases, the stop codon included.
            entries[identifier].length = abs(last - first) + 1 if form.span else 3 * first + 3
    return list(entries.values()), report


def read_probes(table: Table, progress: Progress) -> tuple[list[dict[str, str]], FileReport]:
    """Each probe's gene, once for each kind of gene name that the table has."""
    report, key = table.report(), protein_columns(table)[0]
    genes = table.chosen(table.file.values, "values") or table.find(*table.format.identifiers)
    cells = table.read([key, *genes], progress)
    rows = filtered(cells, [key], [], report)
    maps = [
        {
            probe: _assigned(gene)
            for probe, gene in values_by_key(cells[key], cells[c], rows)
            if not _no_gene(gene)
        }
        for c in genes
    ]
    report.remove("probes with no gene", report.rows - len(set().union(*maps)))
    return maps, report


def _assigned(cell: str) -> str:
    """Affymetrix lists "transcript // symbol // description" for each transcript of a probe."""
    symbols = [fields[1] for part in cell.split(" /// ") if len(fields := part.split(" // ")) > 1]
    return " /// ".join(dict.fromkeys(symbols)) or cell


def _no_gene(cell: str) -> bool:
    return is_gap(cell) and not cell.isalpha()  # nan and na are fly genes
