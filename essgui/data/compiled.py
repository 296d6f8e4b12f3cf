"""The decorator for compiled loops.

A cached kernel keeps the old code of any kernel it calls in another file, so kernels that call
each other share a file. Use `parallel.parallel_map`, never `parallel=True`: numba's fallback
threading layer aborts the process when two threads enter it.
"""

import atexit
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from typing import Any

import numba

from essgui.data.folders import cache_folder


def _writable_cache() -> str:
    """A folder for machine code that works when the installation is read-only."""
    folder = cache_folder() / "compiled"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        scratch = tempfile.mkdtemp(prefix="essgui-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        return scratch
    return str(folder)


if not os.environ.get("NUMBA_CACHE_DIR"):
    os.environ["NUMBA_CACHE_DIR"] = _writable_cache()
    numba.core.config.reload_config()


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compile on first use, keep the result on disk, and run without the interpreter lock."""
    if function is None:
        return partial(kernel, **options)
    return numba.njit(cache=True, nogil=True, **options)(function)
