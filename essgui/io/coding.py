"""Splitting large, regular text straight into coded columns.

A network of millions of rows repeats a few thousand names. Looking each up where it lies, eight
bytes at a time, is several times faster than making a string of every cell and coding it after.
"""

import sys
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy import uint64 as u64

from essgui.data.arrays import Indices
from essgui.data.compiled import kernel

_SLOT_BITS = 18
_MOST_VALUES = _UNKNOWN = 2**16 - 1  # two bytes a cell, since fresh memory is slow to touch
_MOST_TEXT = 2**24
_LENGTH_BITS = 14
_LONGEST_CELL = 2**_LENGTH_BITS - 1
_KEY_BYTES = 32
_ROWS_AT_ONCE = 512  # so few that their text is still at hand for a second look
_BYTES_AT_ONCE = 2**14


def cell_ends(block: bytes, mark: str, width: int) -> Indices | None:
    """-1, then where each cell ends. None unless every line has `width` cells."""
    if sys.byteorder != "little" or len(block) < 8 or not block.endswith(b"\n"):
        return None
    ends = _split(np.frombuffer(block, np.uint8), ord(mark), width)
    return ends if len(ends) else None


class _Values(NamedTuple):
    """The distinct values of one column, as a hash table and as Arrow keeps strings."""

    size: Indices
    slots: Indices  # (1 + code) << _LENGTH_BITS | length, or 0 if the slot is free
    keys: Indices  # four words for each 1 + code
    offsets: Indices
    text: Indices


class Coder:
    """Takes a table's blocks in order, and gives each distinct value of one column a number."""

    def __init__(self, column: int, width: int, most_rows: int) -> None:
        self.rows, self._column, self._width = 0, column, width
        self._codes = np.empty(most_rows, np.uint16)  # memory that is never written costs nothing
        self._values = _Values(
            np.zeros(1, np.int64),
            np.zeros(2**_SLOT_BITS, np.uint32),
            np.zeros(4 * (1 + _MOST_VALUES), u64),
            np.zeros(1 + _MOST_VALUES, np.int32),
            np.empty(_MOST_TEXT, np.uint8),
        )

    def add(self, block: bytes, ends: Indices) -> bool:
        """False if there is no room for the block's rows or values, and so it was not taken."""
        text = np.frombuffer(block, np.uint8)
        words = np.ndarray((len(block) - 7,), u64, block, strides=(1,))
        last = self.rows + (len(ends) - 1) // self._width
        codes = self._codes[self.rows : last]
        if last <= len(self._codes) and _code(
            text, words, ends[self._column :], self._width, self._values, codes
        ):
            self.rows = last
        return self.rows == last

    def array(self, rows: int) -> pa.DictionaryArray:
        size, _, _, offsets, text = self._values
        values = pa.StringArray.from_buffers(size[0], pa.py_buffer(offsets), pa.py_buffer(text))
        return pa.DictionaryArray.from_arrays(self._codes[:rows], values, safe=False)


