"""What the readers of all roles share: filtering rows, and matching a column to the network."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from essgui.data.arrays import Indices, Mask
from essgui.data.errors import InputError
from essgui.data.identifiers import NameIndex, without_prefix
from essgui.data.provenance import FileReport
from essgui.io.columns import Cells, Column
from essgui.io.dataset_file import Question
from essgui.io.formats import Filter, plain
from essgui.io.interactions import NOT_PHYSICAL
from essgui.io.numbers import counts_rows
from essgui.io.table import Table

ALL = "all"
ORGANISM_HEADING = r"tax(a|on)? ?(id)?|organism|species"
_MOST_ORGANISMS = 200
NETWORK_FILTERS = (*NOT_PHYSICAL, "negative", "small-molecules")  # of a network in any format


def row_filters(table: Table, extra: Iterable[Filter] = ()) -> list[tuple[int, Filter]]:
    """The filters in force, each with its column: the format's, then the user's."""
    file = table.file
    general = NETWORK_FILTERS if file.role == "network" else ()
    known = [*dict.fromkeys([*general, *(f.name for f in table.format.filters)])]
    if unknown := [name for name in file.keep if name not in (*known, "no-term")]:
        names = ", ".join(known) or "nothing more"
        raise InputError(f"It has no filter called {unknown[0]!r}. It can keep {names}.", file.path)
    filters = [
        (column, rule)
        for rule in (*table.format.filters, *extra)
        if rule.name not in file.keep and file.role in (rule.roles or [file.role])
        for column in table.find(rule.column)
        if column < table.width
    ]
    for option, chosen in (("only", file.only), ("without", file.without)):
        for name, values in chosen.items():
            pattern = "|".join(re.escape(value).replace(r"\*", ".*") for value in values)
            keep, drop = (pattern, None) if option == "only" else (None, pattern)
            rule = Filter(f"{name} {option} {', '.join(values)}", name, drop, keep)
            filters.append((table.chosen([name], option)[0], rule))
    return filters


def leave_out(rows: Mask, unwanted: Mask, reason: str, report: FileReport) -> Mask:
    report.remove(reason, np.count_nonzero(rows & unwanted))
    return rows & ~unwanted


def filtered(
    cells: Cells, columns: Iterable[int], filters: list[tuple[int, Filter]], report: FileReport
) -> Mask:
    """The rows that have something in `columns` and pass the filters."""
    rows = cells.filled(columns)
    report.rows = int(np.count_nonzero(rows))
    for column, rule in filters:
        rows = leave_out(rows, cells[column].where(rule.drops), rule.name, report)
    return rows


def of_one_organism(
    table: Table, organisms: Sequence[Column], rows: Mask, votes: Mask, report: FileReport
) -> tuple[str, Mask]:
    """The organism asked for, or the commonest among `votes`, and the mask of all its rows."""
    counts = organism_counts(organisms, rows)
    wanted = table.file.organism
    if counts:
        report.choices["organism"], report.alternatives["organism"] = ALL, counts
    if not counts or wanted == ALL:
        return ALL, np.ones_like(rows)
    if wanted is None:
        wanted = next(iter(organism_counts(organisms, votes & rows) or counts))
    elif wanted not in counts:
        cause = f"No row is left for organism {wanted}. It has {', '.join(list(counts)[:8])}."
        raise Question(cause, table.file, "organism", [*counts, ALL])
    report.choices["organism"] = wanted
    return wanted, np.logical_and.reduce([side.where(wanted.__eq__) for side in organisms])


def of_network_organism(
    table: Table,
    organisms: Column,
    names: Sequence[Column],
    rows: Mask,
    matcher: Matcher | None,
    report: FileReport,
) -> Mask:
    """The rows of the organism asked for, or else of the one that the network seems to be of."""
    votes, counts = rows, organism_counts([organisms], rows)
    if matcher and table.file.organism is None and len(counts) > 1:
        best = str(matcher.taxon)
        if best not in counts:
            fits = {}
            for organism in list(counts)[:_MOST_ORGANISMS]:
                its = np.flatnonzero(rows & organisms.where(organism.__eq__))
                fits[organism] = sum(matcher.fit(column[its]) for column in names)
            best, second = sorted(fits, key=lambda organism: -fits[organism])[:2]
            if 2 * fits[second] > fits[best]:
                report.warnings.append(
                    f"Its genes of {best} were used, but those of {second} fit the network nearly "
                    "as well. Check the organism."
                )
        votes = organisms.where(best.__eq__)
    own = of_one_organism(table, [organisms], rows, votes, report)[1]
    return leave_out(rows, ~own, "other organisms", report)


def organism_counts(organisms: Sequence[Column], rows: Mask) -> dict[str, int]:
    """The rows that lie within each organism, commonest first."""
    if not organisms:
        return {}
    names = sorted({value for side in organisms for value in side.values})
    number = {name: i for i, name in enumerate(names)}
    sides = [np.array([number[v] for v in s.values], int)[s.codes[rows]] for s in organisms]
    counts = np.bincount(sides[0][sides[0] == sides[-1]], minlength=len(names))
    order = np.argsort(-counts, kind="stable")
    return {names[i]: int(counts[i]) for i in order if counts[i] and names[i]}


@dataclass(frozen=True)
class Matcher:
    """Matches one file's names to the network, and writes the misses into its report."""

    index: NameIndex
    aliases: bool = True
    taxon: int | None = None
    symbols: Iterable[str] = ()

    @cached_property
    def _as_spelt(self) -> set[str]:
        return {*map(without_prefix, self.index.identifiers), *self.symbols}

    def fit(self, column: Column) -> float:
        """The number of its names that are recognised, times their share.

        Relatives share gene names, and mouse Atm is human ATM in another case. So neither a long
        list nor a loose match counts for much.
        """
        cells = [column.values[code] for code in np.unique(column.codes)]
        sample = [re.split(r"[;,|\s]", cell)[0] for cell in cells[:: len(cells) // 300 + 1]]
        known = [name for name in sample if name and self.index.candidates(name, self.aliases)]
        weight = sum(1 if without_prefix(name) in self._as_spelt else 0.25 for name in known)
        return len(cells) * (weight / max(len(sample), 1)) ** 2

    def share(self, names: Iterable[str]) -> float:
        return self.index.share_known(names, self.aliases)

    def locate(self, names: Iterable[str], report: FileReport) -> Indices:
        """The protein that each name stands for, or -1."""
        match = self.index.match(names, self.aliases)
        for problem, missed in match.problems().items():
            report.name(problem, missed)
        if match.dates:
            dates = match.problems()["turned into a date by a spreadsheet"]
            report.warnings.append(
                f"A spreadsheet seems to have turned {len(dates):,} of its names into dates, such "
                f"as {dates[0]}. Correct them in the file."
            )
        if len(match.found) < 0.05 * min(len(match.unrecognised), self.index.size):
            report.warnings.append(match.advice())
        return match.positions

    def locate_rows(self, column: Column, rows: Mask, report: FileReport) -> Indices:
        """The protein of each row; -1 for a row that is unmatched or not among `rows`."""
        used = np.unique(column.codes[rows])
        positions = np.full(len(column.values), -1)
        positions[used] = self.locate([column.values[code] for code in used], report)
        report.remove("no name", np.count_nonzero(rows & column.where(lambda name: not name)))
        return np.where(rows, positions[column.codes], -1)


def protein_columns(table: Table, among: Iterable[int] | None = None) -> list[int]:
    """The columns that may hold the proteins: the user's choice, the format's, or any."""
    if table.file.proteins:
        return table.chosen(table.file.proteins[:1], "proteins")
    if table.format.proteins:
        return table.find(*table.format.proteins)
    filled = [c for c in (range(table.width) if among is None else among) if any(table.sample(c))]
    # Row numbers would pass for Entrez numbers.
    return [
        c
        for c in filled
        if not counts_rows(table.sample(c)) or re.search("gene|entrez", plain(table.heading(c)))
    ] or filled


def best_column(columns: Mapping[int, Iterable[str]], matcher: Matcher | None) -> int:
    """The column with most names that are recognised; the first, if it is about as good."""
    if matcher is None or len(columns) == 1:
        return next(iter(columns))
    known = {}
    for column, names in columns.items():
        distinct = [name for name in dict.fromkeys(names) if name]
        known[column] = matcher.share(distinct[:: len(distinct) // 500 + 1]) * len(distinct)
    return next(column for column, count in known.items() if count >= 0.97 * max(known.values()))


def require_rows(table: Table) -> None:
    if not table.head:
        raise InputError("It has a header but no rows below it.", table.file.path)
