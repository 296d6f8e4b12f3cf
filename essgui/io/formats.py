"""Known table formats. They are described in formats.toml, and read by the one table reader."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from essgui.io.dataset_file import ColumnName

WITH_COMMA = r"(?i:ADE5,7|ARG5,6|DUR1,2)\b"  # yeast genes that look like a list of two


@dataclass(frozen=True)
class Filter:
    """Leaves out rows unless its name is in the file's `keep` setting."""

    name: str
    column: ColumnName
    drop: str | None = None
    keep: str | None = None
    roles: Sequence[str] = ()

    def drops(self, cell: str) -> bool:
        found = re.fullmatch(self.drop or self.keep or "", cell, re.IGNORECASE | re.DOTALL)
        return bool(found) == (self.drop is not None)


@dataclass(frozen=True)
class Format:
    """Columns are positions from 1 (from the end if negative), or patterns for `plain` headings.

    A table has this format if it has all the `headings`, at least `width` columns, `cells` that
    fit their patterns and a `marker` line above it, or if its file has the `suffix`. A network
    format lists its columns in pairs, one for each protein of the interaction.
    """

    key: str = ""
    title: str = "table"
    roles: Sequence[str] = ()
    headings: Sequence[str] = ()
    width: int = 0
    cells: dict[str, str] = field(default_factory=dict)
    marker: str = ""
    suffix: str = ""
    headerless: bool = False
    proteins: Sequence[ColumnName] = ()  # outside networks, alternatives: the best match is used
    values: Sequence[ColumnName] = ()  # the score, status or term
    kind: Sequence[ColumnName] = ()  # the type of interaction
    organism: Sequence[ColumnName] = ()
    identifiers: Sequence[ColumnName] = ()  # further names that belong to this protein alone
    symbol: Sequence[ColumnName] = ()
    synonyms: Sequence[ColumnName] = ()
    description: Sequence[ColumnName] = ()
    residues: Sequence[ColumnName] = ()
    span: Sequence[ColumnName] = ()  # first and last base of the reading frame
    split: str = r"\|"  # between the items of a list in one cell
    trim_proteins: str = ""  # what to cut out of a cell of proteins, in a table of sets
    trim_values: str = ""  # and out of a cell of terms
    blank: str = ""  # what the format writes for "none"
    cross_references: bool = False  # cells read database:identifier(remark)|...
    probes: bool = False
    min_score: float | None = None
    filters: Sequence[Filter] = ()

    def has_headings(self, row: Sequence[str]) -> bool:
        headings = [plain(cell) for cell in row[:100]]
        return all(any(re.fullmatch(p, heading) for heading in headings) for p in self.headings)

    def fits(self, row: Sequence[str]) -> bool:
        """Whether this could be a row of data."""
        return len(row) >= self.width and all(
            abs(place := int(column)) <= len(row)
            and re.fullmatch(pattern, row[place - (place > 0)], re.IGNORECASE)
            for column, pattern in self.cells.items()
        )

    def items(self, cell: str) -> list[str]:
        whole = re.findall(WITH_COMMA, cell) if "," in cell and self.split else []
        cell = re.sub(WITH_COMMA, "", cell) if whole else cell
        parts = re.split(self.split, cell) if self.split and cell else [cell]
        return whole + [item for part in parts if (item := part.strip()) and item != self.blank]


GENERIC = Format()


def plain(heading: str) -> str:
    """A heading in lower case, with one space in place of any punctuation."""
    return re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", heading).casefold()).strip()


def descriptions() -> str:
    return files("essgui.io").joinpath("formats.toml").read_text("utf-8")


@cache
def known_formats() -> dict[str, Format]:
    described = tomllib.loads(descriptions())
    return {
        key: Format(key, **{**about, "filters": [Filter(**f) for f in about.get("filters", ())]})
        for key, about in described.items()
    }
