"""Finding the proteins that a list of names stands for."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from essgui.data.arrays import Indices, Texts
from essgui.data.names import Names
from essgui.data.provenance import some

if TYPE_CHECKING:
    from essgui.data.dataset import Dataset

# A bare number is read as an Entrez number, so HGNC:20 keeps its prefix and GeneID:20 loses it.
_PREFIX = re.compile(
    r"(?:entrez[\w /]*|geneid|ncbi_?gene|locuslink):|[a-z][\w /.-]*:(?=.*[a-z])|\d+\.(?=.*[a-z])",
    re.IGNORECASE,
)
_VERSIONED = re.compile(r"(ENS[A-Z]*\d{6,}|[NXYW][MPR]_\d+)\.\d+", re.IGNORECASE)
_WITH_NUMBER = re.compile(r"(\S+) ?\((\S+)\)")
_YEAST_PROTEIN = re.compile(r"[A-Za-z]{3}\d+[a-cw]?p")  # Cdc28p is the product of CDC28
_MONTHS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]
_GENE_STEMS = {"MAR": ("MARCH", "MARC", "MARCHF"), "SEP": ("SEPT", "SEPTIN")}
_NAMED_DATE = re.compile(
    r"(\d\d?)[-./ ]+({0})[a-z]*(?:[-./ ]\d+)?|({0})[a-z]*[-/ ](\d\d)".format("|".join(_MONTHS)),
    re.IGNORECASE,
)
_NUMERIC_DATE = re.compile(r"\d{4}[-/](\d\d?)[-/](\d\d?)(?: .*)?|(\d\d?)[/.](\d\d?)[/.]\d{2,4}")

Owners = dict[str, tuple[int, ...]]


def without_prefix(identifier: str) -> str:
    """`9606.ENSP01`, `uniprotkb:P04637` and `ENSG000001.5` without taxon, database or version."""
    if "." not in identifier and ":" not in identifier:
        return identifier
    if prefix := _PREFIX.match(identifier):
        identifier = identifier[prefix.end() :]
    versioned = _VERSIONED.fullmatch(identifier)
    return versioned[1] if versioned else identifier


def folded(identifier: str) -> str:
    if not identifier.isascii():
        identifier = re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", identifier))
    return without_prefix(identifier).casefold()


def genes_behind_date(text: str) -> list[str]:
    """The symbols that a spreadsheet would have turned into this date; none if it is no date."""
    if named := _NAMED_DATE.fullmatch(text):
        readings = [((named[2] or named[3]).upper(), int(named[1] or named[4]))]
    elif numeric := _NUMERIC_DATE.fullmatch(text):
        a, b = (int(part) for part in numeric.groups() if part)
        readings = [(_MONTHS[m - 1], day) for m, day in ((a, b), (b, a)) if 1 <= m <= 12]
    else:
        return []
    return [f"{stem}{day}" for m, day in readings for stem in (m, *_GENE_STEMS.get(m, ()))]


def owners(pairs: Iterable[tuple[str, int]]) -> Owners:
    """For each name, the distinct things that go by it."""
    table: Owners = {}
    for name, owner in pairs:
        known = table.get(name, ())
        if owner not in known[-1:]:
            table[name] = (*known[:20], owner)
    return table


@dataclass(frozen=True, eq=False)
class Match:
    """`positions` has the protein for each name asked for, or -1; the rest says why not."""

    positions: Indices
    unrecognised: tuple[str, ...]
    no_interaction: tuple[str, ...]
    ambiguous: Mapping[str, tuple[str, ...]]
    dates: Mapping[str, tuple[str, ...]]
    example: str = ""

    @cached_property
    def found(self) -> Indices:
        """The matched proteins, each once, in index order."""
        return np.unique(self.positions[self.positions >= 0])

    def problems(self) -> dict[str, list[str]]:
        """The names that were not matched, by what is the matter with them."""
        kinds = {
            "name not recognised": list(self.unrecognised),
            "no interaction in this network or at this cut-off": list(self.no_interaction),
            "ambiguous": [_with(name, "could be", of) for name, of in self.ambiguous.items()],
            "turned into a date by a spreadsheet": [
                _with(name, "probably", genes) for name, genes in self.dates.items()
            ],
        }
        return {problem: names for problem, names in kinds.items() if names}

    def advice(self) -> str:
        """What to do when the names are of another kind than the network's."""
        if len(self.unrecognised) <= len(self.found) + len(self.no_interaction):
            return ""
        return (
            f"These names look like {self.unrecognised[0][:40]} and the network's like "
            f"{self.example}. If they are another kind of identifier, add a names file that "
            "links the two (--names, or in the dataset editor)."
        )

    def message(self) -> str:
        """For the user; empty if every name was matched."""
        sentences = [
            f"{problem.capitalize()} ({len(names):,}): {some(names, 10)}."
            for problem, names in self.problems().items()
        ]
        return "\n".join(filter(None, [*sentences, self.advice()]))


