"""Compartments, complexes and gene sets."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from essgui.data.evidence import Groups
from essgui.data.progress import Progress
from essgui.data.provenance import FileReport
from essgui.io.formats import Format, plain
from essgui.io.name_tables import values_by_key
from essgui.io.numbers import mostly_numbers
from essgui.io.protein_lists import split_names
from essgui.io.rows import (
    ORGANISM_HEADING,
    Matcher,
    best_column,
    filtered,
    of_network_organism,
    protein_columns,
    require_rows,
    row_filters,
)
from essgui.io.table import Table, with_separator

Pair = tuple[str, str]  # the set, then the protein
_TERM_HEADING = re.compile(
    r".*(locali[sz]ation|location|compartment|complex|term|pathway|set|categor).*"
)
_TERM_LIST = r"[;|]|,(?!\d+'?-)"  # but not in 1,3-beta-glucan synthase
_NO_TERM = ("", "-", "na", "n/a", "none", "unknown", "ambiguous")


def read_sets(table: Table, matcher: Matcher, progress: Progress) -> tuple[Groups, FileReport]:
    require_rows(table)
    shares = [_share(table.sample(c), matcher) for c in range(min(table.width, 12))]
    if _a_set_a_column(table, shares, matcher):
        report = table.report("a set in each column")
        pairs = list(_from_set_columns(table, report, progress))
    elif _a_set_a_row(table, shares):
        report = table.report("a set on each row")
        pairs = list(_from_set_rows(table, shares, report, progress))
    else:
        if (
            table.layout.separator == "space"
            and table.width > 2
            and not table.file.separator
            and not table.format.key
        ):
            table = with_separator(table, "first-space")  # the spaces are inside the terms
        report = table.report("proteins and terms")
        pairs = list(_from_protein_rows(table, matcher, report, progress))
    names = list(dict.fromkeys(protein for _, protein in pairs))
    position = dict(zip(names, matcher.locate(names, report).tolist(), strict=True))
    members = defaultdict(list)
    spelling = _usual_spellings(Counter(term for term, _ in pairs))
    for term, protein in pairs:
        if position[protein] >= 0:
            members[spelling[term]].append(position[protein])
    groups = Groups.from_members(members)
    report.covered = len(np.unique(groups.protein))
    report.choices["sets"] = (
        f"{len(set(spelling.values())):,} read, {len(groups.names):,} in the network"
    )
    return groups, report


def _usual_spellings(terms: Counter[str]) -> dict[str, str]:
    """Nucleus, nucleus and "nucleus." are one compartment."""
    usual: dict[str, str] = {}
    tidy = {
        term: " ".join(unicodedata.normalize("NFKC", term).split())
        for term, _ in terms.most_common()
    }
    return {
        term: usual.setdefault(name.casefold().rstrip("."), name) for term, name in tidy.items()
    }


def _share(cells: list[str], matcher: Matcher) -> float:
    """The share of a column's names that are recognised, be they one to a cell or several."""
    return matcher.share(chain.from_iterable(split_names(cell)[:5] for cell in cells[:100]))


def _a_set_a_column(table: Table, shares: list[float], matcher: Matcher) -> bool:
    """Titles above lists of proteins, of which a short one leaves gaps beside a longer one."""
    if table.file.layout or table.file.proteins or table.format.key:
        return False
    top = table.header or table.head[0]
    filled = [[*map(bool, table.sample(c))] for c in range(len(shares))]
    return ".gmx" in table.file.name.lower() or (
        min(shares) >= max(shares) / 2 > 0
        and all(top)
        and not matcher.share(top)
        and any("" in row for row in table.head)
        and all(column == sorted(column, reverse=True) for column in filled)
    )


def _from_set_columns(table: Table, report: FileReport, progress: Progress) -> Iterator[Pair]:
    rows = table.rows(progress)
    titles = table.header or next(rows)
    if ".gmx" in table.file.name.lower():
        next(rows, None)  # descriptions
    for report.rows, row in enumerate(rows, 1):
        yield from (pair for pair in zip(titles, row, strict=False) if all(pair))


def _a_set_a_row(table: Table, shares: list[float]) -> bool:
    if table.file.layout or table.file.proteins or table.format.key:
        return table.file.layout == "set-rows" or table.format.key == "gmt"
    if table.header and len(table.header) == table.width and table.width > 1:
        return False
    matching = [share >= max(shares) / 2 > 0 for share in shares]
    if matching[:2] == [True, True] and not matching[-1] and table.width > 2:
        return len({len(row) for row in table.head}) > 1  # or: identifier, symbol, term
    return table.width == 1 or sum(matching) > 1


