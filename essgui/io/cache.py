"""Results kept on disk between runs, keyed by their inputs and by the code that made them.

The cache only ever saves time: an entry that is damaged, or cannot be written, is computed again.
"""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from essgui.data.folders import cache_folder

Value = TypeVar("Value")

LARGEST_BYTES = 1 << 30
_LAYERS = ("data", "io", "methods")
_CHECKSUM_BYTES = 32


def cached(
    key: Sequence[object],
    compute: Callable[[], Value],
    encode: Callable[[Value], bytes],
    decode: Callable[[bytes], Value],
) -> Value:
    """The stored value, or `compute()`. `key` holds texts and numbers that cover every input."""
    entry = _entry(key)
    with suppress(OSError):
        stored = entry.read_bytes()
        checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _checksum(entry, content):
            with suppress(OSError):
                os.utime(entry)
            return decode(content)
    value = compute()
    with suppress(OSError):
        content = encode(value)
        entry.parent.mkdir(parents=True, exist_ok=True)
        with entry.open("wb") as stream:  # if this is cut short, the checksum tells
            stream.writelines([_checksum(entry, content), content])
        _trim(entry.parent)
    return value


def is_cached(key: Sequence[object]) -> bool:
    return os.access(_entry(key), os.R_OK)


def _entry(key: Sequence[object]) -> Path:
    name = hashlib.sha256(ascii([_code_version(), *key]).encode()).hexdigest()
    return cache_folder() / "results" / name


def _checksum(entry: Path, content: bytes) -> bytes:
    digest = hashlib.sha256(entry.name.encode())
    digest.update(content)
    return digest.digest()


@cache
def _code_version() -> str:
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    for layer in _LAYERS:
        for source in sorted((package / layer).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()


def _trim(folder: Path) -> None:
    """Drop the entries that have gone unused for longest."""
    entries = [(entry, entry.stat()) for entry in folder.iterdir()]
    kept = 0
    for entry, facts in sorted(entries, key=lambda pair: -pair[1].st_mtime):
        kept += facts.st_size
        if kept > LARGEST_BYTES:
            entry.unlink(missing_ok=True)