def _with(name: str, word: str, others: tuple[str, ...]) -> str:
    return f"{name} ({word} {' or '.join(others[:6])})" if others else name


class NameIndex:
    """Looks names up, trying the surest kind of match first.

    Proteins outside the network are numbered after those in it. An exact symbol comes before an
    identifier in another case, because fly symbols such as dl and Dl are different genes.
    """

    def __init__(self, proteins: Texts, names: Names) -> None:
        self.size = len(proteins)
        self.identifiers: list[str] = [*proteins, *(entry[0] for entry in names.outside)]
        self._symbols: list[str] = [*names.name, *(entry[1] for entry in names.outside)]
        self._aliases = (names.aliases, names.outside)
        self._tables: dict[tuple[str, Callable[[str], str]], Owners] = {}

    def _entries(self, kind: str) -> Iterator[tuple[str, int]]:
        if kind == "alias":
            inside, outside = self._aliases
            return ((name, i) for i, names in enumerate((*inside, *outside)) for name in names)
        names = self.identifiers if kind == "identifier" else self._symbols
        return ((name, i) for i, name in enumerate(names))

    def _look_up(self, text: str, aliases: bool) -> tuple[int, ...]:
        for step in _ALL_STEPS if aliases else _IDENTIFIER_STEPS:
            kind, key = step
            if step not in self._tables:
                self._tables[step] = owners((key(name), i) for name, i in self._entries(kind))
            if found := self._tables[step].get(key(text)):
                return found
        return ()

    def candidates(self, text: str, aliases: bool = True) -> tuple[int, ...]:
        """Everything that the name could stand for."""
        if found := self._look_up(text, aliases):
            return found
        if both := _WITH_NUMBER.fullmatch(text):
            symbol, number = both.groups()
            return (
                self._look_up(number, False)
                or self._look_up(symbol, aliases)
                or self._look_up(number, aliases)
            )
        if _YEAST_PROTEIN.fullmatch(text):
            return self._look_up(text[:-1], aliases)
        if "/" in text and "///" not in text and not genes_behind_date(text):
            parts = (self._look_up(part.strip(), aliases) for part in text.split("/"))
            return tuple(sorted({owner for part in parts for owner in part}))
        return ()

    def share_known(self, texts: Iterable[str], aliases: bool = True) -> float:
        """The share of these names, blanks aside, that are recognised."""
        known = [bool(self.candidates(text, aliases)) for text in texts if text]
        return sum(known) / max(len(known), 1)

    def match(self, texts: Iterable[str], aliases: bool = True) -> Match:
        asked = list(texts)
        position: dict[str, int] = {}
        unrecognised, outside, ambiguous, dates = [], [], {}, {}
        for text in filter(None, dict.fromkeys(asked)):
            found = self.candidates(text, aliases)
            if len(found) == 1 and found[0] < self.size:
                position[text] = found[0]
            elif found and min(found) >= self.size:
                outside.append(text)
            elif found or "///" in text:
                ambiguous[text] = tuple(self.identifiers[i] for i in found)
            elif genes := genes_behind_date(text):
                dates[text] = tuple(gene for gene in genes if self.candidates(gene))
            else:
                unrecognised.append(text)
        positions = np.array([position.get(text, -1) for text in asked], np.int64)
        example = self.identifiers[self.size // 2] if self.size else ""
        return Match(positions, tuple(unrecognised), tuple(outside), ambiguous, dates, example)


_ALL_STEPS: list[tuple[str, Callable[[str], str]]] = [
    ("identifier", str),
    ("identifier", without_prefix),
    ("symbol", str),
    ("identifier", folded),
    ("alias", without_prefix),
    ("symbol", folded),
    ("alias", folded),
]
_IDENTIFIER_STEPS = [step for step in _ALL_STEPS if step[0] == "identifier"]
_INDEXES: WeakKeyDictionary[Names, NameIndex] = WeakKeyDictionary()


def name_index(dataset: Dataset) -> NameIndex:
    if dataset.names not in _INDEXES:
        _INDEXES[dataset.names] = NameIndex(dataset.network.proteins, dataset.names)
    return _INDEXES[dataset.names]


def find_proteins(dataset: Dataset, names: Iterable[str]) -> Match:
    """Match typed names by identifier, symbol or alias. A shared alias is never guessed."""
    return name_index(dataset).match(str(name).strip() for name in names)
