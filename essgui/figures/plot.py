"""A plot as numbers and words, which the window draws on screen and the exporter to file."""

from dataclasses import dataclass
from typing import Literal

from essgui.data.arrays import Floats, Indices

NEUTRAL = "#8A8F98"


@dataclass(frozen=True, eq=False)
class Series:
    """One curve. An empty label keeps it out of the legend; `low` and `high` bound an interval.

    "bars" are horizontal: `x` holds their lengths and `y` their rows in `Plot.categories`.
    """

    label: str
    x: Floats | Indices
    y: Floats | Indices
    colour: str = NEUTRAL
    style: Literal["line", "dashed", "dotted", "points", "line+points", "bars"] = "line"
    low: Floats | None = None
    high: Floats | None = None
    bold: bool = False


@dataclass(frozen=True, eq=False)
class Plot:
    """With no series, `note` is shown in the plot's place and says what is needed.

    With series it is a caption. `categories` name the rows of a bar plot, from the top.
    """

    title: str
    x_label: str = ""
    y_label: str = ""
    series: tuple[Series, ...] = ()
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    categories: tuple[str, ...] = ()
    note: str = ""
