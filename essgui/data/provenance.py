"""Where a dataset came from, and what was kept and dropped on the way in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsInt

from pydantic import BaseModel

if TYPE_CHECKING:
    import pandas as pd

# What each file of a dataset can be for, and what users see it called.
ROLES = {
    "network": "Network",
    "essential": "Essential proteins",
    "non_essential": "Non-essential proteins",
    "expression": "Expression",
    "localisation": "Localisation",
    "orthology": "Orthology",
    "complexes": "Complexes",
    "names": "Names",
    "gene_sets": "Gene sets",
    "features": "Other features",
}


class Source(BaseModel, frozen=True):
    """One file, and whom to credit for it."""

    role: str
    file: str
    sha256: str = ""
    citation: str = ""
    licence: str = ""
    url: str = ""
    note: str = ""

    def text(self) -> str:
        details = {"Licence": self.licence, "From": self.url, "SHA-256": self.sha256}
        lines = [self.citation, self.note, *(f"{k}: {v}" for k, v in details.items() if v)]
        return "\n    ".join([f"{ROLES[self.role]}: {self.file}", *filter(None, lines)])


class FileReport(BaseModel):
    """What became of one file.

    `covered` counts the network's proteins that it says something about, `choices` says how it
    was read, `alternatives` counts the rows of each organism or status that could be chosen,
    `removed` counts rows by the reason they were left out, and `listed` names identifiers by what
    is the matter with them.
    """

    role: str
    file: str
    format: str = ""
    rows: int = 0
    covered: int = 0
    choices: dict[str, str] = {}
    alternatives: dict[str, dict[str, int]] = {}
    removed: dict[str, int] = {}
    listed: dict[str, list[str]] = {}
    warnings: list[str] = []

    def remove(self, reason: str, count: SupportsInt) -> None:
        if count:
            self.removed[reason] = self.removed.get(reason, 0) + int(count)

    def name(self, problem: str, identifiers: Sequence[str]) -> None:
        if len(identifiers):
            self.listed[problem] = [*self.listed.get(problem, ()), *identifiers]

    def lines(self, examples: int = 5) -> list[str]:
        heading = f"{ROLES[self.role]}: {self.file} ({self.format})"
        details = [f"{self.rows:,} rows read, {self.covered:,} proteins of the network covered"]
        details += [f"{choice}: {value}" for choice, value in self.choices.items()]
        details += [f"left out, {reason}: {count:,}" for reason, count in self.removed.items()]
        details += [
            f"{problem}: {len(names):,} ({some(names, examples)})"
            for problem, names in self.listed.items()
        ]
        details += [f"Warning: {warning}" for warning in self.warnings]
        return [heading, *(f"  {detail}" for detail in details)]


class Provenance(BaseModel, frozen=True):
    """`spec` is the content of the dataset file that gives this dataset.

    `arguments` are the command-line words that load it again. They are empty when flags can't say
    it all; `io.dataset_file.dataset_text(spec)` then gives the dataset file to use.
    """

    taxon: int | None = None
    sources: tuple[Source, ...] = ()
    reports: tuple[FileReport, ...] = ()
    spec: dict[str, Any] = {}
    arguments: tuple[str, ...] = ()

    @property
    def warnings(self) -> list[str]:
        return [f"{report.file}: {text}" for report in self.reports for text in report.warnings]

    @property
    def citations(self) -> list[str]:
        return list(dict.fromkeys(source.citation for source in self.sources if source.citation))

    @property
    def credits(self) -> list[str]:
        """Each citation with its licence and any caution."""
        lines = (
            s.citation + f" ({s.licence})" * bool(s.licence) + f". {s.note}" * bool(s.note)
            for s in self.sources
            if s.citation
        )
        return list(dict.fromkeys(lines))

    def lines(self, examples: int = 5) -> list[str]:
        """The import report as text, with a few examples of each kind of unmatched name."""
        return [line for report in self.reports for line in report.lines(examples)]

    def unmatched_table(self) -> pd.DataFrame:
        """A row for each identifier that the import report names."""
        import pandas as pd

        rows = [
            (report.role, report.file, problem, name)
            for report in self.reports
            for problem, names in report.listed.items()
            for name in names
        ]
        return pd.DataFrame(rows, columns=["role", "file", "problem", "identifier"])


def some(names: Sequence[str], count: int = 5) -> str:
    """The first few of a list, for a message."""
    shown = ", ".join(name if len(name) <= 80 else name[:77] + "..." for name in names[:count])
    return shown + (f" and {len(names) - count:,} more" if len(names) > count else "")
