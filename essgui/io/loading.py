"""From a dataset's name or description to the dataset: downloads, the disk cache and credits."""

from __future__ import annotations

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from os import PathLike, fspath
from pathlib import Path

from essgui.data.dataset import Dataset
from essgui.data.errors import EssguiError, InputError
from essgui.data.progress import SILENT, Progress
from essgui.data.provenance import Source
from essgui.data.simulated import simulate
from essgui.io import catalogue
from essgui.io.cache import cached, is_cached
from essgui.io.content import check_readable
from essgui.io.dataset_file import DatasetSpec, FileSpec, checked, read_dataset_file
from essgui.io.downloads import checksum, fetch, string_spec
from essgui.io.formats import descriptions
from essgui.io.snapshot import PICKLED_BY, dataset_from_bytes, dataset_to_bytes

_WORTH_CACHING = 100_000  # bytes
_SLOW_TO_CHECK = 100_000_000
_HEAD_START = 0.1


def find_spec(dataset: str | PathLike[str]) -> DatasetSpec:
    """From a catalogue name, `string-TAXON` or the path of a dataset file."""
    name = fspath(dataset)
    if spec := _catalogued(name):
        return spec
    if name.lower().endswith(".essgui"):
        raise InputError(
            "This is a project, not a dataset. Open it by giving its name with no flag, or use "
            "`essgui report`.",
            name,
        )
    if not Path(name).exists() and not name.lower().endswith(".toml"):
        raise _unknown(name)
    spec = read_dataset_file(Path(name))
    if spec.base in (None, catalogue.DEMO):
        return spec
    if not (base := _catalogued(spec.base or "")):
        raise _unknown(spec.base or "")
    settings = {name: getattr(spec, name) for name in spec.model_fields_set - {"base", "files"}}
    return base.with_files(list(spec.files)).changed(**settings)


def _catalogued(name: str) -> DatasetSpec | None:
    if name == catalogue.DEMO:
        return DatasetSpec(base=name)
    if name in catalogue.names():
        return checked(DatasetSpec, catalogue.described(name), name)
    string = re.fullmatch(r"string-(\d{1,9})(-functional)?", name)
    return string_spec(int(string[1]), not string[2]) if string else None


def _unknown(name: str) -> EssguiError:
    return EssguiError(
        f"There is no dataset called {name!r}. Choose {', '.join(catalogue.names())}, "
        "string-TAXON for an organism in STRING, or a dataset file (.toml)."
    )


def on_disk(spec: DatasetSpec, progress: Progress = SILENT) -> DatasetSpec:
    """The same description with every file at a local path, downloaded if need be."""
    sizes = [(file.size or 10**7) * bool(file.url) for file in spec.files]
    files, done, total = [], 0, max(sum(sizes), 1)
    for file, size in zip(spec.files, sizes, strict=True):
        stretch = progress.part(done / total, (done := done + size) / total)
        files.append(file.changed(path=str(fetch(file, stretch))) if file.url else file)
    return spec.changed(files=tuple(files))


def load_dataset(
    spec: DatasetSpec, progress: Progress = SILENT, base: Dataset | None = None
) -> Dataset:
    """`base` is a dataset in memory that the files add to."""
    if base is None and spec.base == catalogue.DEMO and not spec.of_role("network"):
        base = simulate()
    if base and not spec.files and spec.complete is None:
        return credited(base, spec, [])
    share = 0.5 if any(file.url for file in spec.files) else 0.0
    local = on_disk(spec, progress.part(0, share))
    reading = progress.part(share, 1)

    def assemble(stretch: Progress) -> Dataset:
        from essgui.io.assembly import Assembly

        return Assembly(local, base, stretch).dataset()

    size = sum(check_readable(Path(file.path)) for file in local.files)
    if base or size < _WORTH_CACHING:
        return credited(assemble(reading), spec, checksums(local, Progress(stop=progress.stop)))
    described = ["dataset", PICKLED_BY, spec.model_dump_json(), descriptions()]
    fresh = None
    if size < _SLOW_TO_CHECK or is_cached([*described, size]):
        digests = checksums(local, reading.part(0, 0.1))
    else:  # it has not been read before, so reading need not wait for the checksums
        fresh, digests = _read_and_check(assemble, local, reading)
        cached([*described, size], bytes, bytes, bytes)
    dataset = cached(
        [*described, *digests],
        lambda: fresh or assemble(reading.part(0.1, 1)),
        dataset_to_bytes,
        dataset_from_bytes,
    )
    return credited(dataset, spec, digests)


def _read_and_check(
    assemble: Callable[[Progress], Dataset], local: DatasetSpec, progress: Progress
) -> tuple[Dataset, list[str]]:
    """The checksums start late, and so end on the core that building the network leaves free."""
    with ThreadPoolExecutor(1) as pool:
        checking = cache(lambda: pool.submit(checksums, local, Progress(stop=progress.stop)))

        def watch(share: float, text: str) -> None:
            progress.update(share, text)
            if share > _HEAD_START:
                checking()

        return assemble(Progress(watch, stop=progress.stop)), checking().result()


def checksums(local: DatasetSpec, progress: Progress = SILENT) -> list[str]:
    step = 1 / max(len(local.files), 1)
    return [
        (file.url and file.sha256)
        or checksum(Path(file.path), progress.part(i * step, (i + 1) * step))
        for i, file in enumerate(local.files)
    ]


def credited(dataset: Dataset, spec: DatasetSpec, digests: list[str]) -> Dataset:
    """With its files' credits and checksums, and the way to load it again."""
    sources = [_source(file, digest) for file, digest in zip(spec.files, digests, strict=True)]
    repeatable = spec.base is not None or bool(spec.of_role("network"))
    provenance = dataset.provenance.model_copy(
        update={
            "sources": (*dataset.provenance.sources, *sources),
            "spec": spec.plain() if repeatable else {},
            "arguments": load_arguments(spec) if repeatable else (),
        }
    )
    return replace(dataset, provenance=provenance)


def _source(file: FileSpec, digest: str) -> Source:
    credit = file.model_dump(include={"role", "citation", "licence", "url", "note"})
    return Source(file=file.name, sha256=digest, **credit)


def load_arguments(spec: DatasetSpec) -> tuple[str, ...]:
    """The flags that give this description, or nothing if only a dataset file can."""
    start = _catalogued(spec.base or spec.name) or DatasetSpec()
    words = ["--dataset", spec.base or spec.name] if start.files or start.base else []
    theirs = {(file.role, file.path, file.url): file for file in start.files}
    own = [file for file in spec.files if (file.role, file.path, file.url) not in theirs]
    expected = start.with_files(own)
    if spec.simulated or any(file.url for file in own) or len(expected.files) != len(spec.files):
        return ()
    for file in spec.files:
        usual = theirs.get((file.role, file.path, file.url)) or FileSpec(
            role=file.role, path=file.path
        )
        words += [f"--{file.role.replace('_', '-')}", file.path] * (file in own)
        for option, value in file:
            if value == getattr(usual, option) or option in ("citation", "licence", "note"):
                continue
            listed = [*map(str, value)] if isinstance(value, tuple) else [str(value)]
            if (
                len(spec.of_role(file.role)) > 1
                or not isinstance(value, str | float | bool | tuple)
                or any("," in item for item in listed)
            ):
                return ()
            words += ["--set", f"{file.role}.{option}={','.join(listed)}"]
    words += ["--aliases" if spec.aliases else "--no-aliases"] * (spec.aliases != start.aliases)
    if spec.complete is not None:
        words += ["--answer-key", "complete" if spec.complete else "partial"]
    return tuple(words)
