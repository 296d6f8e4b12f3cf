"""What can be said of methods and candidates with no answer key."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from essgui.api.datasets import as_dataset
from essgui.api.rankings import candidates_of, methods_named
from essgui.api.seeds import Seeds, seed_indices
from essgui.api.values import several
from essgui.data.defaults import BENCH_BUDGET, CUTOFFS, RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.evaluation import stability as reruns
from essgui.evaluation.comparison import reasons, recover_each
from essgui.evaluation.recovery import recommend, recovery_table
from essgui.io.table_writer import labelled
from essgui.methods.registry import available_methods, default_method, find_method


def recovery(
    dataset: Any,
    seeds: Seeds = None,
    methods: str | Iterable[str] | None = None,
    *,
    current: str | None = None,
    cutoffs: int | Sequence[int] = CUTOFFS,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """How early each method finds seeds that were hidden from it: a row a method and cut-off.

    `seeds` default to the dataset's known essential proteins, and `methods` to all that can run.
    `lead` compares a method with `current` (CEPPK, or CPPK without expression).
    `attrs["recommended"]` is the key of a clearly better method or None; `attrs["note"]` says why.
    """
    loaded = as_dataset(dataset)
    evidence = loaded.evidence
    known = np.flatnonzero(loaded.key.essential) if seeds is None else seed_indices(loaded, seeds)
    base = find_method(current, evidence) if current else default_method(evidence)
    if methods is None:
        rivals = [method.affordable(evidence) for method in available_methods(evidence)]
    else:
        rivals = methods_named(methods, evidence)
    chosen = list(dict.fromkeys([base, *rivals]))
    found = recover_each(evidence, known, chosen, random_state, progress)
    if base.key in found.problems or (found.problems and methods is not None):
        raise EssguiError(reasons(found.problems))
    result = found.recovery(evidence.network.size, np.unique(known), chosen)
    better, sentence = recommend(result, base)
    table = labelled(recovery_table(result, base, several(cutoffs)), loaded)
    table.attrs["recommended"] = better and better.key
    table.attrs["note"] = f"{sentence} {reasons(found.problems)}".strip()
    return table


def stability(
    dataset: Any,
    seeds: Seeds,
    method: str | None = None,
    top: int = BENCH_BUDGET,
    *,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """How often each protein is in the `top` when seeds are dropped and interactions changed.

    The rows are the proteins that are in the top, or that were in any rerun, by rank. A protein
    that only the reruns reach has no rank.
    """
    found = candidates_of(dataset, seeds, method, progress.part(0, 0.1))
    loaded, run, rest = found.dataset, found.run, progress.part(0.1, 1)
    shares = reruns.stability(
        loaded.evidence, found.method, run.seeds, top, random_state=random_state, progress=rest
    )
    listed = np.union1d(run.picks[:top], np.flatnonzero(shares > 0))
    table = pd.DataFrame(
        {
            "rank": pd.Series(run.rank[listed], dtype="Int64").replace(0, pd.NA),
            "protein": loaded.network.proteins[listed],
            "name": loaded.names.name[listed],
            "stability": shares[listed],
        }
    )
    return labelled(table.sort_values("rank", kind="stable", ignore_index=True), loaded)
