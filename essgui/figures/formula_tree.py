"""A formula as a tree of labelled nodes, with the value that each takes for one protein."""

from collections.abc import Mapping
from dataclasses import dataclass

from essgui.methods.gep.formula import Formula, evaluate, split_weight
from essgui.methods.gep.printing import number_text

_LABELS = {"+": "sum", "-": "−", "*": "×", "/": "÷", "=": "≈", "sqrt": "√", "log": "ln"}


@dataclass(frozen=True)
class Node:
    """`row` counts the leaves from the top; a function stands midway between its arguments."""

    label: str
    value: float | None
    is_feature: bool
    row: float
    children: tuple["Node", ...]

    def walk(self) -> list["Node"]:
        return [self, *(node for child in self.children for node in child.walk())]


def formula_tree(
    formula: Formula, titles: Mapping[str, str], protein: Mapping[str, float] | None = None
) -> Node:
    """`protein` holds one protein's features. A weight is one node, above what it multiplies."""
    leaves = 0

    def node(part: Formula) -> Node:
        nonlocal leaves
        known = protein is not None and not isinstance(part, float)
        value = float(evaluate(part, protein or {})) + 0.0 if known else None  # never minus zero
        if not isinstance(part, tuple):
            leaves += 1
            label = titles[part] if isinstance(part, str) else _number(part)
            return Node(label, value, isinstance(part, str), leaves - 1, ())
        weight, rest = split_weight(part)
        label = str(_LABELS.get(part[0], part[0])) if weight == 1 else f"× {_number(weight)}"
        children = tuple(node(child) for child in (part[1:] if weight == 1 else [rest]))
        return Node(label, value, False, (children[0].row + children[-1].row) / 2, children)

    return node(formula)


def _number(value: float) -> str:
    return number_text(value).replace("-", "−")
