"""Sixteen numbers that a kernel treats as one, so that a sweep of the network serves 16 sources.

numba leaves loops this short unvectorised, so these few operations are given to LLVM as vectors.
Cached kernels do not notice a change to this file: empty the compiled cache after making one.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.extending import lower_builtin, models, register_model, type_callable

from essgui.data.arrays import Floats

WIDTH = 16
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_CACHE_LINE = 64
# Its declared type keeps the first parameter, which numba fills in and callers leave out.
intrinsic: Any = extending.intrinsic


def blank(rows: int) -> Floats:
    """Zeros for `load` and `store`, placed so that a row spans two cache lines and not three."""
    room = np.zeros(rows * WIDTH + _CACHE_LINE // 8)
    skip = -room.ctypes.data % _CACHE_LINE // 8
    return room[skip : skip + rows * WIDTH].reshape(rows, WIDTH)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Any) -> None:
        super().__init__(manager, lanes, _VECTOR)


def _row_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    start = builder.mul(args[1], args[1].type(WIDTH))
    return builder.bitcast(builder.gep(data, [start]), _VECTOR.as_pointer())


def _is_rows(matrix: Any) -> bool:
    return bool(matrix == types.float64[:, ::1])


@intrinsic
def load(_: Any, matrix: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, args), align=8)

    return (_LANES(matrix, types.intp), build) if _is_rows(matrix) else None


@intrinsic
def store(_: Any, matrix: Any, row: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _row_pointer(context, builder, signature, args), align=8)

    return (types.void(matrix, types.intp, _LANES), build) if _is_rows(matrix) else None


@intrinsic
def repeat(_: Any, value: Any) -> Any:
    """The same number in every lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))

    return _LANES(types.float64), build


@intrinsic
def only(_: Any, bits: Any, lanes: Any) -> Any:
    """The lanes whose bit is set, and 0 in the others."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen = builder.bitcast(args[0], ir.VectorType(ir.IntType(1), WIDTH))
        return builder.select(chosen, args[1], _VECTOR(None))

    return _LANES(types.uint16, _LANES), build


@intrinsic
def count_bits(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _define(operation: Any, instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: _LANES if a == b == _LANES else None)
    lower_builtin(operation, _LANES, _LANES)(
        lambda _c, builder, _s, args: getattr(builder, instruction)(*args)
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
