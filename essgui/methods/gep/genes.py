"""Genes in Karva notation.

A population is an array of symbols: chromosome by gene by position. A gene is its expression tree
written level by level. The head may hold any symbol and the tail only terminals, so every gene
is a whole tree, and what lies past the tree's last leaf is not expressed.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Symbols = NDArray[np.uint16]

# Symbols are numbered: these functions (two arguments, then one), the constants, the features.
FUNCTIONS = ("+", "-", "*", "/", "=", "max", "min", "sqrt", "log", "exp", "abs")
CONSTANTS = (0.1, 0.2, 0.5, 1.0)
FIRST_UNARY = FUNCTIONS.index("sqrt")
FIRST_TERMINAL = len(FUNCTIONS)
FIRST_FEATURE = FIRST_TERMINAL + len(CONSTANTS)

# What makes every function total; `formula.express` writes these guards into the formula.
TINY = 0.001
LARGEST_EXPONENT = 10.0


@dataclass(frozen=True)
class Genome:
    """The shape that all the chromosomes of a run share."""

    features: int
    head: int
    length: int
    genes: int = 1

    def draw(self, in_head: NDArray[np.bool_], random: np.random.Generator) -> Symbols:
        """A symbol for each place. In a head, half are functions, however many features exist."""
        terminals = random.integers(FIRST_TERMINAL, FIRST_FEATURE + self.features, in_head.shape)
        functions = random.integers(0, FIRST_TERMINAL, in_head.shape)
        is_function = in_head & (random.random(in_head.shape) < 0.5)
        return np.where(is_function, functions, terminals).astype(np.uint16)

    def population(self, size: int, random: np.random.Generator) -> Symbols:
        in_head = np.arange(self.length) < self.head
        return self.draw(np.broadcast_to(in_head, (size, self.genes, self.length)), random)
