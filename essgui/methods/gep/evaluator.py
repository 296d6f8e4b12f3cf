"""The fitness of a whole population, with every distinct expression evaluated once."""

import numpy as np

from essgui.data.arrays import Floats, Indices, Mask
from essgui.data.parallel import parallel_map, thread_count
from essgui.data.progress import SILENT, Progress
from essgui.methods.gep import kernels
from essgui.methods.gep.genes import CONSTANTS, Genome, Symbols

_MEMORY_SLOTS = 1 << 20
# Gene-by-protein evaluations in a piece of work: below the first a thread costs more than it
# saves, and above the second cancelling would lag.
_SMALLEST_PIECE, _LARGEST_PIECE = 500_000, 30_000_000


def block_rows(rows: int, columns: int) -> Floats:
    """Zeros whose rows are whole blocks, and start on a cache line so no vector straddles two."""
    size = rows * -(-columns // kernels.BLOCK) * kernels.BLOCK
    raw = np.zeros(size + 16, np.float32)
    start = -raw.ctypes.data % 64 // raw.itemsize
    return raw[start : start + size].reshape(rows, -1)


def terminal_rows(features: Floats) -> Floats:
    """A row for each constant and feature, from a table with a row for each protein."""
    rows = block_rows(len(CONSTANTS) + features.shape[1], len(features))
    rows[: len(CONSTANTS)] = np.array(CONSTANTS)[:, None]
    rows[len(CONSTANTS) :, : len(features)] = features.T
    return rows


class Evaluator:
    """Measures chromosomes on one training set. No result depends on the number of threads."""

    def __init__(self, genome: Genome, features: Floats, labels: Mask, fitness: str) -> None:
        self._genome = genome
        self._terminals = terminal_rows(features[np.argsort(~labels, kind="stable")])
        self._problem = len(labels), int(labels.sum()), fitness == "auc"
        # An expression is remembered in the slot that its key names, until another needs it.
        self._keys = np.zeros(_MEMORY_SLOTS, np.uint64)
        self._fitness = np.zeros(_MEMORY_SLOTS)

    def __call__(self, population: Symbols, progress: Progress = SILENT) -> tuple[Floats, Indices]:
        """Each chromosome's fitness and number of expressed symbols."""
        keys, sizes = np.empty(len(population), np.uint64), np.empty(len(population), np.int64)
        kernels.identify(population, keys, sizes)
        slots = (keys % _MEMORY_SLOTS).astype(np.int64)
        fitness = self._fitness[slots]
        unseen = np.flatnonzero(self._keys[slots] != keys)
        _, first, copy_of = np.unique(keys[unseen], return_index=True, return_inverse=True)
        new = unseen[first]
        fitness[unseen] = self.measure(population[new], progress)[0][copy_of]
        self._keys[slots[new]], self._fitness[slots[new]] = keys[new], fitness[new]
        return fitness, sizes

    def measure(self, chromosomes: Symbols, progress: Progress = SILENT) -> tuple[Floats, Floats]:
        """Each chromosome's fitness and the weights of its genes, without the memory."""
        count, genes = len(chromosomes), self._genome.genes
        fitness, weights = np.empty(count), np.ones((count, genes))
        cost = genes * self._problem[0]
        share = np.clip(count * cost / thread_count(), _SMALLEST_PIECE, _LARGEST_PIECE)
        step = int(share // cost) + 1

        def work(start: int) -> None:
            progress.check()
            piece = slice(start, start + step)
            scratch = (
                block_rows(self._genome.head, kernels.BLOCK),
                block_rows(genes + 1, self._problem[0]),
                np.empty((genes, genes)),
                np.empty((2, kernels.LANES, kernels.BINS), np.int32),
            )
            outputs = fitness[piece], weights[piece]
            kernels.measure(chromosomes[piece], self._terminals, *self._problem, scratch, *outputs)

        list(parallel_map(work, range(0, count, step)))
        return fitness, weights
