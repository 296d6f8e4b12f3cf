"""From a feature table and labels to finished models."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from threading import Event

import numpy as np

from essgui.data.arrays import Floats, Mask
from essgui.data.metrics import Outcome
from essgui.data.progress import SILENT, Progress
from essgui.data.ranking import Ranking
from essgui.methods.features import FeatureTable
from essgui.methods.gep.evolution import Evolution
from essgui.methods.gep.formula import Formula, chain, evaluate, express, features_in, operands
from essgui.methods.gep.genes import Symbols
from essgui.methods.gep.model import Input, Model
from essgui.methods.gep.settings import Settings
from essgui.methods.gep.simplify import simplify

_DIGITS, _WEIGHT_DIGITS = 4, 3
_REPORT_SECONDS = 0.15


@dataclass(frozen=True, eq=False)
class Fit:
    """`models` grow in size and in fitness, and the last is the result.

    `history` has a row for each generation: the best chromosome's fitness and the mean. While
    evolution is `unfinished`, the only model is the best so far.
    """

    models: tuple[Model, ...]
    history: Floats
    unfinished: bool = False

    def within(self, size: float) -> int:
        """The place of the fittest model of at most this size, or of the shortest if none is."""
        return max(sum(model.size <= size for model in self.models) - 1, 0)


def fit_formula(
    table: FeatureTable,
    labels: Mask,
    settings: Settings,
    random_state: int,
    progress: Progress = SILENT,
    *,
    task: str = "Evolving",
    watch: Callable[[Fit], None] | None = None,
    enough: Event | None = None,
) -> Fit:
    """Evolve a formula. `watch` sees the best so far, and setting `enough` ends early with it."""
    random = np.random.default_rng(random_state)
    evolution = Evolution(table.values, labels, settings, random, progress)
    origin = asdict(settings) | {"random_state": random_state}
    history: list[tuple[float, float]] = []

    def models(chromosomes: Symbols) -> list[Model]:
        weights = evolution.evaluator.measure(chromosomes)[1]
        pairs = zip(chromosomes, weights, strict=True)
        formulas = dict.fromkeys(_linked(genes, weight, table) for genes, weight in pairs)
        done = origin | {"generations": len(history)}
        finished = []
        for formula in formulas:
            progress.check()
            finished.append(_model(formula, table, labels, done))
        return finished

    due = 0.0
    for generation in evolution:
        history.append((generation.fitness, generation.mean_fitness))
        standing = f"generation {len(history):,}, fitness {generation.fitness:.3f}"
        progress.update(len(history) / settings.generations, f"{task}: {standing}")
        if enough and enough.is_set():
            break
        if watch and time.monotonic() > due:
            watch(Fit(tuple(models(generation.best[None])), np.array(history), unfinished=True))
            due = time.monotonic() + _REPORT_SECONDS
    return Fit(_trade_off(models(evolution.finalists()), settings), np.array(history))


def _linked(genes: Symbols, weights: Floats, table: FeatureTable) -> Formula:
    """The weighted sum of the genes, simplified. The threshold stands in for any added number."""
    terms = [
        ("*", float(f"{weight:.{_WEIGHT_DIGITS}g}"), express(gene, table.names))
        for gene, weight in zip(genes, weights, strict=True)
    ]
    domains = {feature.name: feature.domain for feature in table.features}
    formula = simplify(chain("+", terms), domains, _DIGITS)
    return chain("+", [t for t in operands(formula, "+") if not isinstance(t, float)] or [0.0])


def _model(
    formula: Formula, table: FeatureTable, labels: Mask, origin: dict[str, float | int | str]
) -> Model:
    """Measured afresh in double precision, so that every figure is the printed formula's own."""
    scores = evaluate(formula, table.columns) + np.zeros(len(labels))
    outcome = outcome_of(scores, labels)
    threshold, sspn = _best_threshold(outcome, scores)
    used = features_in(formula)
    return Model(
        formula=formula,
        threshold=threshold,
        features={
            f.name: Input(source=f.source, title=f.title) for f in table.features if f.name in used
        },
        training={"auc": outcome.auc, "sspn": sspn},
        origin=origin,
    )


def outcome_of(scores: Floats, labels: Mask) -> Outcome:
    ranking = Ranking.from_scores(scores)
    return Outcome(ranking.order, labels[ranking.order], ranking.level)


def _best_threshold(outcome: Outcome, scores: Floats) -> tuple[float, float]:
    """The threshold with the highest SN x SP x PPV x NPV, and that product."""
    values, labels = scores[outcome.proteins], outcome.hits
    called = np.flatnonzero(np.diff(outcome.level)) + 1
    if not len(called):
        return float(values[0]), 0.0
    essential, others = labels.sum(), (~labels).sum()
    tp = outcome.cumulative_hits[called - 1]
    tn = others - (called - tp)
    sspn = (tp / essential) * (tn / others) * (tp / called) * (tn / (len(labels) - called))
    cut = called[sspn.argmax()]
    return float(values[cut - 1] + values[cut]) / 2, float(sspn.max())


def _trade_off(models: list[Model], settings: Settings) -> tuple[Model, ...]:
    """Those fitter than every shorter one, up to the best after the size penalty."""

    def fitness(model: Model) -> float:
        return model.training[settings.fitness]

    front: list[Model] = []
    for model in sorted(models, key=lambda model: (model.size, -fitness(model))):
        if not front or fitness(model) > fitness(front[-1]):
            front.append(model)
    # A weighted gene takes about twice the parts in a formula that it takes in the chromosome.
    merits = [fitness(model) - settings.size_penalty * model.size / 2 for model in front]
    return tuple(front[: int(np.argmax(merits)) + 1])
