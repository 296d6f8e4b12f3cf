"""A comparison as it stands, in words and as tables to export."""

import pandas as pd

from essgui.evaluation.comparison import NO_KEY, TopLists, measures_table, reasons, seeds_note
from essgui.evaluation.recovery import recommend, recovery_table
from essgui.workspace.comparison import Comparison


def caption(comparison: Comparison) -> str:
    """What the figures rest on, which methods are left out or to come, and any recommendation."""
    workspace, against, problems = comparison.workspace, comparison.against, comparison.problems
    if not workspace.key.complete:
        parts, recovery = [NO_KEY], comparison.recovery
        if against and recovery.methods and recovery.finished:
            parts.append(recommend(recovery, against).sentence)
    elif len(workspace.seeds):
        parts = [seeds_note(len(workspace.seeds), workspace.include_seeds)]
    else:
        parts = ["Choose seeds in Explore to add the methods that start from them."]
        seeded = {method.key for method in comparison.offer.methods if method.uses_seeds}
        problems = {key: text for key, text in problems.items() if key not in seeded}
    if workspace.key.complete and (steered := len(workspace.steering.touched)):
        parts.append(f"The proteins that you steered ({steered:,}) count for no method.")
    parts.append(reasons(problems))
    if waiting := ", ".join(method.name for method in comparison.waiting):
        parts.append(f"{'Still to come' if comparison.running else 'Stopped before'}: {waiting}.")
    return " ".join(filter(None, parts))


def tidy_tables(comparison: Comparison) -> dict[str, pd.DataFrame]:
    """By name. Without a complete key, none of them has a precision."""
    workspace, outcomes, cutoff = comparison.workspace, comparison.outcomes, comparison.cutoff
    tops = TopLists(outcomes, cutoff)
    lists = {
        "Overlap": tops.overlap_table(),
        "Proteins that only one method finds": tops.unique_table(workspace.dataset),
    }
    if not workspace.key.complete:
        return {"Seed recovery": recovery_table(comparison.recovery, comparison.against)} | lists
    differences = pd.DataFrame() if comparison.differences is None else comparison.differences
    tables = {"Measures": measures_table(outcomes, cutoff), "Differences": differences} | lists
    seeds = "included" if workspace.include_seeds else "excluded"
    return {name: table.assign(seeds=seeds) for name, table in tables.items()}
