"""The cells of PSI-MITAB, which read database:identifier(remark)|database:identifier(remark)."""

import re
from collections import Counter

from essgui.io.naming import Entry

_REFERENCE = re.compile(r'(?:([^:|"(]+):)?("[^"]*"|[^|]*?)(?:\(([^|]*)\))?(?:\||$)')
_SCORE = re.compile(r'(?:^|\|)([^:|]*score):"?(-?\d*\.?\d+(?:[eE][-+]?\d+)?)')
_OWN_NAMES = ("gene name", "locus name", "orf name")
_NOT_NAMES = ("irefindex", "rogid", "crc64", "psi-mi")


def references(cell: str) -> list[tuple[str, str, str]]:
    found = ((db, name.strip('" '), remark) for db, name, remark in _REFERENCE.findall(cell))
    return [reference for reference in found if reference[1] not in ("", "-")]


def identifier(cell: str, database: str | None = None) -> str:
    """The first identifier, or the first from this database."""
    wanted = (database or "").casefold()
    return next((name for db, name, _ in references(cell) if db.casefold().startswith(wanted)), "")


def scores(cells: list[str]) -> list[str]:
    """Each cell's score of one kind, since kinds differ in scale: MIscore, else the commonest."""
    found = [dict(_SCORE.findall(cell)) for cell in cells]
    kinds = Counter(kind for of_cell in found for kind in of_cell)
    kind = max(kinds, key=lambda kind: ("miscore" in kind, kinds[kind]), default="")
    return [of_cell.get(kind, "") for of_cell in found]


def add_names(entry: Entry, cell: str) -> None:
    for database, name, remark in references(cell):
        entrez = database.startswith("entrez")
        if database in _NOT_NAMES or (name.isdigit() and not entrez):
            continue
        if "gene name" in (database, remark) or (entrez and not remark and not name.isdigit()):
            entry.symbol = entry.symbol or name
        own = remark in _OWN_NAMES or database in _OWN_NAMES or not (remark or " " in database)
        (entry.identifiers if own else entry.synonyms).append(name)
