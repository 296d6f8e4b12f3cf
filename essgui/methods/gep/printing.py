"""Writing a formula out. `write` decides the structure, and a notation decides the look."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

from essgui.methods.gep.formula import Formula, is_call, operands, split_weight, weighted
from essgui.methods.gep.genes import TINY

Piece = TypeVar("Piece")


class Notation(Protocol, Generic[Piece]):
    def number(self, value: float) -> Piece: ...
    def feature(self, name: str) -> Piece: ...
    def sign(self, symbol: str) -> Piece:
        """One of + - * and the comma, between two pieces, or "negative" before one."""

    def row(self, pieces: Sequence[Piece]) -> Piece: ...
    def brackets(self, inside: Piece) -> Piece: ...
    def fraction(self, top: Piece, bottom: Piece, grouped: tuple[bool, bool]) -> Piece:
        """`grouped` says which parts need brackets if they are written on one line."""

    def equality(self, a: Piece, b: Piece) -> Piece: ...
    def call(self, function: str, arguments: Piece) -> Piece: ...


def write(formula: Formula, notation: Notation[Piece]) -> Piece:
    return notation.row(write_terms(formula, notation))


def write_terms(formula: Formula, notation: Notation[Piece]) -> list[Piece]:
    """The terms of a sum, each with its sign: a long formula can be broken between them."""
    if is_call(formula, "-"):
        _, first, second = formula  # type: ignore[misc, str-unpack]
        formula = ("+", first, ("*", -1.0, second))
    pieces: list[Piece] = []
    for term in operands(formula, "+"):
        weight, rest = split_weight(term)
        signs = ["-" if weight < 0 else "+"] if pieces else ["negative"] * (weight < 0)
        body = _product(weighted(abs(weight), rest), notation)
        pieces.append(notation.row([*map(notation.sign, signs), body]))
    return pieces


def _is_sum(formula: Formula) -> bool:
    return is_call(formula, "+") or is_call(formula, "-") or split_weight(formula)[0] < 0


def _product(formula: Formula, notation: Notation[Piece]) -> Piece:
    def between(symbol: str, pieces: Sequence[Piece]) -> Piece:
        return notation.row([p for piece in pieces for p in (notation.sign(symbol), piece)][1:])

    if _is_sum(formula):
        return notation.brackets(write(formula, notation))
    if not isinstance(formula, tuple):
        return notation.feature(formula) if isinstance(formula, str) else notation.number(formula)
    weight, rest = split_weight(formula)
    if is_call(rest, "/") and (fraction := operands(rest, "/"))[0] == 1.0:
        formula = ("/", weight, fraction[1])  # and not the weight times one over it
    function, *parts = formula
    if function == "*":
        return between("*", [_product(part, notation) for part in parts])
    if function == "=":
        return notation.equality(write(parts[0], notation), _product(parts[1], notation))
    pieces = [write(part, notation) for part in parts]
    if function == "/":
        top, bottom = parts
        grouped = _is_sum(top), _is_sum(bottom) or is_call(bottom, "*") or is_call(bottom, "/")
        return notation.fraction(pieces[0], pieces[1], grouped)
    return notation.call(function, between(",", pieces))


def number_text(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(value).removesuffix(".0")


class _Text:
    number = staticmethod(number_text)
    row: Callable[[Sequence[str]], str] = "".join

    def feature(self, name: str) -> str:
        return name

    def sign(self, symbol: str) -> str:
        return {"negative": "-", ",": ", "}.get(symbol, f" {symbol} ")

    def brackets(self, inside: str) -> str:
        return f"({inside})"

    def fraction(self, top: str, bottom: str, grouped: tuple[bool, bool]) -> str:
        parts = zip((top, bottom), grouped, strict=True)
        return " / ".join(self.brackets(part) if group else part for part, group in parts)

    def equality(self, a: str, b: str) -> str:
        return f"(abs({a} - {b}) < {TINY})"

    def call(self, function: str, arguments: str) -> str:
        return f"{function}({arguments})"


class _Latex(_Text):
    def __init__(self, titles: Mapping[str, str]) -> None:
        self.titles = titles

    @staticmethod
    def number(value: float) -> str:
        return re.sub(r"e\+?(-?)0?(\d+)", r" \\times 10^{\1\2}", number_text(value))

    def feature(self, name: str) -> str:
        title = re.sub(r"[\\^~]", " ", self.titles.get(name, name))
        return r"\text{" + re.sub(r"([#$%&_{}])", r"\\\1", title) + "}"

    def sign(self, symbol: str) -> str:
        return r" \cdot " if symbol == "*" else super().sign(symbol)

    def brackets(self, inside: str) -> str:
        return rf"\left({inside}\right)"

    def fraction(self, top: str, bottom: str, grouped: tuple[bool, bool]) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def equality(self, a: str, b: str) -> str:
        return rf"\left[\left|{a} - {b}\right| < {TINY}\right]"

    def call(self, function: str, arguments: str) -> str:
        special = {"sqrt": rf"\sqrt{{{arguments}}}", "abs": rf"\left|{arguments}\right|"}
        name = "ln" if function == "log" else function
        return special.get(function, f"\\{name}{self.brackets(arguments)}")


def as_text(formula: Formula) -> str:
    """As Python or R would compute it for one protein."""
    return write(formula, _Text())


def as_latex(formula: Formula, titles: Mapping[str, str]) -> str:
    return write(formula, _Latex(titles))
