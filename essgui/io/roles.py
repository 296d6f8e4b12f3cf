"""Guessing what a file is for. The editor shows the guess, and the user can change it."""

from __future__ import annotations

import re
from pathlib import Path

from essgui.data.errors import InputError
from essgui.data.progress import SILENT, Progress
from essgui.data.provenance import ROLES
from essgui.io.dataset_file import FileSpec, Question
from essgui.io.edge_lists import is_adjacency_matrix, is_sif, paired_columns
from essgui.io.formats import plain
from essgui.io.numbers import counts_rows, mostly_numbers
from essgui.io.protein_lists import status_columns
from essgui.io.table import Table, open_table
from essgui.io.workbooks import role_words

_MOST_PARTS = 10
_PARTNER = re.compile(r"gene|prot|entrez|id\b|node|vertex|interactor|partner|source|from|bait")


def guess_all(paths: list[Path], has_network: bool, progress: Progress = SILENT) -> list[FileSpec]:
    """Files that came together, in the order of their roles.

    A doubtful file is taken for the network only if there is no other.
    """
    guesses = {path: guess_files(path, True, progress) for path in paths}
    for path in paths:
        if has_network or any(f.role == "network" for fs in guesses.values() for f in fs):
            break
        again = guess_files(path, False, progress)
        if any(file.role == "network" for file in again):
            guesses[path] = again
    files = [file for guessed in guesses.values() for file in guessed]
    return sorted(files, key=lambda file: list(ROLES).index(file.role))


def guess_files(path: Path, has_network: bool, progress: Progress = SILENT) -> list[FileSpec]:
    """One description for the file, or one for each sheet or packed file that it holds."""
    return _guess(FileSpec(role="features", path=str(path)), has_network, progress)


def _guess(file: FileSpec, has_network: bool, progress: Progress) -> list[FileSpec]:
    named = role_words(file.sheet or "") or role_words(file.member or "") or role_words(file.name)
    try:
        table = open_table(file, progress)
    except Question as question:
        if len(question.choices) <= _MOST_PARTS:
            parts: list[FileSpec] = []
            for choice in question.choices:
                networked = has_network or any(part.role == "network" for part in parts)
                parts += _guess(file.changed(**{question.option: choice}), networked, progress)
            return parts
    except InputError:
        pass  # reading it in earnest will say why
    else:
        return [file.changed(role=_role(table, named, has_network), sheet=table.sheet or None)]
    return [file.changed(role=next(iter(named), "essential" if has_network else "network"))]


def _role(table: Table, named: list[str], has_network: bool) -> str:
    """Content narrows the choice; the file's name picks among what is left."""
    possible = list(table.layout.format.roles) or _possible(table, has_network)
    return next((role for role in named if role in possible), possible[0])


def _has_pair(table: Table) -> bool:
    """The counts under WT_1 and WT_2 are replicates; the numbers under Gene1 and Gene2 are not."""
    numeric = [c for c in range(min(table.width, 60)) if mostly_numbers(table.sample(c))]
    return any(
        len(numeric) < 3 or one not in numeric or _PARTNER.search(plain(table.heading(one)))
        for one, _ in paired_columns(table)
    )


def _possible(table: Table, has_network: bool) -> list[str]:
    lists, sets = ["essential", "non_essential"], ["localisation", "complexes", "gene_sets"]
    if not table.head:
        return ["expression" if table.width > 3 else "network", *lists, *sets]
    if (
        table.container
        or is_adjacency_matrix(table)
        or (table.width > 1 and (_has_pair(table) or is_sif(table)))
    ):
        return ["network"]
    if table.width == 1 or len(table.head) == 1:
        return [*lists, "complexes", *["network"] * (table.width == 2)]
    columns = [c for c in range(min(table.width, 40)) if any(table.sample(c))]
    columns = [c for c in columns if not counts_rows(table.sample(c))] or columns or [0]
    numeric = [c for c in columns[1:] if mostly_numbers(table.sample(c))]
    first, second = (
        set(table.sample(c)) - {""} for c in (columns[0], columns[min(1, len(columns) - 1)])
    )
    headings = [role for text in (table.header or ())[1:6] for role in role_words(plain(text))]
    alike = mostly_numbers(list(first)) == mostly_numbers(list(second))
    if len(numeric) >= 3 and len(numeric) * 2 > len(columns) and not (alike and first & second):
        return ["expression", "features", "orthology"]
    if len({len(row) for row in table.head}) > 3 and table.layout.separator != "space":
        return ["complexes", "gene_sets", "localisation", *lists]
    stems = {name[:4] for name in first | second}
    if alike and (len(first & second) * 20 > len(second) or len(stems) == 1 or not has_network):
        likely = ["network"]
    elif status_columns(table) and len(numeric) < 2:
        likely = lists
    elif columns[1:2] and columns[1] in numeric:
        likely = ["orthology", "features"] if len(numeric) < 3 else ["features"]
    else:
        likely = sets if len(second) * 3 <= len(table.head) else ["names"]
    if likely == ["network"] and not first & second and status_columns(table):
        likely = lists
    others = [
        *lists,
        *sets,
        "names",
        "network",
        *["orthology", "features", "expression"] * bool(numeric),
    ]
    return [*(role for role in headings if role in others and role != "names"), *likely, *others]
