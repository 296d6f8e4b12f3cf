"""GEP against geppy and pyoperon, at population 12,000 on one training fold of yeast DIP.

The paper preset runs to its end, and every other program then gets the same time, on two threads
if it can use them. A peer's time per generation is compared with ours over as many generations as
the peer reached, because the first generations have the most new expressions to evaluate.
"""

import os
import random
import time
import tracemalloc
from contextlib import redirect_stdout
from dataclasses import dataclass, replace

import numpy as np
from deap import base, creator, tools
from harness import duration, print_table
from pyoperon.sklearn import SymbolicRegressor
from sklearn.metrics import roc_auc_score

import essgui
from essgui.data.arrays import Floats, Mask
from essgui.evaluation.training import stratified_folds
from essgui.methods.features import FeatureTable, choose_features, feature_table
from essgui.methods.gep.evolution import Evolution
from essgui.methods.gep.fitting import fit_formula
from essgui.methods.gep.formula import evaluate, express
from essgui.methods.gep.genes import CONSTANTS, LARGEST_EXPONENT, TINY
from essgui.methods.gep.settings import PRESETS, Settings

with redirect_stdout(None):  # it prints a remark on graphviz, which is not needed here
    import geppy

THREADS = 2
PAPER = PRESETS["paper"]


@dataclass(frozen=True)
class Fold:
    train: FeatureTable
    labels: Mask
    test: FeatureTable


@dataclass(frozen=True)
class Result:
    """`generations` counts the first, random one; `scores` are for the held-out proteins."""

    seconds: float
    generations: int
    mean_length: float
    scores: Floats


def run_ours(fold: Fold, settings: Settings, budget: float = np.inf) -> tuple[Result, Floats]:
    """Also the time at the end of each generation."""
    start, times = time.perf_counter(), []
    evolution = Evolution(fold.train.values, fold.labels, settings, np.random.default_rng(0))
    for generation in evolution:  # noqa: B007  (the last one is used)
        times.append(time.perf_counter() - start)
        if times[-1] > budget:
            break
    weights = evolution.evaluator.measure(generation.best[None])[1][0]
    scores = np.zeros(len(fold.test.values))
    for gene, weight in zip(generation.best, weights, strict=True):
        scores += weight * evaluate(express(gene, fold.test.names), fold.test.columns)
    return Result(times[-1], len(times), generation.mean_length, scores), np.array(times)


def run_geppy(fold: Fold, budget: float) -> Result:
    """The same genes, functions and operators, vectorised by numpy.

    Its SSPN is at a fixed threshold, which is less work than our search for the best one.
    """
    symbols = geppy.PrimitiveSet("gep", fold.train.names)
    functions = {
        "plus": lambda a, b: a + b,
        "minus": lambda a, b: a - b,
        "times": lambda a, b: a * b,
        "over": lambda a, b: a / np.maximum(abs(b), TINY),
        "equal": lambda a, b: 1.0 * (abs(a - b) < TINY),
        "larger": lambda a, b: np.maximum(a, b),
        "smaller": lambda a, b: np.minimum(a, b),
        "root": lambda a: np.sqrt(abs(a)),
        "ln": lambda a: np.log(np.maximum(abs(a), TINY)),
        "power": lambda a: np.exp(np.minimum(a, LARGEST_EXPONENT)),
        "magnitude": lambda a: abs(a),
    }
    for name, function in functions.items():
        symbols.add_function(function, function.__code__.co_argcount, name)
    for constant in CONSTANTS:
        symbols.add_constant_terminal(constant)
    creator.create("Fitness", base.Fitness, weights=(1,))
    creator.create("Individual", geppy.Chromosome, fitness=creator.Fitness)
    count, essential = len(fold.labels), int(fold.labels.sum())

    def values(individual: geppy.Chromosome, table: FeatureTable) -> Floats:
        result = geppy.compile_(individual, symbols)(*table.columns.values())
        return np.broadcast_to(result, len(table.values))

    def sspn(individual: geppy.Chromosome) -> tuple[float]:
        called = values(individual, fold.train) > 0.5
        positive, tp = np.count_nonzero(called), np.count_nonzero(called & fold.labels)
        tn = count - essential - positive + tp
        margins = float(essential) * (count - essential) * positive * (count - positive)
        return (float(tp * tn) ** 2 / max(margins, 1),)

    def select(population: list[geppy.Chromosome], size: int) -> list[geppy.Chromosome]:
        return random.choices(tools.selBest(population, round(PAPER.selected * size)), k=size)

    box = geppy.Toolbox()
    box.register("evaluate", sspn)
    box.register("select", select)
    box.register("mut_uniform", geppy.mutate_uniform, pset=symbols, ind_pb="1p", pb=PAPER.mutation)
    box.register("mut_is", geppy.is_transpose, pb=PAPER.transposition)
    box.register("mut_ris", geppy.ris_transpose, pb=PAPER.transposition)
    box.register("cx_one", geppy.crossover_one_point, pb=PAPER.crossover)
    box.register("cx_two", geppy.crossover_two_point, pb=PAPER.crossover)
    random.seed(0)
    start, generations = time.perf_counter(), 1
    population = [
        creator.Individual(lambda: geppy.Gene(symbols, PAPER.head), 1)
        for _ in range(PAPER.population)
    ]
    while generations < 3 or time.perf_counter() - start < budget:
        population, _ = geppy.gep_simple(population, box, 1, n_elites=1, verbose=False)
        generations += 1
    seconds = time.perf_counter() - start
    length = np.mean([len(individual[0].kexpression) for individual in population])
    return Result(seconds, generations, length, values(tools.selBest(population, 1)[0], fold.test))


