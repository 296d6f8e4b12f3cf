"""Shortening a formula without changing its value.

Besides collecting terms and folding numbers, it uses what is known of the features: all lie
between -1 and 1, many are never negative, and compartments are 0 or 1. So the range of every part
can be bounded, which removes guards that cannot act and branches of max and min that cannot win.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce

from essgui.methods.features import Domain
from essgui.methods.gep.formula import (
    OPERATIONS,
    Formula,
    chain,
    evaluate,
    features_in,
    is_call,
    operands,
    split_weight,
    weighted,
)
from essgui.methods.gep.genes import TINY

Range = tuple[float, float]


def simplify(formula: Formula, domains: Mapping[str, Domain], digits: int = 17) -> Formula:
    """For formulas as `express` gives them. Numbers are rounded to `digits` as they arise."""
    return _Simplifier(domains, digits).simplify(formula)


class _Simplifier:
    def __init__(self, domains: Mapping[str, Domain], digits: int) -> None:
        self.domains, self.digits = domains, digits

    def simplify(self, formula: Formula) -> Formula:
        if not isinstance(formula, tuple):
            return formula if isinstance(formula, str) else self.number(formula)
        function, parts = formula[0], [self.simplify(part) for part in formula[1:]]
        if all(isinstance(part, float) for part in parts):
            return self.number(float(evaluate((function, *parts), {})))
        if function in ("+", "-"):
            return self.sum([(-1 if i and function == "-" else 1, p) for i, p in enumerate(parts)])
        if function in ("max", "min"):
            return self.extreme(function, parts)
        if len(parts) == 1:
            return self.unary(function, parts[0])
        if function == "*":
            return self.product(*parts)
        return self.quotient(*parts) if function == "/" else self.equality(*parts)

    def number(self, value: float) -> float:
        return float(f"{value:.{self.digits}g}") + 0.0  # never minus zero

    def sum(self, parts: Sequence[tuple[float, Formula]]) -> Formula:
        """Like terms collected: those added, those subtracted, and then the number."""
        weights: dict[Formula, float] = defaultdict(float)
        for factor, part in parts:
            for term in operands(part, "+"):
                weight, rest = split_weight(term)
                weights[rest] += factor * weight
        ordered = sorted(weights, key=lambda t: (t == 1.0, weights[t] < 0, -abs(weights[t])))
        terms = [weighted(self.number(weights[t]), t) for t in ordered if weights[t]]
        return chain("+", terms or [0.0])

    def product(self, *parts: Formula) -> Formula:
        splits = [split_weight(part) for part in parts]
        factors: list[Formula] = []
        for factor in (f for _, rest in splits for f in operands(rest, "*") if f != 1.0):
            if not (factor in factors and self.is_binary(factor)):
                factors.append(factor)
        weight = math.prod(weight for weight, _ in splits)
        return self.sum([(weight, chain("*", sorted(factors, key=repr) or [1.0]))])

    def quotient(self, top: Formula, bottom: Formula) -> Formula:
        if isinstance(bottom, float):
            return self.product(1 / bottom, top)
        weight, rest = split_weight(top)
        return self.product(weight, 1.0 if rest == bottom else ("/", rest, bottom))

    def equality(self, a: Formula, b: Formula) -> Formula:
        low, high = self.range(self.sum([(1, a), (-1, b)]))
        if low >= TINY or high <= -TINY:
            return 0.0
        return 1.0 if -TINY < low <= high < TINY else ("=", a, b)

    def extreme(self, function: str, parts: Sequence[Formula]) -> Formula:
        def beats(a: Formula, b: Formula) -> bool:
            upper, lower = (a, b) if function == "max" else (b, a)
            return self.range(upper)[0] >= self.range(lower)[1]

        kept: list[Formula] = []
        for part in dict.fromkeys(inner for outer in parts for inner in operands(outer, function)):
            if not any(beats(other, part) for other in kept):
                kept = [other for other in kept if not beats(part, other)] + [part]
        return chain(function, sorted(kept, key=lambda p: (isinstance(p, float), repr(p))))

    def unary(self, function: str, part: Formula) -> Formula:
        low, high = self.range(part)
        if function == "abs" and (low >= 0 or high <= 0):
            return part if low >= 0 else self.product(-1.0, part)
        if is_call(part, {"log": "exp", "exp": "log"}.get(function, "")):
            return part[1]  # type: ignore[index]
        if len(switch := self.binary_parts(part)) == 1:
            # Of one 0/1 feature, any function is a straight line.
            off, on = (float(evaluate((function, part), {switch[0]: x})) for x in (0.0, 1.0))
            return self.sum([(on - off, switch[0]), (off, 1.0)])
        return part if function == "sqrt" and self.is_binary(part) else (function, part)

    def binary_parts(self, formula: Formula) -> list[str]:
        names = features_in(formula)
        return names if all(self.domains[name] == "binary" for name in names) else []

    def is_binary(self, formula: Formula) -> bool:
        if not isinstance(formula, tuple):
            return isinstance(formula, str) and self.domains[formula] == "binary"
        closed = formula[0] in ("*", "max", "min")
        return formula[0] == "=" or (closed and all(map(self.is_binary, formula[1:])))

    def range(self, formula: Formula) -> Range:
        """Bounds on the value, by interval arithmetic."""
        if isinstance(formula, str):
            return -1.0 if self.domains[formula] == "signed" else 0.0, 1.0
        if not isinstance(formula, tuple):
            return formula, formula
        function, ranges = formula[0], [self.range(part) for part in formula[1:]]
        operation, (low, high) = OPERATIONS[function], ranges[0]
        if function == "=":
            return 0.0, 1.0
        if function == "abs":
            return max(low, -high, 0.0), max(-low, high)
        if len(ranges) == 1:
            return float(operation(low)), float(operation(high))

        def corners(a: Range, b: Range) -> Range:
            values = [float(operation(x, y)) for x in a for y in b]
            return min(values), max(values)

        return reduce(corners, ranges)
