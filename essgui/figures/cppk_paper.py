"""Tables 1 and 2 and Figures 3 to 11 of the CPPK paper, with its printed numbers beside ours."""

from dataclasses import replace

import numpy as np
import pandas as pd

from essgui.evaluation import cppk_published as published
from essgui.evaluation.choices import exact_key
from essgui.evaluation.cppk_paper import PaperStudies
from essgui.evaluation.findings import Findings
from essgui.evaluation.studies import PAPER_METHODS
from essgui.figures.plot import Plot, Series
from essgui.figures.studies import mean_roc_plot, methods_plot, settings_plot
from essgui.methods.registry import BASELINES, METHODS

# By file stem, in reading order. A table has its heading in attrs["title"] and attrs["note"].
Exhibits = dict[str, pd.DataFrame | Plot]

_CPPK, _CEPPK = METHODS["cppk"], METHODS["ceppk"]
_BOTH_WAYS = (("a", True), ("b", False))


def cppk_exhibits(paper: PaperStudies) -> Exhibits:
    """The tables, the figures, and then each study's own table with the figures' numbers."""
    exhibits: Exhibits = {
        "table-1": _headed(
            paper.table(include_seeds=True),
            "Table 1. CPPK and ten centralities, seeds included",
            "Mean precision over the seed sets, with its 95% interval. The seeds count as CPPK's "
            "first hits, which flatters it.",
        ),
        "table-2": _headed(
            paper.table(include_seeds=False),
            "Table 2. CPPK and ten centralities, seeds excluded",
            "'ours' removes the seeds from every ranking. 'seeds_as_misses' leaves them in the "
            "baselines' rankings as wrong picks, which on its data is closer to the paper.",
        ),
        "statements": _headed(
            paper.statements(), "Numbers in the text", "What the paper states outside its tables."
        ),
    }
    for number, plot in _figures(paper).items():
        exhibits[f"figure-{number}"] = replace(plot, title=f"Figure {number}. {plot.title}")
    behind = {
        "figures-3-4": paper.repeats,
        "figures-5-6": paper.seed_count,
        "figure-7": paper.cross_validation,
        "figures-8-10": paper.robustness,
        "figure-11": paper.other_features,
    }
    for name, findings in behind.items():
        both = pd.concat([findings.table(True), findings.table(False)], ignore_index=True)
        title = f"Numbers behind {name.replace('-', ' ', 1).capitalize()}"
        exhibits[f"{name}-data"] = _headed(both, title, " ".join(findings.problems.values()))
    return exhibits


def _figures(paper: PaperStudies) -> dict[str, Plot]:
    figures = {}
    centralities = _only(paper.repeats, ("cppk", *BASELINES))
    for part, included in _BOTH_WAYS:
        plot = mean_roc_plot(centralities, bold=_CPPK, include_seeds=included)
        if paper.comparable:
            stated = f"AUC of CPPK, seeds {'included' if included else 'excluded'}"
            theirs = f"The paper gives CPPK an AUC of {published.STATEMENTS[stated]}."
            plot = replace(plot, note=f"{plot.note} {theirs}".strip())
        figures[f"3{part}"] = plot
    for part, included in _BOTH_WAYS:
        plot = methods_plot(_only(paper.repeats, PAPER_METHODS), include_seeds=included)
        if paper.comparable:
            row = (published.TABLE_1 if included else published.TABLE_2)["cppk"]
            x, y = np.array(published.TOPS), np.array(row)
            points = Series("CPPK as published", x, y, style="points", bold=True)
            plot = replace(plot, series=(*plot.series, points))
        figures[f"4{part}"] = plot
    able = [method for method in (_CPPK, _CEPPK) if method in paper.seed_count.methods]
    for number, method in zip("56", able, strict=False):
        for part, included in _BOTH_WAYS:
            figures[number + part] = settings_plot(paper.seed_count, method, include_seeds=included)
    for part, method in zip("ab", able, strict=False):
        figures[f"7{part}"] = settings_plot(paper.cross_validation, method)
    for place, change in enumerate(paper.robustness.protocol.changes, 8):
        for part, method in zip("ab", able, strict=False):
            figures[f"{place}{part}"] = settings_plot(paper.robustness, method, change)
    figures["11"] = methods_plot(paper.other_features, bold=_CEPPK, include_seeds=True)
    return figures


def _only(findings: Findings, keys: tuple[str, ...]) -> Findings:
    places = [place for place, method in enumerate(findings.methods) if exact_key(method) in keys]
    methods = tuple(findings.methods[place] for place in places)
    return replace(findings, methods=methods, values=findings.values[:, places])


def _headed(table: pd.DataFrame, title: str, note: str) -> pd.DataFrame:
    table.attrs.update(title=title, note=note)
    return table
