"""Writing a file so that it is either whole or as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from essgui.data.errors import EssguiError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a draft beside `path`, with its extension, which takes its place once written."""
    target = Path(path).resolve()
    draft = target.with_name(f".essgui-{secrets.token_hex(6)}{target.suffix}")
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise EssguiError(
            f"Could not write {path}: {error.strerror or error}. "
            "Choose another folder or name, or free some space."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
