"""Lists of proteins and tables of their status: essential, non-essential and seeds."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import filterfalse
from os import PathLike, fspath
from typing import TYPE_CHECKING

from essgui.data.arrays import Mask
from essgui.data.errors import InputError
from essgui.data.identifiers import name_index
from essgui.data.progress import SILENT, Progress
from essgui.data.provenance import FileReport, some
from essgui.io.dataset_file import FileSpec, Question
from essgui.io.formats import WITH_COMMA, plain
from essgui.io.layout import clean
from essgui.io.numbers import counts_rows, is_number, mostly_numbers
from essgui.io.rows import (
    ORGANISM_HEADING,
    Matcher,
    best_column,
    filtered,
    leave_out,
    of_network_organism,
    protein_columns,
    require_rows,
    row_filters,
)
from essgui.io.split_lists import both_lists
from essgui.io.table import Table, open_table

if TYPE_CHECKING:
    from essgui.data.dataset import Dataset

EVERY_ROW = "*"
_NAME = re.compile(rf"(?:{WITH_COMMA}|[^\s,;|]+)(?: \(\w+\)| ?/// ?[^\s,;|]+)*")
_YES, _NO = re.compile(r"y|yes|1( 0+)?|t|true"), re.compile(r"no|0( 0+)?|f|false")
_ESSENTIAL = re.compile(r"e|es|ess|(common |core )?essential( gene)?|inviable|non ?viable|lethal")
_NON_ESSENTIAL = re.compile(r"n|ne|no[nt] ?(ess|essential|lethal)( gene)?|viable|dispensable")
_UNDECIDED = re.compile(r"|u|c|n ?[ad]|nan|un\w+|(not (tested|determined))|conditional.*|ambiguous")
_STATUS_HEADING = re.compile(
    r".*(ess?en[tczs]i|status|phenotype|viab|lethal|dispensab).*|label|class|(.* )?call"
)
_YES_NO_HEADING = re.compile(r".*(essential|viab|lethal|dispensab).*|status|label|class|call|seed")
_FITNESS_HEADING = re.compile(r".*(effect|fitness|dependency|bayes factor|\bbf\b|\blfc\b).*")
_FOOTNOTE = re.compile(r"(notes?|source|abbreviations?):|[*†‡]+\s*\w+\s", re.IGNORECASE)
_SENTENCE_WORDS = {"the", "of", "in", "is", "are", "was", "were", "not", "with", "from", "because"}
_PROTEIN_HEADING = re.compile(r"(?!.*descr).*(protein|gene|orf|locus|symbol|name|\bid\b|seed).*")


@dataclass(frozen=True)
class Labels:
    essential: list[str]
    non_essential: list[str]
    report: FileReport


def split_names(text: str) -> list[str]:
    """Names separated by lines, commas, semicolons or spaces, each once. `AAMP (14)` is one."""
    names = (clean(name).strip('"') for name in _NAME.findall(text.replace("\ufeff", "")))
    return [name for name in dict.fromkeys(names) if name]


def read_protein_list(path: str | PathLike[str], dataset: Dataset | None = None) -> list[str]:
    """The names in a list, or the essential ones in a status table.

    Where a table has several columns of names, the dataset tells which suits its network.
    """
    matcher = None
    if dataset:
        matcher = Matcher(name_index(dataset), True, dataset.provenance.taxon, dataset.names.name)
    try:
        table = open_table(FileSpec(role="essential", path=fspath(path)))
        names = read_labels(table, matcher, SILENT).essential
    except Question as question:  # a file of seeds has no settings
        raise InputError(
            f"{question.question} Save just the seeds, as a plain list.", path
        ) from None
    if not names:
        raise InputError("It names no essential protein.", path)
    return names


def _meaning(value: str, heading: str) -> bool | None:
    """Whether a status says essential, says not, or says neither."""
    word = plain(value) if not value.startswith("-") else value
    negative = bool(re.search(r"\b(no[nt] ?essential|viab|dispensab)", plain(heading)))
    if _YES.fullmatch(word) or _NO.fullmatch(word) or (negative and word == "n"):
        # Under "knock-out obtained", yes means the opposite of what it does under "essential".
        plainly = not heading or _YES_NO_HEADING.fullmatch(plain(heading))
        return bool(_YES.fullmatch(word)) != negative if plainly else None
    return True if _ESSENTIAL.fullmatch(word) else False if _NON_ESSENTIAL.fullmatch(word) else None


def _spells_a_status(cells: list[str]) -> bool:
    """A few words, of which one is unmistakable: "essential" among "neutral" and "advantage"."""
    words = set(cells)
    return 1 < len(words) <= 12 and any(
        len(word) > 1 and (_ESSENTIAL.fullmatch(word) or _NON_ESSENTIAL.fullmatch(word))
        for word in map(plain, words)
    )


def status_columns(table: Table) -> list[int]:
    """The columns that read like a status, by their words or failing that by their heading."""
    worded, headed = [], []
    for column in range(min(table.width, 60)) if table.width > 1 else ():
        cells = table.sample(column)
        decided = sum(_meaning(cell, "") is not None for cell in cells)
        undecided = sum(bool(_UNDECIDED.fullmatch(plain(cell))) for cell in cells)
        mostly = decided and decided + undecided >= 0.6 * len(cells) and not counts_rows(cells)
        if mostly or (column and table.header and _spells_a_status(cells)):
            worded.append(column)
        few = len(set(cells)) <= max(8, len(cells) // 10) or mostly_numbers(cells)
        heading = plain(table.heading(column))
        screened = _FITNESS_HEADING.fullmatch(heading) and mostly_numbers(cells)
        if column and few and (screened or _STATUS_HEADING.fullmatch(heading)):
            headed.append(column)
    if not table.header and (len(table.head) < 2 or len(worded) == table.width):
        return []  # proteins called E or N in a list
    both = [column for column in worded if column in headed]
    essential = [column for column in both if "essential" in plain(table.heading(column))]
    return essential or both or headed or worded or _two_classes(table)


def _two_classes(table: Table) -> list[int]:
    """A second column of words that we don't know, such as ja and nein."""
    cells = table.sample(1)
    words = table.header and all(
        re.fullmatch(r"[^\W\d_A-Z]{1,12}|[A-Z][a-z]{1,9}|[-+]?", c) for c in cells
    )
    most = 3 if words else min(3, len(cells) // 3)
    return [1] if table.width == 2 and 2 <= len(set(cells) - {""}) <= most else []


def _has_words(cells: list[str]) -> bool:
    return not mostly_numbers(cells) or len(set(cells)) <= 3


def _opposite_columns(table: Table, status: int) -> list[int]:
    """Beside a yes-or-no column of essential, one of non-essential: no in both means unclear."""
    if plain(table.heading(status)) != "essential":
        return []
    return [c for c in table.find("no[nt] ?essential") if c in status_columns(table)]


def _takes_every_row(file: FileSpec) -> bool:
    return EVERY_ROW in (*(file.essential_values or ()), *(file.non_essential_values or ()))


def _status_column(table: Table) -> int | None:
    if _takes_every_row(table.file):
        return None
    found = table.chosen(table.file.values, "values") or table.find(*table.format.values)
    found = found if found or table.format.key else status_columns(table)
    if len(found) == 2 and (paired := [c for c in found if _opposite_columns(table, c)]):
        return paired[0]
    if len(found) > 1 and any(map(_has_words, map(table.sample, found))):
        raise table.which_column("More than one column could be the status.", "values", found)
    return found[0] if found else None


def _meanings(
    table: Table, column: int, counts: Counter[str], report: FileReport
) -> dict[str, bool | None]:
    file = table.file
    meanings = {value: _meaning(value, table.heading(column)) for value in counts}
    for meaning, chosen in ((False, file.non_essential_values), (True, file.essential_values)):
        if chosen is not None:
            wanted = {value.casefold() for value in chosen}
            for value, was in meanings.items():
                meanings[value] = (
                    meaning if value.casefold() in wanted else None if was is meaning else was
                )
    needed = file.role == "essential"
    scores = sum(map(is_number, counts)) > 3 and not file.essential_values
    if needed not in meanings.values() or scores:
        option = f"{file.role}_values"
        cause = (
            f"Its {table.label(column)!r} holds {some(list(counts), 6)}. Which of these mean "
            f"{file.role.replace('_', '-')} ({EVERY_ROW} for every row)?"
        )
        if scores:
            cause = (
                f"Its {table.label(column)!r} holds scores, not a status. Add a column that says "
                "which genes are essential, or say that every row is."
            )
        choices = [EVERY_ROW] if scores else [value for value, _ in counts.most_common(30)]
        raise Question(cause, file, option, choices)
    report.choices["status"] = table.label(column)
    report.alternatives["status"] = dict(counts.most_common(30))
    for meaning, word in ((True, "essential"), (False, "non-essential")):
        if values := [value for value in counts if meanings[value] is meaning]:
            report.choices[word] = ", ".join(values)
            report.alternatives[f"{word.replace('-', '_')}_values"] = {v: counts[v] for v in values}
    for value, count in counts.most_common():
        if meanings[value] is None:
            report.remove(
                f"status {value or 'blank'}" if len(counts) < 20 else "other status", count
            )
    return meanings


def _is_prose(cells: list[str], first: bool) -> bool:
    worded = sum(bool(re.search(r"\b[a-z]{3,},? | [a-z]{3,}\b", cell)) for cell in cells)
    return 2 * worded > len(cells) if first else worded > 0


def _is_remark(line: str) -> bool:
    """A footnote, which may name genes that are not meant. One such word may be a fly gene."""
    return bool(_FOOTNOTE.match(line)) or len(_SENTENCE_WORDS.intersection(line.split())) > 1


def _plain_list(table: Table, report: FileReport, progress: Progress) -> list[str]:
    """Every name on every row, passing over columns of descriptions or numbers."""
    wanted = range(table.width)
    if table.width > 1 and (len(table.head) > 1 or table.layout.separator == "tab"):
        samples = {c: [cell for cell in table.sample(c) if cell] for c in wanted[:60]}
        prose = {c for c, cells in samples.items() if _is_prose(cells, first=c == 0)}
        numbers = {c for c, cells in samples.items() if mostly_numbers(cells)}
        if len(prose | numbers) == len(samples):
            numbers = {
                c
                for c in numbers
                if counts_rows(samples[c]) or not all(map(str.isdigit, samples[c]))
            }
        skipped = prose | numbers if len(prose | numbers) < len(samples) else set()
    else:
        skipped = set()
    if skipped:
        report.choices["columns passed over"] = ", ".join(str(c + 1) for c in sorted(skipped))
    joint = " " if table.layout.separator == "space" else "\t"
    lines = [
        joint.join(cell for c, cell in enumerate(row) if c not in skipped)
        for row in table.rows(progress)
    ]
    lines = [line.partition(" #")[0] for line in lines]
    report.rows = len(lines)
    report.name("remarks passed over", [*filter(_is_remark, lines)])
    return split_names("\n".join(filterfalse(_is_remark, lines)))


def read_labels(table: Table, matcher: Matcher | None, progress: Progress) -> Labels:
    if matcher and table.header and table.file.header is None and matcher.share(table.header) == 1:
        table = open_table(table.file.changed(header=False))  # a protein called ORF1 or SRC
    if table.file.essential_values is None and (parts := both_lists(table, progress)):
        yes, no = map(split_names, parts)
        report = table.report("essential and non-essential lists")
        report.rows = len(yes) + len(no)
        return Labels(yes * (table.file.role == "essential"), no, report)
    require_rows(table)
    file, status = table.file, _status_column(table)
    headed = table.header and len(table.header) > 1 and table.width > 1
    listed = file.role == "essential"
    if table.format.key == "depmap" or (
        status is None and not (headed or table.format.key or file.proteins)
    ):
        report = table.report("list")
        every = _plain_list(table, report, progress)
        return Labels(every * listed, every * (not listed), report)

    report = table.report("table" if status is None else "status table")
    candidates = [c for c in protein_columns(table) if c != status]
    if not candidates:
        raise table.which_column("No column of proteins was found.", "proteins")
    if not table.format.key:
        candidates.sort(key=lambda c: not _PROTEIN_HEADING.fullmatch(plain(table.heading(c))))
    filters, organisms = (
        row_filters(table),
        table.find(*table.format.organism or [ORGANISM_HEADING]),
    )
    statuses = [] if status is None else [status, *_opposite_columns(table, status)]
    others = [*organisms, *(c for c, _ in filters), *statuses]
    unseen = range(min(table.width, 30) if status is None and not table.format.key else 0)
    cells = table.read([*candidates[:30], *others, *unseen], progress)
    if not _takes_every_row(file):
        # In a sorted table, the first rows may all be of some other class.
        late = [c + 1 for c in unseen[1:] if _spells_a_status(cells[c].values)]
        if late:
            return read_labels(replace(table, file=file.changed(values=late)), matcher, progress)
    rows = filtered(cells, candidates[:30], filters, report)
    names = {c: cells[c] for c in candidates[:30]}
    if organisms:
        rows = of_network_organism(
            table, cells[organisms[0]], [*names.values()], rows, matcher, report
        )
    column = best_column({c: column[rows].texts() for c, column in names.items()}, matcher)
    report.choices["proteins"] = table.label(column)
    proteins = cells[column].map(lambda name: name * (name != table.format.blank))
    rows = leave_out(rows, ~proteins.where(bool), "no name", report)

    def names_in(chosen: Mask | bool) -> list[str]:
        return list(dict.fromkeys(proteins[rows & chosen].texts()))

    if status is None:
        return Labels(names_in(listed), names_in(not listed), report)
    meanings = _meanings(table, status, Counter(cells[status][rows].texts()), report)
    essential = cells[status].where(lambda value: listed and meanings.get(value))
    other = cells[status].where(lambda value: meanings.get(value) is False)
    for opposite in statuses[1:]:
        confirmed = cells[opposite].where(lambda value: _YES.fullmatch(plain(value)))
        rows = leave_out(rows, other & ~confirmed, "in neither column", report)
    return Labels(names_in(essential), names_in(other), report)
