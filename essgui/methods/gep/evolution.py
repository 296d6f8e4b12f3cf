"""The evolutionary loop: measure, select, breed."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from essgui.data.arrays import Floats, Indices, Mask
from essgui.data.progress import SILENT, Progress
from essgui.methods.gep import operators
from essgui.methods.gep.evaluator import Evaluator
from essgui.methods.gep.genes import FIRST_TERMINAL, Genome, Symbols
from essgui.methods.gep.settings import Settings

# Too small to outweigh any real difference in fitness: of two equals, the shorter wins.
_TIE_BREAK = 1e-12


@dataclass(frozen=True, eq=False)
class Generation:
    """`fitness` is that of `best`. It and the mean are without the size penalty."""

    best: Symbols
    fitness: float
    mean_fitness: float
    mean_length: float


class Evolution:
    """Iterate over it to run it; stop whenever you like. `features` has a row for each protein."""

    def __init__(
        self,
        features: Floats,
        labels: Mask,
        settings: Settings,
        random: np.random.Generator,
        progress: Progress = SILENT,
    ) -> None:
        self.settings, self._random, self._progress = settings, random, progress
        self.genome = Genome(features.shape[1], settings.head, settings.length, settings.genes)
        self.evaluator = Evaluator(self.genome, features, labels, settings.fitness)
        self._records = np.full(settings.genes * settings.length + 1, -1.0)
        self._champions: dict[int, Symbols] = {}

    def __iter__(self) -> Iterator[Generation]:
        population = self.genome.population(self.settings.population, self._random)
        for _ in range(self.settings.generations):
            self._progress.check()
            fitness, sizes = self.evaluator(population, self._progress)
            merit = fitness - (self.settings.size_penalty + _TIE_BREAK) * sizes
            order = np.argsort(-merit, kind="stable")
            self._note_champions(population, fitness, sizes, order)
            best = self._best = population[order[0]].copy()
            yield Generation(best, fitness[order[0]], fitness.mean(), sizes.mean())
            population = self._breed(population, order)

    def _breed(self, population: Symbols, order: Indices) -> Symbols:
        settings, random, size = self.settings, self._random, len(population)
        parents = order[: max(1, round(settings.selected * size))]
        children = population[random.choice(parents, size)]
        for operator, rate in (
            (operators.mutate, settings.mutation),
            (operators.transpose_insertion, settings.transposition),
            (operators.transpose_root, settings.transposition),
            (operators.cross_at_one_point, settings.crossover),
            (operators.cross_at_two_points, settings.crossover),
        ):
            chosen = np.flatnonzero(random.random(size) < rate)
            children[chosen] = operator(children[chosen], self.genome, random)
        # Last, so that a child which is as good takes its place and unexpressed parts can drift.
        children[-1] = population[order[0]]
        return children

    def _note_champions(
        self, population: Symbols, fitness: Floats, sizes: Indices, order: Indices
    ) -> None:
        """Keep the fittest chromosome ever seen of each expressed length."""
        better = order[(fitness > self._records[sizes])[order]]
        for i in better[np.unique(sizes[better], return_index=True)[1]]:
            self._records[sizes[i]] = fitness[i]
            self._champions[int(sizes[i])] = population[i].copy()

    def finalists(self) -> Symbols:
        """The best chromosome, and shorter ones to choose from.

        They are those fitter than any shorter one, and the best with its genes silenced one by
        one, the least useful first.
        """
        shorter = np.r_[-1.0, np.maximum.accumulate(self._records)[:-1]]
        found = [self._champions[int(n)] for n in np.flatnonzero(self._records > shorter)]
        pruned, active = self._best, list(range(self.genome.genes))
        found.append(pruned)
        while len(active) > 1:
            trials = np.repeat(pruned[None], len(active), axis=0)
            trials[np.arange(len(active)), active, 0] = FIRST_TERMINAL  # a constant weighs nothing
            spare = int(self.evaluator.measure(trials)[0].argmax())
            pruned = trials[spare]
            found.append(pruned)
            del active[spare]
        return np.array(found)
