"""The tables of docs/combined.md. All of them take about half an hour.

    python benchmarks/accuracy.py [TABLE ...] [--seed-draws FILE]

FILE holds the seed sets for yeast-dip, one a line. Without it they are drawn at random.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from harness import print_table

import essgui
from essgui.data.arrays import NO_PROTEINS, Floats, Indices
from essgui.data.dataset import Dataset
from essgui.data.defaults import BENCH_BUDGET
from essgui.data.evidence import Evidence
from essgui.data.metrics import judge
from essgui.data.parallel import parallel_map
from essgui.evaluation.clusters import find_clusters
from essgui.evaluation.recovery import recommend, recover
from essgui.evaluation.stability import stability
from essgui.io.seed_draws import match_seed_draws
from essgui.methods.method import Method
from essgui.methods.registry import METHODS, available_methods, default_method

DATASETS = ("yeast-dip", "ecoli-string", "yeast-gavin", "yeast-mips", "human-menche")
INPUTS = ("expression", "orthology", "localisation", "complexes", "length")
TOPS = (100, 200, 300, 400, 500, 600)
BUDGET_SEEDS = 40
# Development drew its seeds and folds from other streams than this.
RANDOM_STATE = 2024
COMBINED = METHODS["combined"]
Rows = Iterator[Sequence[object]]


@dataclass(frozen=True, eq=False)
class Case:
    """A dataset with some of its evidence. `left_out` proteins are neither seeds nor judged."""

    title: str
    dataset: Dataset
    evidence: Evidence
    left_out: Indices

    def only(self, *inputs: str, title: str = "") -> "Case":
        kept = {name: getattr(self.evidence, name) for name in inputs}
        evidence = Evidence(self.dataset.network, **kept)
        return replace(self, title=title or self.title, evidence=evidence)

    def draws(self, seeds: int, count: int) -> list[Indices]:
        known = np.setdiff1d(np.flatnonzero(self.dataset.key.essential), self.left_out)
        random = np.random.default_rng([RANDOM_STATE, seeds])
        return [np.sort(random.choice(known, seeds, replace=False)) for _ in range(count)]

    def scores(self, method: Method, draws: list[Indices], tops: Sequence[int]) -> Floats:
        """A row for each draw: precision at `tops`, then AUC."""

        def row(seeds: Indices) -> Floats:
            ranking = method.rank(self.evidence, seeds)
            outcome = judge(ranking, self.dataset.key, seeds, leave_out=self.left_out)
            return np.r_[outcome.precision_at(tops), outcome.auc]

        return np.array(list(parallel_map(row, draws)))

    def methods(self) -> list[Method]:
        """All but the maximal cliques, which give up on dense networks."""
        usable = [method.affordable(self.evidence) for method in available_methods(self.evidence)]
        return [m for m in usable if m.key != "mcc" or self.dataset.name == "yeast-dip"]


@cache
def case(name: str) -> Case:
    dataset = essgui.load(name)
    return Case(name, dataset, dataset.evidence, NO_PROTEINS)


def cases() -> Iterator[Case]:
    for whole in map(case, DATASETS):
        yield whole
        if whole.title == "ecoli-string":
            names = whole.dataset.names.name
            ribosome = np.flatnonzero([bool(re.fullmatch("rp[slm][A-Z]", n)) for n in names])
            yield replace(whole, title="ecoli-string, no ribosome", left_out=ribosome)


def figures(values: Floats) -> list[str]:
    return [f"{value:.3f}" for value in values]


def spread(precision: Floats) -> str:
    return f"{precision.mean():.3f} / {np.quantile(precision, 0.05):.3f}"


def dip(draws: list[Indices]) -> Rows:
    whole = case("yeast-dip")
    yield ("Method", *TOPS, "AUC")
    for label, method, inputs in (
        ("Combined", COMBINED, whole),
        ("Combined, network and expression", COMBINED, whole.only("expression")),
        ("Combined, network alone", COMBINED, whole.only()),
        *((METHODS[key].name, METHODS[key], whole) for key in ("ceppk", "cppk", "ion")),
    ):
        yield (label, *figures(inputs.scores(method, draws, TOPS).mean(axis=0)))


def datasets(dip_draws: list[Indices]) -> Rows:
    yield ("Dataset", "Expansion", "Combined, same inputs", "Lead at 100", "Combined, all inputs")
    for whole in cases():
        draws = dip_draws if whole.title == "yeast-dip" else whole.draws(100, 20)
        rival = default_method(whole.evidence)
        runs = ((whole, rival), (whole.only("expression"), COMBINED), (whole, COMBINED))
        scores = [inputs.scores(method, draws, (100, 600)) for inputs, method in runs]
        theirs, same, full = (" / ".join(figures(table.mean(axis=0))) for table in scores)
        lead = (scores[1] - scores[0])[:, 0]
        error = lead.std(ddof=1) / np.sqrt(len(lead))
        yield (
            whole.title,
            f"{rival.name} {theirs}",
            same,
            f"{lead.mean():+.3f} ± {error:.3f}",
            full,
        )


def kinds(draws: list[Indices]) -> Rows:
    whole = case("yeast-dip")
    yield ("Evidence", "The network and this", "Everything but this")

    def measured(*inputs: str) -> str:
        scores = whole.only(*inputs).scores(COMBINED, draws, (100, 600))
        return " / ".join(figures(scores.mean(axis=0)))

    yield ("nothing", measured(), measured(*INPUTS))
    for kind in INPUTS:
        yield (kind, measured(kind), measured(*(other for other in INPUTS if other != kind)))


def budget(_: list[Indices]) -> Rows:
    whole = case("yeast-dip")
    bare, draws = whole.only(), whole.draws(BUDGET_SEEDS, 200)
    clusters, essential = find_clusters(whole.evidence), whole.dataset.key.essential
    yield ("Method", "Inputs", "Mean / 5th percentile", "Clusters hit")
    rows = []
    for inputs, method in [(whole, m) for m in whole.methods()] + [(bare, COMBINED)]:
        picks = [method.run(inputs.evidence, seeds).picks[:BENCH_BUDGET] for seeds in draws]
        precision = essential[picks].mean(axis=1)
        hit = np.mean([len(set(clusters[top[essential[top]]])) for top in picks])
        uses = "all" if (inputs, method) == (whole, COMBINED) else " ".join(method.needs)
        rows.append((method.name, uses or "network alone", spread(precision), f"{hit:.1f}"))
    yield from sorted(rows, key=lambda row: row[2], reverse=True)


def few_seeds(_: list[Indices]) -> Rows:
    yield ("Dataset", "Seeds", "Expansion", "Combined", "CPPK", "Combined, network alone")
    for whole in cases():
        bare = whole.only()
        for seeds in (10, BUDGET_SEEDS):
            draws = whole.draws(seeds, 200)
            runs = [(c, m) for c in (whole, bare) for m in (default_method(c.evidence), COMBINED)]
            cells = [spread(c.scores(m, draws, [BENCH_BUDGET])[:, 0]) for c, m in runs]
            yield (whole.title, seeds, *cells)


def advice(_: list[Indices]) -> Rows:
    yield ("Dataset", "Draws", "Ignoring it", "Following it", "Best recovery", "Recommended")
    bare = case("yeast-dip").only(title="yeast-dip, network alone")
    for inputs in (bare, *map(case, DATASETS)):
        evidence, essential = inputs.evidence, inputs.dataset.key.essential
        current, methods = default_method(evidence), inputs.methods()
        hits, advised = [], Counter[str]()
        for seeds in inputs.draws(BUDGET_SEEDS, 100 if "dip" in inputs.title else 30):
            recovery = recover(evidence, seeds, methods)
            better = recommend(recovery, current).method
            best = methods[np.argmax([recovery.early(method).mean() for method in methods])]
            runs = [method.run(evidence, seeds) for method in (current, better or current, best)]
            hits.append([essential[run.picks[:BENCH_BUDGET]].sum() for run in runs])
            advised.update([better.name] if better else [])
        named = ", ".join(f"{name} {times}" for name, times in advised.most_common())
        means = (f"{mean:.1f}" for mean in np.mean(hits, axis=0))
        yield (inputs.title, len(hits), *means, named or "never")


def stable(_: list[Indices]) -> Rows:
    whole = case("yeast-dip")
    yield ("Method", "Below 0.5", "0.5 to 0.8", "0.8 and above")
    for method in (METHODS["cppk"], METHODS["ceppk"], COMBINED):
        shares, hits = [], []
        for seeds in whole.draws(BUDGET_SEEDS, 50):
            picks = method.run(whole.evidence, seeds).picks[:BENCH_BUDGET]
            shares.append(stability(whole.evidence, method, seeds)[picks])
            hits.append(whole.dataset.key.essential[picks])
        bands = [np.array(hits)[np.digitize(shares, (0.5, 0.8)) == band] for band in range(3)]
        yield (method.name, *(f"{band.mean():.3f} ({len(band)})" for band in bands))


def labels(_: list[Indices]) -> Rows:
    yield ("Dataset", "AUC", "AUPR")
    for name in DATASETS:
        folds = essgui.train(case(name).dataset, "combined")
        yield (name, *figures(folds[["auc", "aupr"]].mean()))


def main() -> None:
    tables = (dip, datasets, kinds, budget, few_seeds, advice, stable, labels)
    by_name = {table.__name__: table for table in tables}
    parser = argparse.ArgumentParser(description="The accuracy of the combined ranker.")
    parser.add_argument("tables", nargs="*", default=by_name, help=", ".join(by_name))
    parser.add_argument("--seed-draws", type=Path)
    arguments = parser.parse_args()
    whole = case("yeast-dip")
    draws = whole.draws(100, 20)
    if arguments.seed_draws:
        draws = [np.array(draw) for draw in match_seed_draws(whole.dataset, arguments.seed_draws)]
    for name in arguments.tables:
        print(f"{name}\n")
        rows = by_name[name](draws)
        print_table([str(cell) for cell in next(rows)], rows)


if __name__ == "__main__":
    main()