def run_operon(fold: Fold, budget: float) -> Result:
    """Tree-based, with a weight on each variable and R squared as its fitness. It has no "="."""
    regressor = SymbolicRegressor(
        "add,sub,mul,div,fmin,fmax,sqrtabs,logabs,exp,abs,constant,variable",
        population_size=PAPER.population,
        generations=PAPER.generations,
        max_length=2 * PAPER.head + 1,
        max_evaluations=10**9,
        max_time=max(1, round(budget)),
        n_threads=THREADS,
        random_state=0,
    )
    start = time.perf_counter()
    regressor.fit(fold.train.values, fold.labels.astype(float))
    seconds = time.perf_counter() - start
    length = np.mean([one.Genotype.Length for one in regressor.individuals_[: PAPER.population]])
    scores = np.nan_to_num(regressor.predict(fold.test.values))
    return Result(seconds, regressor.stats_["generations"] + 1, length, scores)


def main() -> None:
    os.environ["ESSGUI_THREADS"] = str(THREADS)
    dataset = essgui.load("yeast-dip")
    table = feature_table(dataset.evidence, choose_features(dataset.evidence))
    held_out = stratified_folds(dataset.key.status, 10, 0) == 0
    train, test, essential = (
        np.flatnonzero(~held_out),
        np.flatnonzero(held_out),
        dataset.key.essential,
    )
    fold = Fold(table.rows(train), essential[train], table.rows(test))
    run_ours(fold, replace(PAPER, population=10, generations=1))  # compiles

    ours, times = run_ours(fold, PAPER)
    results = {
        "essgui, paper preset": ours,
        "geppy": run_geppy(fold, ours.seconds),
        "pyoperon": run_operon(fold, ours.seconds),
        "essgui, thorough preset (population 1,000)": (
            run_ours(fold, PRESETS["thorough"], ours.seconds)[0]
        ),
    }

    def row(name: str, result: Result) -> list[object]:
        ratio = "" if "essgui" in name else f"{result.seconds / times[result.generations - 1]:.1f}x"
        each = duration(result.seconds / result.generations)
        auc = roc_auc_score(essential[test], result.scores)
        length = f"{result.mean_length:.1f}"
        return [
            name,
            duration(result.seconds),
            result.generations,
            each,
            ratio,
            length,
            f"{auc:.3f}",
        ]

    header = ["Program", "Time", "Generations", "Per generation", "essgui is faster by"]
    print_table(
        [*header, "Mean length at the end", "Held-out AUC"],
        (row(name, result) for name, result in results.items()),
    )
    tracemalloc.start()
    fit_formula(fold.train, fold.labels, PAPER, 0)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    print(f"A run of the paper preset allocates at most {peak:.0f} MB above the loaded dataset.")


if __name__ == "__main__":
    main()
