"""The genetic operators. Each takes many chromosomes and returns their changed copies."""

import numpy as np
from numpy.random import Generator

from essgui.data.arrays import Indices
from essgui.methods.gep.genes import FIRST_TERMINAL, Genome, Symbols

LONGEST_TRANSPOSON = 3


def mutate(chromosomes: Symbols, genome: Genome, random: Generator) -> Symbols:
    """Redraw one symbol of each chromosome."""
    count = len(chromosomes)
    gene = random.integers(genome.genes, size=count)
    place = random.integers(genome.length, size=count)
    changed = chromosomes.copy()
    changed[np.arange(count), gene, place] = genome.draw(place < genome.head, random)
    return changed


def transpose_insertion(chromosomes: Symbols, genome: Genome, random: Generator) -> Symbols:
    """IS transposition: copy a short run from anywhere into a head, after its root."""
    count = len(chromosomes)
    gene = random.integers(genome.genes, size=count)
    source = random.integers(genome.genes * genome.length, size=count)
    target = random.integers(1, genome.head, size=count)
    span = random.integers(1, LONGEST_TRANSPOSON + 1, size=count)
    return _insert(chromosomes, genome, gene, source, target, span)


def transpose_root(chromosomes: Symbols, genome: Genome, random: Generator) -> Symbols:
    """RIS transposition: copy a short run that starts with a function to the root of its gene.

    The run starts at the first function after a random point of the head. With none, nothing moves.
    """
    count = len(chromosomes)
    gene = random.integers(genome.genes, size=count)
    after = np.arange(genome.head) >= random.integers(genome.head, size=(count, 1))
    starts = after & (chromosomes[np.arange(count), gene, : genome.head] < FIRST_TERMINAL)
    source = gene * genome.length + starts.argmax(axis=1)
    span = random.integers(1, LONGEST_TRANSPOSON + 1, size=count) * starts.any(axis=1)
    return _insert(chromosomes, genome, gene, source, np.zeros(count, np.int64), span)


def _insert(
    chromosomes: Symbols,
    genome: Genome,
    gene: Indices,
    source: Indices,
    target: Indices,
    span: Indices,
) -> Symbols:
    """Insert `span` symbols at `target` in a head. What is pushed off the head's end is lost."""
    past_target = np.arange(genome.head) - target[:, None]
    own = gene[:, None] * genome.length + np.arange(genome.head)
    pushed = np.where(past_target < 0, own, own - span[:, None])
    copied = (source[:, None] + past_target) % (genome.genes * genome.length)
    origin = np.where((past_target >= 0) & (past_target < span[:, None]), copied, pushed)
    flat = chromosomes.reshape(len(chromosomes), genome.genes * genome.length)
    changed = chromosomes.copy()
    changed[np.arange(len(flat)), gene, : genome.head] = np.take_along_axis(flat, origin, axis=1)
    return changed


def cross_at_one_point(chromosomes: Symbols, genome: Genome, random: Generator) -> Symbols:
    """Successive chromosomes pair up and swap everything after a random point."""
    end = genome.genes * genome.length
    start = random.integers(1, end, size=len(chromosomes) // 2)
    return _swap(chromosomes, genome, start, np.full_like(start, end))


def cross_at_two_points(chromosomes: Symbols, genome: Genome, random: Generator) -> Symbols:
    """Successive chromosomes pair up and swap what lies between two random points."""
    points = random.integers(genome.genes * genome.length, size=(2, len(chromosomes) // 2))
    return _swap(chromosomes, genome, points.min(axis=0), points.max(axis=0))


def _swap(chromosomes: Symbols, genome: Genome, start: Indices, end: Indices) -> Symbols:
    place = np.arange(genome.genes * genome.length).reshape(genome.genes, genome.length)
    swapped = (place >= start[:, None, None]) & (place < end[:, None, None])
    first, second = slice(0, 2 * len(start), 2), slice(1, 2 * len(start), 2)
    changed = chromosomes.copy()
    np.copyto(changed[first], chromosomes[second], where=swapped)
    np.copyto(changed[second], chromosomes[first], where=swapped)
    return changed
