"""Spreading independent pieces of work over the cores."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ContextDecorator, ExitStack
from functools import lru_cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from essgui.data.progress import SILENT, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_POOL_NAME = "essgui-core"


def thread_count() -> int:
    """All cores, unless `ESSGUI_THREADS` says otherwise."""
    chosen = os.environ.get("ESSGUI_THREADS", "")
    return max(1, int(chosen)) if chosen.isdecimal() else os.cpu_count() or 1


@lru_cache(1)
def _thread_pools(_module_count: int) -> ThreadpoolController:
    """Looked for again after any import, since numpy and scipy each bring a BLAS."""
    return ThreadpoolController()


class OneBlasThread(ContextDecorator):
    """BLAS keeps to its caller's thread for as long as any thread is inside this context.

    Its helpers spin while they wait for a core, and scipy keeps the interpreter meanwhile. On
    busy cores, that makes many small products several times slower and stalls the window.
    """

    def __init__(self) -> None:
        self._lock, self._inside, self._limits = threading.RLock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            blas = _thread_pools(len(sys.modules)).select(user_api="blas")
            if any(library["num_threads"] != 1 for library in blas.info()):
                self._limits.enter_context(blas.limit(limits=1))
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._limits.close()


ONE_BLAS_THREAD = OneBlasThread()


def parallel_map(
    work: Callable[[Item], Result], items: Iterable[Item], progress: Progress = SILENT
) -> Iterator[Result]:
    """Yield `work(item)` in the order of the items, so sums don't depend on the thread count.

    Cancellation is noticed between items: keep each well under a second. A call from inside
    another runs on its own thread, since the cores are already busy.
    """
    pending = list(items)

    def checked(item: Item) -> Result:
        progress.check()
        return work(item)

    nested = threading.current_thread().name.startswith(_POOL_NAME)
    threads = 1 if nested else max(1, min(thread_count(), len(pending)))
    with ExitStack() as stack:
        results: Iterator[Result] = map(checked, pending)
        if threads > 1:
            stack.enter_context(ONE_BLAS_THREAD)
            pool = ThreadPoolExecutor(threads, _POOL_NAME)
            stack.callback(pool.shutdown, cancel_futures=True)
            results = pool.map(checked, pending)
        for done, result in enumerate(results, 1):
            progress.update(done / len(pending))
            yield result
