"""From a path to text: archives, encodings and line ends."""

from __future__ import annotations

import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from essgui.data.errors import InputError
from essgui.data.progress import SILENT, Progress
from essgui.io import limits
from essgui.io.dataset_file import FileSpec, Question

_BLOCK = 4 * 2**20  # a larger piece leaves the processor's cache between one look and the next
_COMPRESSION = {".gz": "gzip", ".bz2": "bz2", ".xz": "xz"}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)


def check_readable(path: Path) -> int:
    """The file's size, or the reason that it can't be read."""
    try:
        if path.is_dir():
            raise InputError("This is a folder. Choose a file in it.", path)
        if not path.is_file():
            raise InputError(f"There is no such file in {path.parent.resolve()}.", path)
        path.open("rb").close()
    except (OSError, ValueError) as error:
        raise InputError(f"The file can't be opened: {error}.", path) from None
    if (size := path.stat().st_size) > limits.FILE_BYTES:
        raise too_large(path, limits.FILE_BYTES)
    return size


def too_large(path: str | Path, limit: int) -> InputError:
    return InputError(
        f"It holds more than the limit of {limit // 2**20:,} MB for such a file. Use a file for "
        "one organism, as a plain table.",
        path,
    )


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return not {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}.isdisjoint(archive.namelist())


def data_members(archive: zipfile.ZipFile) -> list[str]:
    """An archive's files, less those that its maker's system or a read-me added."""
    names = [name for name in archive.namelist() if not name.endswith("/")]
    extras = (".", "readme", "licen", "thumbs.db")
    return [name for name in names if not PurePosixPath(name).name.lower().startswith(extras)]


def _member(archive: zipfile.ZipFile, file: FileSpec) -> zipfile.ZipInfo:
    members = data_members(archive)
    if not members:
        raise InputError("The archive holds no data file.", file.path)
    if file.member not in members and (file.member or len(members) > 1):
        cause = f"The archive holds {', '.join(members[:8])}. Which of them is meant?"
        raise Question(cause, file, "member", members)
    member = archive.getinfo(file.member or members[0])
    if member.flag_bits & 1:
        raise InputError("The archive has a password. Unpack it first.", file.path)
    if member.file_size > limits.FILE_BYTES:
        raise too_large(file.path, limits.FILE_BYTES)
    return member


def check_expansion(path: str | Path, packed: int, unpacked: int) -> None:
    if unpacked > max(4 * _BLOCK, limits.EXPANSION * packed):
        raise InputError(
            f"It unpacks to more than {limits.EXPANSION} times its size, which no real table "
            "does. If you trust it, unpack it first.",
            path,
        )


@contextmanager
def _opened(file: FileSpec) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The file on disk, and its content unpacked."""
    with ExitStack() as stack:
        stream: IO[bytes]
        raw = stream = stack.enter_context(Path(file.path).open("rb"))
        name = file.name
        if raw.peek(4).startswith(b"PK\x03\x04"):
            archive = stack.enter_context(zipfile.ZipFile(raw))
            if is_workbook(archive):
                raw.seek(0)
            else:
                member = _member(archive, file)
                stream, name = stack.enter_context(archive.open(member)), member.filename
        # fsspec.open would take brackets and stars in a file's name for a pattern.
        if compression := _COMPRESSION.get(PurePosixPath(name).suffix.lower()):
            from fsspec.compression import compr

            stream = stack.enter_context(compr[compression](stream, mode="rb"))
        yield raw, stream


def _to_line_end(raw: IO[bytes], count: int, plain: bool) -> int:
    """A piece that ends with its line needs no cutting and joining, which would copy it."""
    if plain:
        start = raw.tell()
        raw.seek(start + count)
        count += len(raw.readline(4096))
        raw.seek(start)
    return count


def byte_blocks(
    file: FileSpec, progress: Progress = SILENT, limit: int = limits.FILE_BYTES
) -> Iterator[bytes]:
    """The unpacked content, piece by piece."""
    size, total = check_readable(Path(file.path)), 0
    try:
        with _opened(file) as (raw, stream):
            while block := stream.read(_to_line_end(raw, _BLOCK, stream is raw)):
                total += len(block)
                check_expansion(file.path, raw.tell(), total)
                if total > limit:
                    raise too_large(file.path, limit)
                progress.update(raw.tell() / max(size, 1))
                yield block
    except _DAMAGE as error:
        raise InputError(
            f"The file is damaged, cut short or not packed as its name says ({error}). "
            "Download it again, or correct the ending of its name.",
            file.path,
        ) from None


def read_bytes(file: FileSpec, progress: Progress = SILENT) -> bytes:
    return b"".join(byte_blocks(file, progress, limits.DOCUMENT_BYTES))


def _utf8(raw: bytes, path: str) -> bytes:
    """As UTF-8 with Unix line ends."""
    if not raw.isascii():
        from bs4 import UnicodeDammit

        text = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
        raw = unicodedata.normalize("NFC", text).replace("\ufeff", "").encode(errors="replace")
    if b"\0" in raw:
        raise InputError(
            "This is not a text or Excel file. Save it as CSV (UTF-8); if it is compressed, its "
            "name must end in .gz or .zip.",
            path,
        )
    return raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in raw else raw


def text_blocks(file: FileSpec, progress: Progress = SILENT) -> Iterator[bytes]:
    """The content as UTF-8, in pieces that end at the end of a row."""
    rest = b""
    for block in byte_blocks(file, progress):
        if b"\0" in block:  # UTF-16 can't be cut at a line-end byte
            yield _utf8(read_bytes(file), file.path)
            return
        if len(block) < _BLOCK:
            rest += block
        elif end := _last_row_end(block, rest):
            yield _utf8(rest + block[:end], file.path)
            rest = block[end:]
        elif len(rest := rest + block) > limits.LINE_BYTES:
            raise InputError("A line is over 8 MB long, so this is not a table.", file.path)
    if rest:
        yield _utf8(rest, file.path)


def _last_row_end(block: bytes, before: bytes) -> int:
    last = end = block.rfind(b"\n") + 1 or block.rfind(b"\r") + 1
    if b'"' in block:  # a line break inside quotes is not the end of a row
        quotes = before.count(b'"') + block.count(b'"', 0, end)
        for _ in range(20):
            if quotes % 2 == 0 and end:
                return end
            earlier = block.rfind(b"\n", 0, max(end - 1, 0)) + 1
            quotes, end = quotes - block.count(b'"', earlier, end), earlier
    return last


def decoded(raw: bytes, path: str) -> str:
    return _utf8(raw, path).decode()


def read_text(path: Path) -> str:
    return decoded(read_bytes(FileSpec(role="names", path=str(path))), str(path))
