"""A dataset being put together in the editor. The open work is untouched until it is taken."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from psygnal import Signal

from essgui.data.dataset import AnswerKey, Dataset, Status
from essgui.data.errors import EssguiError
from essgui.data.identifiers import name_index
from essgui.data.progress import Progress
from essgui.data.provenance import FileReport
from essgui.data.simulated import simulate
from essgui.io.assembly import SINGLE_ROLES, Assembly
from essgui.io.cutoffs import ScoreProfile
from essgui.io.dataset_file import DatasetSpec, FileSpec
from essgui.io.downloads import checksum, is_at_hand
from essgui.io.interactions import Interactions
from essgui.io.loading import credited, find_spec, on_disk
from essgui.io.networks import read_interactions
from essgui.io.roles import guess_all
from essgui.io.table import Table, open_table
from essgui.workspace.jobs import JobRunner
from essgui.workspace.opening import prepared

Value = TypeVar("Value")
JOB = "dataset draft"


@dataclass(eq=False)
class Reading:
    """What came of one description. The dictionaries go by a file's place in `spec.files`."""

    spec: DatasetSpec
    base: Dataset | None = None
    dataset: Dataset | None = None
    tables: dict[int, Table] = field(default_factory=dict)
    reports: dict[int, FileReport] = field(default_factory=dict)
    faults: dict[int, EssguiError] = field(default_factory=dict)
    fault: EssguiError | None = None
    profile: ScoreProfile | None = None
    min_score: float | None = None
    essential: frozenset[str] = frozenset()

    @property
    def usable(self) -> bool:
        return self.dataset is not None and not self.faults

    def summary(self) -> list[str]:
        """What the dataset comes to, and whatever stands in its way."""
        files, faults = self.spec.files, sorted(self.faults)
        blocked = [f"⚠ {files[n].name} needs attention. Select it, or remove it." for n in faults]
        if self.dataset is None:
            if files and not self.spec.of_role("network"):
                return ["⚠ No file is the network yet. Add one, or change a file's role.", *blocked]
            return blocked or [f"⚠ {self.fault}"] * bool(files and self.fault)
        network, key = self.dataset.network, self.dataset.key
        lines = [f"{network.size:,} proteins and {network.edge_count:,} interactions."]
        if essential := key.count(Status.ESSENTIAL):
            kind = "a whole screen" if key.complete else "only what is known so far"
            negatives = key.count(Status.NON_ESSENTIAL)
            lines[0] += f" {essential:,} essential and {negatives:,} not, taken as {kind}."
        else:
            lines[0] += " None is known to be essential; you can paste seeds once it is open."
        if self.base and not self.spec.of_role("network"):
            lines.append(f"Files listed here add to {self.base.title}, as it is open now.")
        return [*lines, *blocked, *(f"⚠ {text}" for text in self.dataset.provenance.warnings)]


class Draft:
    """Every change reads the files again in the background, reusing what has not changed.

    `reading` is the last result; it is out of date unless `current`.
    """

    changed = Signal()

    def __init__(self, jobs: JobRunner, start: DatasetSpec | Dataset | None = None) -> None:
        self.jobs = jobs
        self.spec = start if isinstance(start, DatasetSpec) else DatasetSpec()
        self.reading = Reading(self.spec)
        self.current = True
        self._opened = start if isinstance(start, Dataset) else None
        self._added: list[Path] = []
        self._given: list[FileSpec] = []
        self._memory: dict[Hashable, Any] = {}
        if start is not None:
            self.read()

    @property
    def can_be_saved(self) -> bool:
        """A dataset file can't describe data that exists only in memory."""
        return self.current and bool(self.spec.base or self.spec.of_role("network"))

    def add(self, paths: Iterable[Path], role: str | None = None) -> None:
        """Each file's role is guessed, unless one is given. A dataset file replaces the draft."""
        paths = list(paths)
        for path in [path for path in paths if path.suffix.lower() == ".toml"]:
            self.spec = find_spec(path)
            self.reading, self._opened = Reading(DatasetSpec()), None
            paths.remove(path)
        if role:
            known = [FileSpec(role=role, path=str(path.absolute())) for path in paths]
            self._given += known
        else:
            self._added += [path.absolute() for path in paths]
        self.read()

    def remove(self, number: int) -> None:
        self._set_files([f for n, f in enumerate(self.spec.files) if n != number])

    def set_options(self, number: int, **options: Any) -> None:
        files = list(self.spec.files)
        if options.get("role", files[number].role) != files[number].role:
            options |= {
                "proteins": (),
                "values": (),
                "layout": None,
                "organism": None,
                "keep": (),
                "min_score": None,
            }
        if options.keys() & {"sheet", "member", "separator"}:
            options |= {"proteins": (), "values": ()}
        if "values" in options:
            options |= {"essential_values": None, "non_essential_values": None, "min_score": None}
        files[number] = files[number].changed(**options)
        self._set_files(files)

    def set_fields(self, **fields: Any) -> None:
        self.spec = self.spec.changed(**fields)
        self.read()

    def _set_files(self, files: Sequence[FileSpec]) -> None:
        self.set_fields(files=tuple(files))

    def stop(self) -> None:
        self.jobs.cancel(JOB)

    def read(self) -> None:
        spec, base, opened, added = self.spec, self.reading.base, self._opened, list(self._added)
        reader, given = _Reader(self._memory), list(self._given)

        def work(progress: Progress) -> Reading:
            start, under = reader.resumed(opened, progress) if opened else (spec, base)
            has_network = bool(under or start.base or start.of_role("network"))
            new = [*given, *guess_all(added, has_network, progress)]
            return reader.read(_with_added(start, new), under, progress)

        def arrive(reading: Reading) -> None:
            self.spec, self.reading, self.current = reading.spec, reading, True
            self._opened, self._added, self._given = None, [], []
            self._memory = reader.used

        self.current = False
        self.jobs.start(JOB, "Reading files", work, arrive, on_end=self.changed.emit, tied=False)
        self.changed.emit()


