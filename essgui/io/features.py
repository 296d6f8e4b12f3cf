"""Numeric features, less any that would hand a method the answer."""

from __future__ import annotations

import re

import numpy as np

from essgui.data.arrays import Floats
from essgui.data.dataset import AnswerKey, Status
from essgui.io.dataset_file import FileSpec, Question
from essgui.io.formats import plain
from essgui.io.matrices import Matrix

LEAK = "left out because it reproduces the answer key"
_LABEL_HEADING = re.compile(r"(is |non ?)?(essential|essentiality|label|class|lethal|viable)")


def reproduces_key(values: Floats, key: AnswerKey) -> bool:
    """Whether the values alone sort the known essential proteins from the others."""
    known = ~np.isnan(values)
    others = key.status == Status.NON_ESSENTIAL
    positives = values[known & key.essential]
    negatives = np.sort(values[known & (others if others.any() else ~key.essential)])
    # A few proteins can be sorted by chance, though hardly by a column of two or three codes.
    coded = len(np.unique(values[known])) <= 3
    if min(len(positives), len(negatives)) < (1 if coded else 15):
        return False
    below = sum(np.searchsorted(negatives, positives, side) for side in ("left", "right"))
    auc = np.mean(below) / (2 * len(negatives))
    return bool(max(auc, 1 - auc) >= (0.95 if coded else 0.99))


def honest_columns(matrix: Matrix, key: AnswerKey) -> dict[str, Floats]:
    columns = {}
    for name, values in zip(matrix.columns, matrix.values.T, strict=True):
        if reproduces_key(values, key) or _LABEL_HEADING.fullmatch(plain(name)):
            matrix.report.name(LEAK, [name])
            matrix.report.warnings.append(f"{name!r} is {LEAK}.")
        else:
            columns[name] = np.ascontiguousarray(values)
    return columns


def ortholog_counts(matrix: Matrix, key: AnswerKey, file: FileSpec) -> Floats | None:
    columns = honest_columns(matrix, key)
    # Beside a count, a column of 0 and 1 is a label, whether or not we hold the key to it.
    counts = [name for name, values in columns.items() if np.nanmax(values, initial=0) > 1]
    headed = [name for name in columns if "ortholog" in name.lower()]
    names = next((n for n in (list(columns), headed, counts) if len(n) == 1), list(columns))
    if len(names) > 1:
        choices = [name.removeprefix("column ") for name in names]
        cause = f"Which column counts the orthologs: {', '.join(names[:8])}?"
        raise Question(cause, file, "values", choices)
    if not names:
        return None
    if np.nanmin(columns[names[0]], initial=0) < 0:
        cause = (
            f"{names[0]!r} has negative values, so it is no count of orthologs. Which column is?"
        )
        raise Question(cause, file, "values", [])
    matrix.report.choices["ortholog count"] = names[0]
    return columns[names[0]]
