"""The page that every exported figure is drawn on: print size, real text, PNG, SVG or PDF."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.data.text import xml_safe
from essgui.io.atomic import replacing

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

Drawing = Callable[["Figure"], None]

FIGURE_FORMATS = ("png", "svg", "pdf")
INK, FAINT_INK = "#1A1D21", "#555B63"
POINTS_PER_MM = 72 / 25.4
PNG_DPI = 300
WIDTH_MM = 170.0
_MM_PER_INCH = 25.4
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "essgui",
    "pdf.fonttype": 42,
    "text.parse_math": False,
    # The second family supplies the characters that the first lacks.
    "font.family": ["sans-serif", "DejaVu Sans"],
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    "font.size": 8,
    "text.color": INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#E4E6E9",
    "grid.linewidth": 0.5,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "legend.frameon": False,
    "legend.fontsize": 7,
}
# Without dates, the same figure gives the same bytes.
_METADATA: dict[str, dict[str, Any]] = {
    ".png": {"Software": "essgui"},
    ".pdf": {"Creator": "essgui", "CreationDate": None},
    ".svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
}
# matplotlib's settings are global, and exports run on worker threads.
_ONE_AT_A_TIME = Lock()


def save_drawing(draw: Drawing, path: str | PathLike[str], progress: Progress = SILENT) -> None:
    """Write a figure in the format of the file's extension."""
    suffix = Path(path).suffix.lower()
    if suffix[1:] not in FIGURE_FORMATS:
        raise EssguiError(
            f"Cannot write a figure as {Path(path).name!r}. End its name in .png, .svg or .pdf."
        )
    content = _render(draw, suffix, progress)
    with replacing(path) as draft:
        draft.write_bytes(content)


def drawing_svg(draw: Drawing, progress: Progress = SILENT) -> str:
    """A figure as an `<svg>` element for a web page."""
    text = _render(draw, ".svg", progress).decode()
    return text[text.index("<svg") :]


def set_size(figure: Figure, width_mm: float, height_mm: float) -> None:
    figure.set_size_inches(width_mm / _MM_PER_INCH, height_mm / _MM_PER_INCH)


def text_width(text: str, size: float, bold: bool = False) -> float:
    """In points. Only for use inside a drawing, where the fonts are set."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(size=size, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def wrapped(text: str, width: float, size: float, bold: bool = False) -> str:
    """Lines of at most `width` points. matplotlib's own wrapping would read `$` as maths."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)


def label_legend(place: Any, handles: Sequence[Artist], labels: Sequence[str], **how: Any) -> Any:
    """A legend on a figure or axes that shows every label as it is, even `_x`."""
    legend = place.legend(handles, ["."] * len(labels), **how)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
    return legend


def _render(draw: Drawing, suffix: str, progress: Progress) -> bytes:
    from matplotlib.figure import Figure

    with _print_style():
        figure = Figure()
        draw(figure)
        _report_drawing(figure, progress)
        content = io.BytesIO()
        figure.savefig(content, format=suffix[1:], dpi=PNG_DPI, metadata=_METADATA[suffix])
    progress.check()
    if suffix == ".svg":
        return xml_safe(content.getvalue().decode()).encode()
    return content.getvalue()


def _report_drawing(figure: Figure, progress: Progress) -> None:
    """matplotlib has no hook between one artist and the next, so each is given one."""

    def draw(own: Callable[..., None], share: float, *arguments: Any) -> None:
        progress.update(share)
        own(*arguments)

    artists = [artist for axes in figure.axes for artist in axes.get_children()]
    for done, artist in enumerate(sorted(artists, key=lambda artist: artist.zorder)):
        vars(artist)["draw"] = partial(draw, artist.draw, done / len(artists))


@contextmanager
def _print_style() -> Iterator[None]:
    from matplotlib import style

    with _ONE_AT_A_TIME, style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield
