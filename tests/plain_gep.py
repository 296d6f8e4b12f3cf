"""Gene expression programming written the slow and obvious way, as the oracle for the real one."""

import math
from collections import deque

import numpy as np

from essgui.methods.gep.genes import CONSTANTS, FUNCTIONS

RULES = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / np.maximum(abs(b), 0.001),
    "=": lambda a, b: np.where(abs(a - b) < 0.001, 1.0, 0.0),
    "max": lambda a, b: np.maximum(a, b),
    "min": lambda a, b: np.minimum(a, b),
    "sqrt": lambda a: np.sqrt(abs(a)),
    "log": lambda a: np.log(np.maximum(abs(a), 0.001)),
    "exp": lambda a: np.exp(np.minimum(a, 10)),
    "abs": lambda a: abs(a),
}


def gene_values(gene, features):
    """Build the tree level by level, then work it out from the root."""
    symbols = [*FUNCTIONS, *(np.full(len(features), c) for c in CONSTANTS), *features.T]
    unread = ((symbols[number], []) for number in gene)
    root = next(unread)
    waiting = deque([root])
    while waiting:
        symbol, children = waiting.popleft()
        if isinstance(symbol, str):
            children += [next(unread) for _ in range(RULES[symbol].__code__.co_argcount)]
            waiting += children

    def value(node):
        symbol, children = node
        return RULES[symbol](*map(value, children)) if children else symbol

    return value(root)


def text_values(text, columns):
    """What Python makes of a printed formula, protein by protein."""
    code = compile(text, "formula", "eval")
    functions = {"sqrt": math.sqrt, "log": math.log, "exp": math.exp}
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return np.array(
        [eval(code, functions, dict(zip(columns, r, strict=True))) for r in rows], float
    )


def spell(text, length, features=()):
    """A gene from its symbols, its tail filled up with a constant."""
    names = [*FUNCTIONS, *map(str, CONSTANTS), *features]
    words = text.split()
    return np.array([names.index(w) for w in words + ["0.1"] * (length - len(words))], np.uint16)
