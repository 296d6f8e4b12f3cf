"""Formulas in ordinary mathematics.

A formula is a number, a feature's name, or a tuple of a function and its arguments, such as
("+", "ion", ("*", 0.5, "nucleus")). Only "=" has a rule of its own: 1 if its arguments differ by
less than `TINY`, and otherwise 0.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from essgui.data.arrays import Floats
from essgui.methods.gep.genes import (
    CONSTANTS,
    FIRST_TERMINAL,
    FIRST_UNARY,
    FUNCTIONS,
    LARGEST_EXPONENT,
    TINY,
    Symbols,
)

Formula = float | str | tuple[Any, ...]

OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "=": lambda a, b: 1.0 * (np.abs(a - b) < TINY),
    "max": np.maximum,
    "min": np.minimum,
    "sqrt": np.sqrt,
    "log": np.log,
    "exp": np.exp,
    "abs": np.abs,
}
UNARY = FUNCTIONS[FIRST_UNARY:]
# These take two arguments or more.
CHAINED = ("+", "*", "max", "min")


def express(gene: Symbols, features: Sequence[str]) -> Formula:
    """A Karva gene's tree, with the guards that keep each function finite written out."""
    symbols, terminals = gene.tolist(), (*CONSTANTS, *features)
    arity = [(symbol < FIRST_TERMINAL) + (symbol < FIRST_UNARY) for symbol in symbols]

    def tree(place: int) -> Formula:
        if not arity[place]:
            return terminals[symbols[place] - FIRST_TERMINAL]
        first = 1 + sum(arity[:place])
        function = FUNCTIONS[symbols[place]]
        *others, last = (tree(child) for child in range(first, first + arity[place]))
        if function in ("/", "log"):
            last = ("max", ("abs", last), TINY)
        elif function == "sqrt":
            last = ("abs", last)
        elif function == "exp":
            last = ("min", last, LARGEST_EXPONENT)
        return (function, *others, last)

    return tree(0)


def evaluate(formula: Formula, columns: Mapping[str, Any]) -> Floats | float:
    """The value for each protein; a single number if no feature is involved."""
    if not isinstance(formula, tuple):
        return columns[formula] if isinstance(formula, str) else formula
    operation = OPERATIONS[formula[0]]
    values = (evaluate(argument, columns) for argument in formula[1:])
    return operation(*values) if formula[0] in UNARY else reduce(operation, values)


def nodes(formula: Formula) -> Iterator[Formula]:
    """The formula and all its parts, each before its own arguments."""
    yield formula
    if isinstance(formula, tuple):
        for argument in formula[1:]:
            yield from nodes(argument)


def size(formula: Formula) -> int:
    """The number of features, numbers and functions in its tree. A minus sign is free."""
    if not isinstance(formula, tuple):
        return 1
    weight, rest = split_weight(formula)
    return size(rest) if weight == -1 else 1 + sum(map(size, formula[1:]))


def features_in(formula: Formula) -> list[str]:
    return list(dict.fromkeys(node for node in nodes(formula) if isinstance(node, str)))


def is_call(formula: Formula, function: str) -> bool:
    return isinstance(formula, tuple) and formula[0] == function


def operands(formula: Formula, function: str) -> tuple[Formula, ...]:
    """The arguments if the formula calls this function, and otherwise the formula alone."""
    return formula[1:] if isinstance(formula, tuple) and formula[0] == function else (formula,)


def chain(function: str, parts: Sequence[Formula]) -> Formula:
    """The reverse of `operands`."""
    return parts[0] if len(parts) == 1 else (function, *parts)


def split_weight(formula: Formula) -> tuple[float, Formula]:
    """A leading numerical factor, and the rest. The rest of a bare number is 1."""
    first, *others = operands(formula, "*")
    return (first, chain("*", others or [1.0])) if isinstance(first, float) else (1.0, formula)


def weighted(weight: float, formula: Formula) -> Formula:
    """The reverse of `split_weight`."""
    if formula == 1.0:
        return weight
    return formula if weight == 1 else ("*", weight, *operands(formula, "*"))
