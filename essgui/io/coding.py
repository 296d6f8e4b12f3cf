"""Splitting a large, regular block of text straight into coded columns.

A network of millions of rows repeats a few thousand names. Looking each up as it is found, eight
bytes at a time, is several times faster than making a string of every cell and coding it after.
"""

import sys

import numpy as np
import pyarrow as pa

from essgui.data.arrays import Indices
from essgui.data.compiled import kernel

WORTH_CODING = 2**23  # bytes; anything smaller is read before the kernel would have loaded
_SLOTS = 2**17
_MOST_VALUES = _SLOTS // 2
_POOL_WORDS = 2**19


def coded_columns(
    block: bytes, mark: str, width: int, columns: list[int]
) -> dict[int, pa.DictionaryArray] | None:
    """None unless every line has `width` cells and the columns have few distinct values."""
    if sys.byteorder != "little" or len(block) < 8 or not block.endswith(b"\n"):
        return None
    words = np.ndarray((len(block) - 7,), np.uint64, block, strides=(1,))
    place = np.full(width, -1)
    place[columns] = np.arange(len(columns))
    codes = np.empty((len(columns), len(block) // width + 1), np.int32)
    spans = np.empty((len(columns), _MOST_VALUES, 3), np.int32)
    counts = np.zeros(len(columns), np.int64)
    rows = _code(words, np.uint64(ord(mark)), place, codes, spans, counts)
    if rows < 0:
        return None
    coded = {}
    for i, column in enumerate(columns):
        parts = _gather(np.frombuffer(block, np.uint8), spans[i, : counts[i]])
        values = pa.StringArray.from_buffers(counts[i], *map(pa.py_buffer, parts))
        coded[column] = pa.DictionaryArray.from_arrays(codes[i, :rows].copy(), values, safe=False)
    return coded


@kernel
def _code(
    words: Indices, mark: np.uint64, place: Indices, codes: Indices, spans: Indices, counts: Indices
) -> int:
    """The number of rows, or -1. `words[i]` holds bytes i to i + 7.

    A span is a value's start and length in the text, and the place of its words in the pool.
    """
    u = np.uint64
    ones, highs, one = u(0x0101010101010101), u(0x8080808080808080), u(1)
    marks, line_ends = mark * ones, u(10) * ones
    slots = np.full((len(counts), _SLOTS), -1, np.int32)
    pool = np.empty(_POOL_WORDS, np.uint64)
    last, size = len(words) - 1, len(words) + 7
    at = top = row = 0
    while at < size:
        for column in range(len(place)):
            start, held, digest = at, 0, u(0)
            while True:
                if top + held >= _POOL_WORDS or at >= size:
                    return -1
                word = words[u(at)] if at <= last else words[last] >> u(8 * (at - last))
                a, b = word ^ marks, word ^ line_ends
                # The lowest set bit lies in the first byte that ends the cell.
                ends = (((a - ones) & ~a) | ((b - ones) & ~b)) & highs
                inside = ((ends & (~ends + one)) >> u(7)) - one
                pool[u(top + held)] = word & inside
                digest = (digest ^ (word & inside)) * u(0x9E3779B97F4A7C15)
                digest ^= digest >> u(32)
                held += 1
                taken = ((inside & ones) * ones) >> u(56)
                at += int(np.int64(taken))
                if ends:
                    break
            if ((word >> (u(8) * taken)) & u(255) == 10) != (column == len(place) - 1):
                return -1
            length, wanted = at - start, place[column]
            at += 1
            if wanted < 0:
                continue
            slot = (digest * u(0x9E3779B97F4A7C15)) >> u(40) & u(_SLOTS - 1)
            while True:
                code = slots[u(wanted), slot]
                if code < 0:
                    code = counts[wanted]
                    if code == _MOST_VALUES:
                        return -1
                    slots[wanted, slot], counts[wanted] = code, code + 1
                    spans[wanted, code, 0], spans[wanted, code, 1] = start, length
                    spans[wanted, code, 2] = top
                    top += held
                    break
                if spans[u(wanted), u(code), 1] == length:
                    known, same = spans[u(wanted), u(code), 2], 0
                    while same < held and pool[u(known + same)] == pool[u(top + same)]:
                        same += 1
                    if same == held:
                        break
                slot = (slot + one) & u(_SLOTS - 1)
            codes[u(wanted), u(row)] = code
        row += 1
    return row


@kernel
def _gather(text: Indices, spans: Indices) -> tuple[Indices, Indices]:
    """The values end to end, after their offsets, as Arrow keeps strings."""
    offsets = np.zeros(len(spans) + 1, np.int32)
    for i in range(len(spans)):
        offsets[i + 1] = offsets[i] + spans[i, 1]
    joined = np.empty(offsets[-1], np.uint8)
    for i in range(len(spans)):
        for j in range(spans[i, 1]):
            joined[offsets[i] + j] = text[spans[i, 0] + j]
    return offsets, joined
