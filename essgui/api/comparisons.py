"""Comparing methods on one set of seeds, and studying them over many."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from essgui.api.datasets import as_dataset
from essgui.api.rankings import methods_named
from essgui.api.seeds import Seeds, seed_indices
from essgui.api.values import several
from essgui.data.dataset import Dataset
from essgui.data.defaults import CUTOFFS, RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.data.metrics import judge
from essgui.data.progress import SILENT, Progress
from essgui.evaluation import comparison
from essgui.evaluation.bootstrap import COMPARED, Bootstrap
from essgui.evaluation.choices import choices, runnable
from essgui.evaluation.comparison import CUTOFF, NO_KEY, TopLists, reasons, seeds_note
from essgui.evaluation.perturbation import CHANGES
from essgui.evaluation.protocols import FOLDS, PERCENTS, Protocol
from essgui.evaluation.recovery import recommend, recovery_table
from essgui.evaluation.studies import PAPER_METHODS, run_study
from essgui.export.exhibits import labelled_exhibits, prepare_folder, write_exhibits
from essgui.figures.curves import all_plots
from essgui.figures.plot import Plot
from essgui.figures.recovery import lead_plot, recovery_plot
from essgui.figures.studies import study_plots
from essgui.io.seed_draws import SeedDraws, match_seed_draws
from essgui.io.table_writer import labelled
from essgui.methods.method import Method
from essgui.methods.registry import METHODS, default_method, find_method

TABLES = ("measures", "overlap", "unique")
Folder = str | PathLike[str] | None


def compare(
    dataset: Any,
    seeds: Seeds = None,
    methods: str | Iterable[str] | None = None,
    *,
    against: str | None = None,
    cutoff: int = CUTOFF,
    tops: int | Sequence[int] = CUTOFFS,
    table: str = "measures",
    include_seeds: bool = False,
    skip_unknown: bool = False,
    figures: Folder = None,
    figure_format: str = "png",
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
    on_slow: Callable[[str], None] | None = None,
) -> pd.DataFrame:
    """Methods side by side: by default all that can run without a wait of minutes.

    "measures" has a row a method: precision at `tops`, AUC, AUPR, the measures at `cutoff`, and
    its differences from `against` with 95% bootstrap intervals. Without a complete answer key it
    has seed recovery instead. "overlap" counts what the top lists share, and "unique" lists the
    proteins that only one of them has. `figures` is a folder for the plots.

    `attrs["note"]` says what was left out and why. `on_slow` is told of a long wait beforehand.
    """
    if table not in TABLES:
        raise EssguiError(f"There is no table called {table!r}. Choose from: {', '.join(TABLES)}.")
    tops = several(tops)
    if min(cutoff, min(tops, default=0)) < 1:
        raise EssguiError("Give cut-offs of 1 or more.")
    loaded = as_dataset(dataset)
    evidence, key, indices = loaded.evidence, loaded.key, seed_indices(loaded, seeds)
    known = np.union1d(indices, np.flatnonzero(key.essential))
    if not key.complete:
        include_seeds, skip_unknown, indices = False, False, indices if len(indices) else known
    chosen, notes = _choose(evidence, methods, None, on_slow)
    base = find_method(against, evidence) if against else None
    if methods is None and not len(indices):
        chosen = [method for method in chosen if not method.uses_seeds]
        notes.append("Give seeds to add the methods that start from them.")
    chosen += [base] if base and base not in chosen else []
    if figures is not None:
        prepare_folder(figures, figure_format)

    ranked = comparison.rank_each(evidence, indices, chosen, progress.part(0, 0.6))
    outcomes = {
        method: judge(ranking, key, indices, include_seeds=include_seeds, skip_unknown=skip_unknown)
        for method, ranking in ranked.require().items()
    }
    notes.append(reasons(ranked.problems))
    if base and base not in outcomes:
        raise EssguiError(ranked.problems[base.key])
    base = base or next(m for m in (default_method(evidence), *outcomes) if m in outcomes)
    rest, plots = progress.part(0.6, 1), dict[str, Plot]()
    if key.complete:
        notes.insert(0, seeds_note(len(indices), include_seeds) if len(indices) else "")
        plots = all_plots(
            outcomes, bold=base, limit=max(*tops, cutoff), include_seeds=include_seeds
        )
        result = comparison.measures_table(outcomes, cutoff, sorted(set(tops)))
        if table == "measures" and len(outcomes) > 1:
            gaps = Bootstrap(outcomes, random_state, rest).differences(base, cutoff)
            result = result.assign(against=base.key).join(_by_method(gaps), "method")
    elif table == "measures" or figures is not None:
        recovered = comparison.recover_each(evidence, known, list(outcomes), random_state, rest)
        if not recovered.places:
            raise EssguiError(f"There is no complete answer key. {reasons(recovered.problems)}")
        recovery = recovered.recovery(evidence.network.size, known, list(outcomes))
        notes = [NO_KEY, recommend(recovery, base).sentence, *notes, reasons(recovered.problems)]
        plots = {"recovery": recovery_plot(recovery, base), "lead": lead_plot(recovery, base)}
        result = recovery_table(recovery, base, tops)
    if table != "measures":
        lists = TopLists(outcomes, cutoff)
        result = lists.overlap_table() if table == "overlap" else lists.unique_table(loaded)
    if key.complete:
        result["seeds"] = "included" if include_seeds else "excluded"
    return _finish(result, loaded, notes, plots, figures, figure_format)


def study(
    dataset: Any,
    study: str = "repeats",
    methods: str | Iterable[str] | None = None,
    *,
    seed_counts: int | Sequence[int] | None = None,
    repeats: int | None = None,
    folds: int = FOLDS,
    changes: Sequence[str] = tuple(CHANGES),
    percents: Sequence[float] = PERCENTS,
    tops: int | Sequence[int] = CUTOFFS,
    seed_draws: SeedDraws = None,
    include_seeds: bool = False,
    skip_unknown: bool = False,
    each_trial: bool = False,
    figures: Folder = None,
    figure_format: str = "png",
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
    on_slow: Callable[[str], None] | None = None,
) -> pd.DataFrame:
    """Run "repeats", "seed-count", "cross-validation" or "robustness", by default as published.

    The table has a row for each method, setting and cut-off, with the mean precision and its 95%
    interval; or with `each_trial`, the trials behind those. Without a complete answer key it has
    seed recovery instead. `seed_draws` is a file with a seed set a line, or lists of names.
    """
    loaded = as_dataset(dataset)
    protocol = Protocol(
        study,
        None if seed_counts is None else several(seed_counts),
        repeats,
        folds,
        several(changes),
        several(percents),
        several(tops),
        match_seed_draws(loaded, seed_draws),
        skip_unknown,
        random_state,
    ).fitted(loaded.key)
    usual = [METHODS[key] for key in PAPER_METHODS]
    chosen, notes = _choose(loaded.evidence, methods, usual, on_slow)
    if figures is not None:
        prepare_folder(figures, figure_format)
    findings = run_study(loaded.evidence, loaded.key, chosen, protocol, progress)
    result = findings.trial_table(include_seeds) if each_trial else findings.table(include_seeds)
    notes += [findings.caveat, reasons(findings.problems)]
    plots = study_plots(findings, include_seeds) if figures is not None else {}
    return _finish(result, loaded, notes, plots, figures, figure_format)


def _choose(
    evidence: Evidence,
    named: str | Iterable[str] | None,
    usual: list[Method] | None,
    on_slow: Callable[[str], None] | None,
) -> tuple[list[Method], list[str]]:
    """The methods to run, and notes on slow ones that were passed over. Naming one asks for it."""
    if named is None:
        offered = list(choices(evidence, usual))
        slow = [choice.warning for choice in offered if choice.on_request]
        return runnable(offered), [*slow, "Name a slow method to run it."] if slow else []
    methods = methods_named(named, evidence)
    for choice in choices(evidence, methods):
        if choice.missing:
            raise EssguiError(f"{choice.missing} Add that file, or choose another method.")
        if choice.on_request and on_slow:
            on_slow(choice.warning)
    return methods, []


def _by_method(differences: pd.DataFrame) -> pd.DataFrame:
    parts = []
    for measure in COMPARED:
        rows = differences[differences["measure"] == measure].set_index("method")
        name = "ppv_difference" if measure == "precision" else f"{measure}_difference"
        names = {"difference": name, "low": f"{name}_low", "high": f"{name}_high"}
        parts.append(rows[list(names)].rename(columns=names))
    return pd.concat(parts, axis=1)


def _finish(
    table: pd.DataFrame,
    dataset: Dataset,
    notes: list[str],
    plots: Mapping[str, Plot],
    figures: Folder,
    figure_format: str,
) -> pd.DataFrame:
    if figures is not None:
        write_exhibits(labelled_exhibits(plots, dataset), figures, figure_format)
    table = labelled(table, dataset)
    table.attrs["note"] = " ".join(filter(None, notes))
    return table
