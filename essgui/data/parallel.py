"""Spreading independent pieces of work over the cores."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from essgui.data.progress import SILENT, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_POOL_NAME = "essgui-core"


def thread_count() -> int:
    """All cores, unless `ESSGUI_THREADS` says otherwise."""
    chosen = os.environ.get("ESSGUI_THREADS", "")
    return max(1, int(chosen)) if chosen.isdecimal() else os.cpu_count() or 1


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
    pool = ThreadPoolExecutor(threads, _POOL_NAME)
    try:
        results = map(checked, pending) if threads == 1 else pool.map(checked, pending)
        for done, result in enumerate(results, 1):
            progress.update(done / len(pending))
            yield result
    finally:
        pool.shutdown(cancel_futures=True)
