"""Putting a dataset together from the files that its description lists."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from essgui.data.dataset import AnswerKey, Dataset, Status
from essgui.data.errors import EssguiError, InputError
from essgui.data.evidence import Expression, Groups
from essgui.data.identifiers import NameIndex
from essgui.data.network import Network
from essgui.data.progress import SILENT, Progress
from essgui.data.provenance import ROLES, FileReport, Provenance
from essgui.io.dataset_file import DatasetSpec, FileSpec
from essgui.io.features import honest_columns, ortholog_counts
from essgui.io.formats import plain
from essgui.io.interactions import Interactions
from essgui.io.matrices import read_matrix
from essgui.io.name_tables import read_names, read_probes, share_known
from essgui.io.naming import Naming
from essgui.io.networks import read_interactions
from essgui.io.protein_lists import read_labels
from essgui.io.protein_sets import read_sets
from essgui.io.rows import Matcher
from essgui.io.samples import FEWEST_SAMPLES
from essgui.io.table import Table, open_table

ON_BOTH_LISTS = "on both lists, so taken as essential"
SIMULATED = "# Simulated data"  # above a network, this marks the whole dataset
LOW_COVERAGE = 0.5
_LEANS_ON = {
    "expression": "CEPPK, PeC, WDC and CoEWC",
    "orthology": "ION",
    "localisation": "the classifier's compartments",
}
SINGLE_ROLES = ("network", "expression", "orthology")


@dataclass
class Assembly:
    """One load. `base` is a dataset already in memory, which the files add to.

    With `tolerant`, a fault in any file but the network is kept in `faults` and the rest is read.
    """

    spec: DatasetSpec
    base: Dataset | None = None
    progress: Progress = SILENT
    tolerant: bool = False
    open: Callable[[FileSpec, Progress], Table] = open_table
    read_network: Callable[[Table, Progress], Interactions] = read_interactions
    reports: dict[int, FileReport] = field(default_factory=dict)
    faults: dict[int, EssguiError] = field(default_factory=dict)
    interactions: Interactions | None = None
    essential_names: list[str] = field(default_factory=list)
    _probes: list[dict[str, str]] = field(default_factory=list)
    _done: float = 0.0
    _simulated: bool = False

    def _numbers(self, *roles: str) -> list[int]:
        return [number for number, file in enumerate(self.spec.files) if file.role in roles]

    @contextmanager
    def _guarded(self, number: int) -> Iterator[None]:
        try:
            yield
        except EssguiError as fault:
            self.faults[number] = fault
            if not self.tolerant or self.spec.files[number].role == "network":
                raise

    def _stretch(self, number: int) -> Progress:
        """This file's share of the progress bar, by its size."""
        sizes = [
            Path(f.path).stat().st_size + 1 if Path(f.path).is_file() else 1
            for f in self.spec.files
        ]
        start, self._done = self._done, min(self._done + sizes[number] / sum(sizes), 1.0)
        self.progress.update(start, f"Reading {self.spec.files[number].name}")
        return self.progress.part(start, self._done)

    def _each(
        self, roles: tuple[str, ...], read: Callable[[Table, Matcher, Progress], FileReport]
    ) -> None:
        for number in self._numbers(*roles):
            file, progress = self.spec.files[number], self._stretch(number)
            aliases = self.spec.aliases if file.aliases is None else file.aliases
            matcher = Matcher(self._index, aliases, self._taxon, self._symbols)
            with self._guarded(number):
                report = self.reports[number] = read(self.open(file, progress), matcher, progress)
                _warn_of_coverage(report, self._index.size)

    def dataset(self) -> Dataset:
        for role in SINGLE_ROLES:
            if len(numbers := self._numbers(role)) > 1:
                with self._guarded(numbers[1]):
                    raise InputError(
                        f"A dataset has one {ROLES[role].lower()} file, and "
                        f"{self.spec.files[numbers[0]].name} is one already. Give this file "
                        "another role, or remove one of the two.",
                        self.spec.files[numbers[1]].path,
                    )
        start, naming = self._start()
        self._read_names(naming)
        names = naming.names()
        self._index = NameIndex(start.network.proteins, names)
        self._taxon, self._symbols = self.spec.taxon or start.provenance.taxon, names.name
        self._evidence, self._key = start.evidence, start.key
        if (lengths := naming.lengths()) is not None:
            self._evidence = replace(self._evidence, length=lengths)
        self._read_key()
        self._each(("expression", "orthology", "features"), self._read_numbers)
        self._sets: dict[str, list[Groups]] = {}
        self._each(("localisation", "complexes", "gene_sets"), self._read_sets)
        sets = {role: _merged(parts) for role, parts in self._sets.items()}
        gene_sets = sets.pop("gene_sets", start.gene_sets)
        replaced = {file.role for file in self.spec.files} - {"names", "features", "non_essential"}
        kept = [report for report in start.provenance.reports if report.role not in replaced]
        provenance = Provenance(
            taxon=self._taxon,
            sources=tuple(s for s in start.provenance.sources if s.role not in replaced),
            reports=(*kept, *(self.reports[number] for number in sorted(self.reports))),
        )
        simulated = start.simulated or self.spec.simulated or self._simulated
        title = self.spec.title or start.title
        return Dataset(
            self.spec.name or start.name,
            title + " (simulated)" * (simulated and "simulated" not in title.lower()),
            replace(self._evidence, **sets),  # type: ignore[arg-type]
            self._key,
            names,
            gene_sets,
            simulated,
            provenance,
        )

    def _start(self) -> tuple[Dataset, Naming]:
        numbers = self._numbers("network")
        if not numbers and self.base is None:
            raise EssguiError(
                "There is no network for the other files to describe. Add one with --network, or "
                "name a dataset with --dataset."
            )
        if not numbers and self.base:
            return self.base, Naming.continuing(
                self.base.network.proteins, self.base.names, self.progress
            )
        file, progress = self.spec.files[numbers[0]], self._stretch(numbers[0])
        with self._guarded(numbers[0]):
            table = self.open(file, progress.part(0, 0.5))
            self._simulated = any(line.startswith(SIMULATED) for line in table.layout.above)
            rest = progress if table.text is None else progress.part(0.5, 1)
            interactions = self.interactions = self.read_network(table, rest)
            network, alone, self.reports[numbers[0]] = interactions.network(file)
        naming = Naming(network.proteins, alone, self.progress)
        naming.add(interactions.entries, by_identifier_only=True)
        return _bare(network, file, interactions.taxon), naming

    def _read_names(self, naming: Naming) -> None:
        """A file may reach the network only through another, so the best linked goes first."""
        tables = {}
        for number in self._numbers("names"):
            with self._guarded(number):
                tables[number] = self.open(
                    self.spec.files[number], self.progress.part(self._done, self._done)
                )
        while tables:
            linked = [n for n, table in tables.items() if share_known(table, naming.knows)]
            number = (linked or list(tables))[0]
            table, progress = tables.pop(number), self._stretch(number)
            with self._guarded(number):
                if table.format.probes:
                    genes, self.reports[number] = read_probes(table, progress)
                    self._probes += genes
                    continue
                entries, report = read_names(table, naming.knows, progress)
                report.covered = naming.add(entries, by_identifier_only=not table.format.key)
                if not report.covered:
                    report.warnings.append("It names none of the network's proteins.")
                self.reports[number] = report

    def _read_key(self) -> None:
        fresh = bool(self._numbers("essential"))
        essential = self._key.essential & (not fresh)
        other = (self._key.status == Status.NON_ESSENTIAL) & (not fresh)

        def read(table: Table, matcher: Matcher, progress: Progress) -> FileReport:
            labels = read_labels(table, matcher, progress)
            self.essential_names += labels.essential
            both = essential & other
            found = matcher.locate([*labels.essential, *labels.non_essential], labels.report)
            for mask, part in zip(
                (essential, other), np.split(found, [len(labels.essential)]), strict=True
            ):
                mask[part[part >= 0]] = True
            labels.report.covered = len(np.unique(found[found >= 0]))
            conflicts = np.flatnonzero(essential & other & ~both)
            labels.report.name(ON_BOTH_LISTS, [self._index.identifiers[i] for i in conflicts])
            if len(essential) > 100 and essential.mean() > 0.8:
                labels.report.warnings.append(
                    f"It makes {essential.mean():.0%} of the network essential. If it lists every "
                    "gene tested, choose its status column."
                )
            return labels.report

        self._each(("essential", "non_essential"), read)
        if self._numbers("essential", "non_essential"):
            status = np.select([essential, other], [Status.ESSENTIAL, Status.NON_ESSENTIAL])
            self._key = AnswerKey.from_status(status)
        if self.spec.complete is not None:
            self._key = replace(self._key, complete=self.spec.complete and bool(essential.any()))

    def _read_numbers(self, table: Table, matcher: Matcher, progress: Progress) -> FileReport:
        matrix, evidence = read_matrix(table, matcher, self._probes, progress), self._evidence
        if not matrix.report.covered:
            return matrix.report
        if table.file.role == "expression":
            matrix.report.choices["samples"] = f"{len(matrix.columns):,}"
            if len(matrix.columns) < FEWEST_SAMPLES:
                names = table.sample(0)
                if len(set(names)) * 2 <= len(names) or len(set(table.sample(1))) * 2 <= len(names):
                    raise InputError(
                        "It seems to have a row for each gene and sample. Pivot it, so that each "
                        "gene has one row and each sample a column.",
                        table.file.path,
                    )
                raise InputError(
                    f"A correlation needs at least {FEWEST_SAMPLES} samples, and it has only "
                    f"{', '.join(matrix.columns)}. Give it as --features instead.",
                    table.file.path,
                )
            evidence = replace(
                evidence, expression=Expression(matrix.columns, np.ascontiguousarray(matrix.values))
            )
        elif table.file.role == "orthology":
            evidence = replace(evidence, orthology=ortholog_counts(matrix, self._key, table.file))
        else:
            columns = honest_columns(matrix, self._key)
            if not table.header:
                columns = {f"{Path(table.file.name).stem} {name}": v for name, v in columns.items()}
            lengths = [name for name in columns if plain(name) in ("length", "orf length", "orfl")]
            length = columns.pop(lengths[0]) if lengths else evidence.length
            evidence = replace(evidence, length=length, features={**evidence.features, **columns})
        self._evidence = evidence
        return matrix.report

    def _read_sets(self, table: Table, matcher: Matcher, progress: Progress) -> FileReport:
        groups, report = read_sets(table, matcher, progress)
        if groups.names:
            self._sets.setdefault(table.file.role, []).append(groups)
        return report


def _bare(network: Network, file: FileSpec, taxon: int | None) -> Dataset:
    return replace(Dataset.of(network, file.name), provenance=Provenance(taxon=taxon))


def _merged(parts: list[Groups]) -> Groups:
    if len(parts) == 1:
        return parts[0]
    members: dict[str, list[int]] = {}
    for number, groups in enumerate(parts, 1):
        for group, name in enumerate(groups.names):
            members[f"{name} (file {number})" if name in members else name] = groups.members(
                group
            ).tolist()
    return Groups.from_members(members)


def _warn_of_coverage(report: FileReport, size: int) -> None:
    if not report.covered and sum(report.removed.values()) >= report.rows > 0:
        report.warnings.insert(0, f"Every row was left out ({', '.join(report.removed)}).")
    elif not report.covered:
        report.warnings.insert(0, "None of its proteins is in the network, so it is not used.")
    elif report.role in _LEANS_ON and report.covered < LOW_COVERAGE * size:
        report.warnings.append(
            f"It covers only {report.covered:,} of the network's {size:,} proteins "
            f"({report.covered / size:.0%}), too few for {_LEANS_ON[report.role]} to mean much."
        )
