"""Timing and reporting that the benchmarks share."""

import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Sequence


def seconds(work: Callable[[], object], repeats: int = 5, warm_up: bool = True) -> float:
    """The median wall time. The warm-up leaves compilation and imports out of it."""
    if warm_up:
        work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_megabytes(usage: resource.struct_rusage | None = None) -> float:
    """The highest resident memory so far, of this process unless another's usage is given."""
    peak = (usage or resource.getrusage(resource.RUSAGE_SELF)).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def duration(value: float) -> str:
    return f"{value:.3g} s" if value >= 0.9995 else f"{1000 * value:.3g} ms"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, each row as soon as it is measured."""
    print("| " + " | ".join(header) + " |\n|" + " --- |" * len(header), flush=True)
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
