"""The shapes and colours of proteins. Each kind has a shape of its own, so colour is never the
only cue; the colours are Okabe and Ito's, which colour-blind readers can tell apart."""

from dataclasses import dataclass, replace
from enum import IntEnum

INK = "ink"  # stands for the text colour, which the renderer knows
HIGHLIGHT = "#D6336C"


class Shape(IntEnum):
    CIRCLE = 0
    SQUARE = 1
    DIAMOND = 2
    TRIANGLE = 3
    RING = 4
    PLUS = 5
    CROSS = 6


@dataclass(frozen=True)
class Mark:
    """One entry of the legend. `size` is relative to an ordinary protein."""

    label: str
    shape: Shape
    colour: str
    size: float = 1.0


SEED = Mark("seed", Shape.SQUARE, INK)
ESSENTIAL = Mark("essential", Shape.CIRCLE, "#1480C4")
NON_ESSENTIAL = Mark("non-essential", Shape.DIAMOND, "#E69F00")
UNKNOWN = Mark("unknown", Shape.TRIANGLE, "#8A8F98")
UNTESTED = Mark("untested", Shape.TRIANGLE, "#009E73", 1.1)
NEXT = Mark("next in line", Shape.RING, HIGHLIGHT, 1.15)
BY_HAND = Mark("added by hand", Shape.PLUS, "#CC79A7", 1.3)
SKIPPED = Mark("skipped", Shape.CROSS, "#8A8F98")
NEIGHBOUR = Mark("not picked", Shape.CIRCLE, "#A9AFB9", 0.55)


def uncoloured(mark: Mark) -> Mark:
    """For the legend of a picture in which colour stands for something else."""
    return replace(mark, colour=UNKNOWN.colour)
