"""Loading: a STRING-style file of 14 million rows against pandas, and the catalogue's datasets.

Each measurement runs in a process of its own, with an empty cache, after its imports.
"""

import gc
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from harness import duration, peak_megabytes, print_table

PROTEINS, ROWS, REPEATS = 19_700, 14_000_000, 7


def write_string_file(path: Path) -> None:
    """Simulated: sorted by the first protein, with most scores low, as STRING's files are."""
    import numpy as np
    import pyarrow as pa
    import pyarrow.csv

    random = np.random.default_rng(0)
    names = pa.array([f"9606.SIMP{n:011d}" for n in random.choice(500_000, PROTEINS, False)])
    first = np.sort(random.integers(0, PROTEINS, ROWS))
    options = pa.csv.WriteOptions(include_header=False, delimiter=" ", quoting_style="none")
    with path.open("wb") as stream:
        stream.write(b"protein1 protein2 combined_score\n")
        for part in np.array_split(first, 28):
            scores = np.minimum(150 + random.exponential(125, len(part)), 999).astype(int)
            second = random.integers(0, PROTEINS, len(part))
            table = pa.table([names.take(part), names.take(second), scores], list("abs"))
            pa.csv.write_csv(table, stream, options)


def measure(task: str, source: str) -> dict[str, float]:
    import pandas as pd

    import essgui
    import essgui.io.assembly
    from essgui.data.errors import Cancelled
    from essgui.data.progress import Progress

    essgui.simulate(100)  # loads the compiled code
    moments: list[float] = []

    def watch(share: float, _: str) -> None:
        moments.append(time.perf_counter())
        if task == "cancel" and share > 0.4 and not progress.stop.is_set():
            progress.stop.set()
            del moments[:-1]

    progress, load = Progress(watch), essgui.load
    gc.collect()  # or the collection that the imports have made due would be timed
    start, cpu = time.perf_counter(), time.process_time()
    if task in ("c", "pyarrow"):
        pd.read_csv(source, sep=" ", engine=task)
    elif task == "catalogue":
        load(source)
    else:
        try:
            load(network=source, progress=progress)
        except Cancelled:
            start = moments[0]
    end = time.perf_counter()
    silence = max(b - a for a, b in zip([start, *moments], [*moments, end], strict=True))
    cpu = time.process_time() - cpu
    return {"seconds": end - start, "cpu": cpu, "peak": peak_megabytes(), "silence": silence}


def apart(task: str, source: object, home: Path) -> dict[str, float]:
    from essgui.data.folders import cache_folder

    places = {"ESSGUI_HOME": str(home), "NUMBA_CACHE_DIR": str(cache_folder() / "compiled")}
    command = [sys.executable, __file__, task, str(source)]
    return json.loads(subprocess.check_output(command, env=os.environ | places) or "{}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        path = folder / "simulated.protein.links.txt"
        apart("write", path, folder)

        tasks = {
            "pandas.read_csv, C engine": "c",
            "pandas.read_csv, pyarrow engine": "pyarrow",
            "essgui.load, first time": "load",
        }

        def best(task: str, homes: Iterable[int]) -> dict[str, float]:
            runs = [apart(task, path, folder / f"{task}{home}") for home in homes]
            return min(runs, key=lambda run: run["seconds"])

        runs = {name: best(task, range(REPEATS)) for name, task in tasks.items()}
        runs["essgui.load, again"] = best("load", [0] * REPEATS)
        peer = min(run["seconds"] for name, run in runs.items() if "pandas" in name)
        print_table(
            ["14 million rows", "Time", "CPU time", "Peak memory", "Time / fastest pandas"],
            (
                [
                    name,
                    duration(r["seconds"]),
                    duration(r["cpu"]),
                    f"{r['peak']:,.0f} MB",
                    f"{r['seconds'] / peer:.2f}",
                ]
                for name, r in runs.items()
            ),
        )
        print(
            f"Longest gap in progress: {duration(runs['essgui.load, first time']['silence'])}. "
            f"A cancel took {duration(best('cancel', [0])['seconds'])}.\n"
        )
        if os.environ.get("ESSGUI_DATA"):
            print_table(
                ["Dataset", "First load", "Again", "Peak memory"],
                (
                    [
                        name,
                        duration(first["seconds"]),
                        duration(again["seconds"]),
                        f"{first['peak']:,.0f} MB",
                    ]
                    for name in ("yeast-dip", "ecoli-string", "human-menche")
                    for first, again in [[apart("catalogue", name, folder) for _ in range(2)]]
                ),
            )


if __name__ == "__main__":
    if sys.argv[1:2] == ["write"]:
        write_string_file(Path(sys.argv[2]))
    elif sys.argv[1:]:
        print(json.dumps(measure(*sys.argv[1:])))
    else:
        main()
