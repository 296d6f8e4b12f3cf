"""Numbers as people and spreadsheets write them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from essgui.data.arrays import Floats
from essgui.data.errors import InputError
from essgui.io.dataset_file import FileSpec, Question

_GAP = r"|-+|\.|\?|n[./]?a\.?|nan|n\.?d\.?|null|none|missing|[-+]?inf(inity)?|#[a-z/0]+[!?]?"
_GROUPING = " '\u00a0\u202f’"
_NUMBER = re.compile(rf"[-+−]?(\d+([.,{_GROUPING}]\d{{3}})*([.,]\d*)?|[.,]\d+)([eE][-+−]?\d+)?%?")
_PLAIN = r"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$"
_THOUSANDS = r"^[-+]?[1-9][0-9]{{0,2}}(\{0}[0-9]{{3}})+(\{1}[0-9]*)?$"


def is_number(cell: str) -> bool:
    return len(cell) < 60 and _NUMBER.fullmatch(cell) is not None


def is_gap(cell: str) -> bool:
    return re.fullmatch(_GAP, cell, re.IGNORECASE) is not None


def mostly_numbers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells[:60] if not is_gap(cell)]
    return 2 * sum(map(is_number, filled)) >= len(filled) > 0


def counts_rows(cells: Sequence[str]) -> bool:
    """Whether a column only numbers its rows."""
    return len(cells) > 2 and any(
        all(cell == str(i) for i, cell in enumerate(cells, start)) for start in (0, 1)
    )


def parse_numbers(cells: pa.Array, file: FileSpec, line_of: Callable[[int], int]) -> Floats:
    """NaN for a gap. A decimal comma is recognised from all the cells together."""
    try:
        if file.decimal == "comma":
            raise pa.ArrowInvalid
        numbers = pc.cast(pc.if_else(pc.equal(cells, ""), None, cells), pa.float64())
    except pa.ArrowInvalid:
        numbers = _parse_written(cells, file, line_of)
    values = numbers.to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(values), values, np.nan)


def _parse_written(cells: pa.Array, file: FileSpec, line_of: Callable[[int], int]) -> pa.Array:
    text = pc.utf8_trim(cells, ' \t\u00a0"')
    text = pc.if_else(pc.match_substring_regex(text, f"^({_GAP})$", ignore_case=True), None, text)
    if not pc.all(pc.string_is_ascii(text), min_count=0).as_py():
        text = pc.replace_substring(pc.utf8_normalize(text, "NFKC"), "−", "-")
    grouping = unicodedata.normalize("NFKC", _GROUPING)
    text = pc.replace_substring_regex(text, f"[{grouping}]([0-9]{{3}})", r"\1")
    decimal, thousands = ",." if _has_decimal_comma(text, file, line_of) else ".,"
    grouped = pc.match_substring_regex(text, _THOUSANDS.format(thousands, decimal))
    text = pc.if_else(grouped, pc.replace_substring(text, thousands, ""), text)
    text = pc.replace_substring(text, ",", ".") if decimal == "," else text
    percent = pc.ends_with(text, "%")
    text = pc.utf8_rtrim(text, "% ")
    if (wrong := pc.index(pc.match_substring_regex(text, _PLAIN), False).as_py()) >= 0:
        raise InputError(
            f"{cells[wrong].as_py()[:40]!r} is not a number. Correct it, or leave the cell empty.",
            file.path,
            line_of(wrong),
        )
    return pc.divide(pc.cast(text, pa.float64()), pc.if_else(percent, 100.0, 1.0))


def _has_decimal_comma(text: pa.Array, file: FileSpec, line_of: Callable[[int], int]) -> bool:
    if file.decimal:
        return file.decimal == "comma"

    def surely_decimal(mark: str, other: str) -> bool:
        last = pc.match_substring_regex(text, rf"\{mark}[0-9]+([eE][-+]?[0-9]+)?%?$")
        groups = pc.match_substring_regex(text, _THOUSANDS.format(mark, other))
        return bool(pc.any(pc.and_not(last, groups)).as_py())

    first = pc.index(pc.match_substring(text, ","), True).as_py()
    if first < 0 or surely_decimal(".", ","):
        return False
    if surely_decimal(",", "."):
        return True
    cause = f"{text[first].as_py()!r} can be read with a decimal comma or as thousands."
    raise Question(
        f"{cause} Which is the decimal mark?", file, "decimal", ["comma", "point"], line_of(first)
    )