@kernel
def _split(text: Indices, mark: int, width: int) -> Indices:
    ends = np.empty(len(text) + 1, np.int32)
    ends[0], cells, lines = -1, 0, 0
    flags = np.empty(_BYTES_AT_ONCE, np.uint8)
    eights, separator, line_end = flags.view(u64), np.uint8(mark), np.uint8(10)
    for start in range(0, len(text), _BYTES_AT_ONCE):
        part, breaks = text[start : start + _BYTES_AT_ONCE], np.uint16(0)
        for i in range(len(part)):
            flags[i] = (part[i] == separator) | (part[i] == line_end)
            breaks = np.uint16(breaks + (part[i] == line_end))
        flags[len(part) :] = 0
        lines += int(breaks)
        for at in range(0, len(part), 64):
            bits = u64(0)
            for i in range(8):  # the product gathers eight flags in its top byte
                bits |= (
                    (eights[u64(at // 8 + i)] * u64(0x0102040810204080)) >> u64(56) << u64(8 * i)
                )
            while bits:
                cells += 1
                ends[u64(cells)] = start + at + np.int64(trailing_zeros(bits))  # type: ignore[call-arg]
                bits &= bits - u64(1)
    if cells != lines * width:
        return ends[:0]
    for cell in range(width, cells + 1, width):
        if text[u64(ends[u64(cell)])] != line_end:
            return ends[:0]
    return ends[: cells + 1]


# The kernels below keep no reference counts, which would cost as much as their work.


@kernel(_nrt=False)
def _code(
    text: Indices, words: Indices, ends: Indices, width: int, values: _Values, codes: Indices
) -> bool:
    """Code the cell after every `width`th end. `words[i]` holds bytes i to i + 7 of `text`."""
    for first in range(0, len(codes), _ROWS_AT_ONCE):
        near, part = ends[first * width :], codes[first : first + _ROWS_AT_ONCE]
        _guess(words, near, width, values, part)
        for row in range(len(part)):
            if part[row] == _UNKNOWN:
                part[row] = _find(text, words, near[row * width] + 1, near[row * width + 1], values)
                if part[row] == _UNKNOWN:
                    return False
    return True


@kernel(_nrt=False)
def _guess(words: Indices, ends: Indices, width: int, values: _Values, codes: Indices) -> None:
    """The code in each cell's first slot, or `_UNKNOWN`. With no branch, many fetches overlap."""
    for row in range(len(codes)):
        start, end = ends[u64(row * width)] + 1, ends[u64(row * width + 1)]
        slot, key = _key(words, start, end)
        entry = values.slots[slot]
        sure = _holds(entry, key, end - start, values.keys) & (end - start <= _KEY_BYTES)
        codes[row] = (entry >> _LENGTH_BITS) - 1 if sure else _UNKNOWN


@kernel(_nrt=False)
def _find(text: Indices, words: Indices, start: int, end: int, values: _Values) -> int:
    """A cell's code, given now if the value is new; `_UNKNOWN` if there is no room for it."""
    slot, key = _key(words, start, end)
    length = end - start
    while values.slots[slot]:
        entry = values.slots[slot]
        code = (entry >> _LENGTH_BITS) - 1
        if _holds(entry, key, length, values.keys):
            differ, known = False, values.offsets[code]
            for i in range(length if length > _KEY_BYTES else 0):
                differ |= text[u64(start + i)] != values.text[u64(known + i)]
            if not differ:
                return code
        slot = (slot + u64(1)) & u64(2**_SLOT_BITS - 1)
    code = values.size[0]
    known = values.offsets[code]
    if code == _MOST_VALUES or known + length > _MOST_TEXT or length > _LONGEST_CELL:
        return _UNKNOWN
    values.size[0], values.offsets[code + 1] = code + 1, known + length
    values.slots[slot] = (code + 1) << _LENGTH_BITS | length
    for i in range(4):
        values.keys[4 * (code + 1) + i] = key[i]
    for i in range(length):
        values.text[known + i] = text[start + i]
    return code


@kernel(_nrt=False, forceinline=True)
def _key(words: Indices, start: int, end: int) -> tuple[u64, tuple[u64, u64, u64, u64]]:
    """A cell's first slot, and four words that overlap to cover up to `_KEY_BYTES` of it."""
    if end - start < 8:
        at = min(start, len(words) - 1)
        a = words[u64(at)] >> u64(8 * (start - at)) & (u64(1) << u64(8 * (end - start))) - u64(1)
        return a * u64(0x9E3779B97F4A7C15) >> u64(64 - _SLOT_BITS), (a, a, a, a)
    a, b = words[u64(start)], words[u64(min(start + 8, end - 8))]
    c, d = words[u64(min(start + 16, end - 8))], words[u64(end - 8)]
    digest = a * u64(0x9E3779B97F4A7C15) + b * u64(0xC2B2AE3D27D4EB4F)
    digest += c * u64(0x165667B19E3779F9) + d * u64(0xD6E8FEB86659FD93)
    at = start + 24
    while at < end - 8:
        digest = (digest ^ digest >> u64(32) ^ words[u64(at)]) * u64(0x9E3779B97F4A7C15)
        at += 8
    return digest >> u64(64 - _SLOT_BITS), (a, b, c, d)


@kernel(_nrt=False, forceinline=True)
def _holds(entry: int, key: tuple[u64, ...], length: int, keys: Indices) -> bool:
    at, differ = 4 * (entry >> _LENGTH_BITS), u64(entry & _LONGEST_CELL ^ length) | u64(entry == 0)
    for i in range(4):
        differ |= keys[u64(at + i)] ^ key[i]
    return differ == 0