def _from_set_rows(
    table: Table, shares: list[float], report: FileReport, progress: Progress
) -> Iterator[Pair]:
    first = (
        2
        if table.format.key == "gmt"
        else next((c for c, s in enumerate(shares) if s >= max(shares) / 2), 0)
    )
    word = {"complexes": "complex", "localisation": "compartment"}.get(table.file.role, "set")
    for report.rows, row in enumerate(table.rows(progress), 1):
        name = row[0] if first and row[0] else f"{word} {report.rows}"
        cells = row[first:]
        if table.format.key == "gmt":  # Enrichr adds a weight: GENE,1.0
            cells = [name for cell in cells for name in split_names(cell)[:1]]
        yield from ((name, protein) for protein in split_names("\t".join(cells)))


def _share_with_go_term(cells: list[str]) -> float:
    return sum("GO:" in cell for cell in cells) / max(sum(map(bool, cells)), 1)


def _trimmed(cell: str, pattern: str) -> str:
    return re.sub(pattern, "", cell) if pattern else cell


def _term_columns(table: Table, protein: int, matcher: Matcher) -> list[int]:
    if given := table.chosen(table.file.values, "values") or table.find(*table.format.values):
        return given
    others = [c for c in range(table.width) if c != protein and any(table.sample(c))]
    worded = [c for c in others if not mostly_numbers(table.sample(c))] or others
    headed = [c for c in worded if _TERM_HEADING.fullmatch(plain(table.heading(c)))]
    headed.sort(key=lambda c: "categor" in plain(table.heading(c)))
    from_go = [c for c in worded if _share_with_go_term(table.sample(c)) > 0.5]
    unnamed = [c for c in worded if matcher.share(table.sample(c)) < 0.3]
    terms = headed or from_go[:1] or unnamed or worded
    if not terms:
        raise table.which_column("No column of compartments or sets was found.", "values")
    ragged = not table.header and len({len(row) for row in table.head}) > 1
    named = [c for c in terms if "name" in plain(table.heading(c))]
    return terms if ragged else (named or terms)[:1]


def _tick_columns(table: Table) -> list[int]:
    """A column for each set, holding 1 for its members."""
    columns = [c for c in range(1, table.width) if set(table.sample(c)) <= {"0", "1", ""}]
    return (
        columns
        if table.header and len(columns) == table.width - 1 and not table.file.values
        else []
    )


def _from_protein_rows(
    table: Table, matcher: Matcher, report: FileReport, progress: Progress
) -> Iterable[Pair]:
    form, filters, candidates = table.format, row_filters(table), protein_columns(table)[:30]
    if not candidates:
        raise table.which_column("No column of proteins was found.", "proteins")
    wanted = (
        table.find(*form.values)
        if form.key and not table.file.values
        else range(min(table.width, 500))
    )
    organisms = table.find(ORGANISM_HEADING)[:1]
    cells = table.read([*candidates, *wanted, *organisms, *(c for c, _ in filters)], progress)
    lists = {c: cells[c].map(lambda cell: _trimmed(cell, form.trim_proteins)) for c in candidates}
    rows = filtered(cells, candidates, filters, report)
    if organisms:
        rows = of_network_organism(
            table, cells[organisms[0]], [*lists.values()], rows, matcher, report
        )
    names = {c: split_names(" ".join(dict.fromkeys(lists[c][rows].texts()))) for c in candidates}
    column = best_column(names, matcher)
    proteins = lists[column]
    report.choices["proteins"] = table.label(column)
    if ticks := _tick_columns(table):
        return [
            (table.heading(c), p)
            for c in ticks
            for p in proteins[rows & cells[c].where("1".__eq__)].texts()
        ]
    terms = _term_columns(table, column, matcher)
    report.choices["terms"] = ", ".join(map(table.label, terms[:4]))
    # A comma parts a protein's list of terms, but lies inside a term where each has its own row.
    once = len(np.unique(proteins.codes[rows])) >= 0.98 * np.count_nonzero(rows)
    listed = sum(len(split_names(cell)) > 1 for cell in proteins.values[:100]) > 0.2 * len(
        proteins.values[:100]
    )
    split = form.split if form.key else "" if listed else _TERM_LIST if once else "[;|]"
    listing = Format(split=split)
    pairs: list[Pair] = []
    for term_column in terms:
        items = {
            cell: listing.items(_trimmed(cell, form.trim_values))
            for cell in cells[term_column].values
        }
        for cell, written in values_by_key(proteins, cells[term_column], rows):
            members = split_names(cell) if listed else [cell] * bool(cell)
            pairs += [(term, member) for term in items[written] for member in members]
    vague = {
        term
        for term, _ in pairs
        if term.casefold() in _NO_TERM and "no-term" not in table.file.keep
    }
    report.remove("no-term", sum(term in vague for term, _ in pairs))
    return [pair for pair in pairs if pair[0] not in vague]