def _with_added(spec: DatasetSpec, files: list[FileSpec]) -> DatasetSpec:
    """A new network, expression or orthology file takes the place of the old."""
    new = [file for file in files if file not in spec.files]
    taken = {file.role for file in new} & set(SINGLE_ROLES)
    if "network" in taken:
        spec = spec.changed(title="", description="", base=None)
    return spec.changed(files=(*(f for f in spec.files if f.role not in taken), *new))


class _Reader:
    """One pass over a description. It keeps what it used, for the next pass."""

    def __init__(self, memory: dict[Hashable, Any]) -> None:
        self._memory = memory
        self.used: dict[Hashable, Any] = {}

    def _once(self, what: str, file: FileSpec, make: Callable[[], Value]) -> Value:
        try:
            facts = Path(file.path).stat()
        except OSError:
            return make()
        options = file.model_dump_json(exclude={"min_score"}) if what != "checksum" else file.path
        key = (what, options, facts.st_size, facts.st_mtime_ns)
        if key not in self._memory:
            self._memory[key] = make()
        return self.used.setdefault(key, self._memory[key])

    def _table(self, file: FileSpec, progress: Progress) -> Table:
        return replace(self._once("table", file, lambda: open_table(file, progress)), file=file)

    def _interactions(self, table: Table, progress: Progress) -> Interactions:
        return self._once("interactions", table.file, lambda: read_interactions(table, progress))

    def _checksums(self, local: DatasetSpec, progress: Progress) -> list[str]:
        quiet = Progress(stop=progress.stop)
        return [
            self._once("checksum", file, lambda f=file: checksum(Path(f.path), quiet))  # type: ignore[misc]
            for file in local.files
        ]

    def resumed(self, dataset: Dataset, progress: Progress) -> tuple[DatasetSpec, Dataset | None]:
        """The dataset's own files if they are as they were; otherwise the dataset, to add to."""
        chosen = dataset.key.complete != AnswerKey.from_status(dataset.key.status).complete
        complete = dataset.key.complete if chosen else None
        with suppress(EssguiError, ValueError):
            spec = DatasetSpec.model_validate(dataset.provenance.spec)
            if spec.of_role("network") and all(map(is_at_hand, spec.files)):
                known = [source.sha256 for source in dataset.provenance.sources]
                if self._checksums(on_disk(spec, progress.part(0, 0)), progress) == known:
                    return spec.changed(complete=complete), None
            if spec.base and not spec.files:
                return spec.changed(complete=complete), dataset
        return DatasetSpec(complete=complete), dataset

    def read(self, spec: DatasetSpec, base: Dataset | None, progress: Progress) -> Reading:
        reading = Reading(spec, base or (simulate() if spec.base else None))
        try:
            self._assemble(reading, progress)
        except EssguiError as fault:
            reading.fault = fault
        return reading

    def _assemble(self, reading: Reading, progress: Progress) -> None:
        local = on_disk(reading.spec, progress.part(0, 0.05))
        assembly = Assembly(
            local, reading.base, progress.part(0.05, 0.9), True, self._table, self._interactions
        )
        reading.reports, reading.faults = assembly.reports, assembly.faults
        for number, file in enumerate(local.files):
            try:
                reading.tables[number] = self._table(file, progress.part(0.05, 0.05))
            except EssguiError as fault:
                reading.faults[number] = fault
        try:
            dataset = assembly.dataset()
        finally:  # the histogram is wanted most when the cut-off has left nothing
            if rows := assembly.interactions:
                network = local.of_role("network")[0]
                reading.profile = self._once("profile", network, lambda: ScoreProfile.of(rows))
                reading.min_score = rows.min_score(network.min_score)
        if not reading.faults:
            dataset = credited(dataset, reading.spec, self._checksums(local, progress))
        index = name_index(dataset)
        found = [index.candidates(name) for name in assembly.essential_names]
        reading.essential = frozenset(index.identifiers[f[0]] for f in found if len(f) == 1)
        reading.dataset = prepared(dataset)
