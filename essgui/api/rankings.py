"""Candidates and scores."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from essgui.api.datasets import as_dataset
from essgui.api.seeds import Seeds, seed_indices
from essgui.api.values import check_steps, listed
from essgui.data.defaults import RANDOM_STATE, STEPS
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.progress import SILENT, Progress
from essgui.io.table_writer import labelled
from essgui.methods.method import Method
from essgui.methods.registry import METHODS, default_method, find_method
from essgui.workspace.candidates import Candidates


def expand(
    dataset: Any,
    seeds: Seeds,
    method: str | None = None,
    steps: int = STEPS,
    *,
    novel: bool = False,
    stability: int | None = None,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> pd.DataFrame:
    """The first `steps` candidates, in the order that they join the seeds.

    The default method is CEPPK, or CPPK without expression. `novel` leaves out picks known to be
    essential. `stability=k` adds how often each pick stays in the top k under perturbation.
    """
    check_steps(steps)
    return candidates_of(dataset, seeds, method, progress).table(
        steps, novel=novel, stability=stability, random_state=random_state, progress=progress
    )


def candidates_of(dataset: Any, seeds: Seeds, method: str | None, progress: Progress) -> Candidates:
    """A whole run of a method, or of the default one, without steering."""
    if not isinstance(method, str | None):
        raise EssguiError(f"Name one method, such as 'cppk', not {method!r}.")
    loaded = as_dataset(dataset)
    evidence = loaded.evidence
    chosen = find_method(method, evidence) if method else default_method(evidence)
    run = chosen.run(evidence, seed_indices(loaded, seeds), progress=progress)
    return Candidates(loaded, chosen, run)


def rank(
    dataset: Any, methods: str | Iterable[str], seeds: Seeds = None, *, progress: Progress = SILENT
) -> pd.DataFrame:
    """A row for each protein and a column for each method; higher is more essential.

    A method that uses seeds leaves the seeds' cells empty.
    """
    loaded = as_dataset(dataset)
    chosen = methods_named(methods, loaded.evidence)
    indices = seed_indices(loaded, seeds)
    table = pd.DataFrame({"protein": loaded.network.proteins, "name": loaded.names.name})
    for done, method in enumerate(chosen):
        part = progress.part(done / len(chosen), (done + 1) / len(chosen))
        part.update(0, method.name)
        table[method.key] = method.rank(loaded.evidence, indices, part).scores
    return labelled(table, loaded)


def list_methods() -> pd.DataFrame:
    """Every method, with what it needs and where it was published."""
    rows = [
        (m.key, m.name, ", ".join(("seeds",) * m.uses_seeds + m.needs), m.explanation, m.citation)
        for m in METHODS.values()
    ]
    return pd.DataFrame(rows, columns=["key", "name", "needs", "explanation", "citation"])


def methods_named(keys: str | Iterable[str], evidence: Evidence) -> list[Method]:
    """From a list of keys, or one string of them separated by commas. Repeats count once."""
    if not (named := listed(keys)):
        raise EssguiError("Choose at least one method.")
    return list(dict.fromkeys(find_method(key, evidence) for key in named))
