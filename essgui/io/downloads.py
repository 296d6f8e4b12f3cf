"""Finding a catalogue file in ESSGUI_DATA or the cache, or else downloading it."""

from __future__ import annotations

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from essgui.data.errors import EssguiError, InputError
from essgui.data.folders import cache_folder
from essgui.data.progress import SILENT, Progress
from essgui.io import limits
from essgui.io.content import check_readable, too_large
from essgui.io.dataset_file import DatasetSpec, FileSpec

STRING_ADDRESS = "https://stringdb-downloads.org/download/{kind}.v12.0/{name}"
TIMEOUT_SECONDS = 30.0
STRING_ORGANISMS = {
    3702: "Arabidopsis thaliana",
    224308: "Bacillus subtilis 168",
    6239: "Caenorhabditis elegans",
    7955: "Danio rerio",
    7227: "Drosophila melanogaster",
    511145: "Escherichia coli K-12 MG1655",
    9606: "Homo sapiens",
    10090: "Mus musculus",
    83332: "Mycobacterium tuberculosis H37Rv",
    208964: "Pseudomonas aeruginosa PAO1",
    4932: "Saccharomyces cerevisiae",
    93061: "Staphylococcus aureus NCTC 8325",
}


def checksum(path: Path, progress: Progress = SILENT) -> str:
    size, digest, block = check_readable(path), hashlib.sha256(), bytearray(2**20)
    with path.open("rb", buffering=0) as stream:
        while count := stream.readinto(block):
            digest.update(memoryview(block)[:count])
            progress.update(stream.tell() / max(size, 1))
    return digest.hexdigest()


def string_spec(taxon: int, physical: bool = True, min_score: float | None = None) -> DatasetSpec:
    """Any organism in STRING, with its names."""
    links = "protein.physical.links" if physical else "protein.links"
    files = []
    for role, kind in (("network", links), ("names", "protein.info"), ("names", "protein.aliases")):
        name = f"{taxon}.{kind}.v12.0.txt.gz"
        files.append(
            FileSpec(
                role=role,
                path=f"string/{name}",
                url=STRING_ADDRESS.format(kind=kind, name=name),
                min_score=min_score if role == "network" else None,
                citation="STRING 12.0",
                licence="CC BY 4.0",
            )
        )
    name = f"string-{taxon}" + "-functional" * (not physical)
    title = f"{STRING_ORGANISMS.get(taxon, f'Taxon {taxon}')} (STRING)"
    return DatasetSpec(name=name, title=title, taxon=taxon, files=tuple(files))


def _places(file: FileSpec) -> tuple[Path | None, Path]:
    """Where a file would be in ESSGUI_DATA, and where it is kept once downloaded."""
    relative = PurePosixPath(file.path.replace("\\", "/"))
    if relative.is_absolute() or ".." in relative.parts or ":" in file.path or not relative.name:
        raise InputError("A file with a url needs a plain relative path.", file.path)
    # Keyed by address too, so that one dataset file can't put its content in another's place.
    key = hashlib.sha256(f"{file.url} {file.sha256}".encode()).hexdigest()[:16]
    folder = os.environ.get("ESSGUI_DATA")
    return Path(
        folder, relative
    ) if folder else None, cache_folder() / "downloads" / key / relative.name


def is_at_hand(file: FileSpec) -> bool:
    """Whether it can be read with no download."""
    places = _places(file) if file.url else [Path(file.path)]
    return any(place and place.is_file() for place in places)


def fetch(file: FileSpec, progress: Progress = SILENT) -> Path:
    """A checked copy of a file that has an address. ESSGUI_DATA is never written to."""
    offline, kept = _places(file)
    if offline and offline.is_file():
        if file.sha256 and checksum(offline) != file.sha256:
            raise InputError(
                f"The copy in ESSGUI_DATA ({offline}) is not the expected file: its checksum "
                f"differs. Replace it from {file.url}, or remove it.",
                offline,
            )
        return offline
    if not kept.is_file() or (file.sha256 and checksum(kept) != file.sha256):
        progress.update(0, f"Downloading {file.name}")
        _download(file, kept, progress)
    return kept


@dataclass
class _Bar:
    """What pooch takes for a progress bar. It cancels by raising."""

    file: FileSpec
    progress: Progress
    total: int = 0
    done: int = 0

    def update(self, count: int) -> None:
        self.done += count
        if max(self.total, self.done) > limits.FILE_BYTES:
            raise too_large(self.file.path, limits.FILE_BYTES)
        self.progress.update(self.done / (self.total or self.file.size or self.done + 10**7))

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        """There is nothing to put away."""


def _download(file: FileSpec, target: Path, progress: Progress) -> None:
    from concurrent.futures import Future, wait
    from threading import Thread

    import pooch
    import requests

    if not file.url.startswith(("https://", "http://")):
        raise InputError(f"{file.url} is not a web address.", file.path)
    pooch.get_logger().setLevel("ERROR")
    downloader = pooch.HTTPDownloader(_Bar(file, progress), 2**15, timeout=TIMEOUT_SECONDS)
    outcome: Future[str] = Future()

    def transfer() -> None:
        try:
            known = file.sha256 or None
            outcome.set_result(
                pooch.retrieve(file.url, known, target.name, target.parent, downloader=downloader)
            )
        except BaseException as error:
            outcome.set_exception(error)

    # A stalled connection can't be interrupted, so a cancelled one is left to time out by itself.
    Thread(target=transfer, name="essgui-download", daemon=True).start()
    while not wait([outcome], 0.1).done:
        progress.check()
    try:
        outcome.result()
    except requests.HTTPError as error:
        status = error.response.status_code if error.response is not None else 0
        cause = f"the server answered {status}"
        if status == 404 and file.path.startswith("string/"):
            cause = "STRING has no such organism (for bacteria it lists strains, such as 511145)"
        raise _failed(file, cause) from None
    except requests.RequestException as error:
        cut = isinstance(error, requests.exceptions.ChunkedEncodingError)
        stalled = "timed out" in str(error)
        cause = (
            "the connection was cut"
            if cut
            else "the server stopped answering"
            if stalled
            else "the server can't be reached"
        )
        raise _failed(file, cause) from None
    except ValueError:
        raise _failed(file, "its checksum is not the expected one") from None
    except OSError as error:
        raise _failed(file, f"it can't be stored in {target.parent} ({error.strerror})") from None


def _failed(file: FileSpec, cause: str) -> EssguiError:
    return EssguiError(
        f"Could not download {file.name}: {cause}. Try again, or fetch {file.url} yourself, save "
        f"it as {file.path} in a folder, and set ESSGUI_DATA to that folder."
    )
