"""Small vector-matrix products for compiled code, in registers and in a fixed order.

BLAS rounds differently for different batches and processors, and numba leaves loops this short
unvectorized. So the product is spelled out in LLVM's portable vector type.
"""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from lexnet.numeric import CACHE_LINE, aligned_zeros

Element = TypeVar("Element", bound=np.generic)

_FLOAT, _INDEX, _OFFSET = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_BYTES = ir.IntType(8).as_pointer()
_GROUP = 4  # terms that are summed apart, so that the processor can overlap the groups


def aligned(array: NDArray[Element]) -> NDArray[Element]:
    """Copy `array` to the start of a cache line."""
    copy = aligned_zeros(array.shape, array.dtype)
    copy[...] = array
    return copy


def product(depth: int, width: int) -> Any:
    """Make the kernel `(vectors, i, matrices, j, out, k)`: `out[k] = vectors[i] @ matrices[j]`.

    The arrays are contiguous float32, and a matrix has `depth` rows of `width`.
    """

    def generate(
        builder: Any, vectors: Any, i: Any, matrices: Any, j: Any, out: Any, k: Any
    ) -> None:
        vector = _row(builder, vectors, i, depth)
        matrix = _lanes(builder, _row(builder, matrices, j, depth * width), width)

        def term(row: int) -> Any:
            factor = _spread(builder, builder.load(builder.gep(vector, [_INDEX(row)])), width)
            return builder.fmul(factor, builder.load(builder.gep(matrix, [_INDEX(row)]), align=4))

        groups = (
            reduce(builder.fadd, map(term, range(top, top + _GROUP)))
            for top in range(0, depth, _GROUP)
        )
        total = reduce(builder.fadd, groups)
        builder.store(total, _lanes(builder, _row(builder, out, k, width), width), align=4)

    return _kernel(generate)


def row_sum(count: int, width: int, *, rectified: bool) -> Any:
    """Make the kernel `(table, rows, i, out, k)`: `out[k] = table[rows[i]].sum(axis=0)`.

    `table` has rows of `width` int16 or float32, and `rows[i]` is `count` int32. If `rectified`,
    `out` is float32 and nothing in it is below 0. If not, it is of the table's type.
    """
    zeros = ir.VectorType(_FLOAT, width)(None)

    def generate(builder: Any, table: Any, rows: Any, i: Any, out: Any, k: Any) -> None:
        starts = _listed_rows(builder, table, width, _row(builder, rows, i, count), count)
        terms = (builder.load(_lanes(builder, start, width), align=2) for start in starts)
        is_float = table.type.pointee == _FLOAT
        total = reduce(builder.fadd if is_float else builder.add, terms)
        if rectified:
            total = _larger(
                builder, total if is_float else builder.sitofp(total, zeros.type), zeros
            )
        builder.store(total, _lanes(builder, _row(builder, out, k, width), width), align=2)

    return _kernel(generate)


def prefetch(count: int, width: int) -> Any:
    """Make the kernel `(table, rows, i)`, which starts to load `table[rows[i]]` of float32."""

    def generate(builder: Any, table: Any, rows: Any, i: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [_BYTES, _INDEX, _INDEX, _INDEX])
        fetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        to_read_soon = _INDEX(0), _INDEX(3), _INDEX(1)
        for start in _listed_rows(builder, table, width, _row(builder, rows, i, count), count):
            for offset in range(0, 4 * width, CACHE_LINE):
                line = builder.gep(builder.bitcast(start, _BYTES), [_INDEX(offset)])
                builder.call(fetch, [line, *to_read_soon])

    return _kernel(generate)


def best_choice(width: int) -> Any:
    """Make the kernel `(scores, bias, first, stop)`: where `scores + bias` is highest in a range.

    Both hold `width` float32, which is a power of two. There is no branch to guess wrongly.
    """
    places, nothing = (
        ir.VectorType(_INDEX, width),
        ir.VectorType(_FLOAT, width)([-math.inf] * width),
    )

    def generate(builder: Any, scores: Any, bias: Any, first: Any, stop: Any) -> Any:
        total = builder.fadd(
            *(builder.load(_lanes(builder, it, width), align=4) for it in (scores, bias))
        )
        for test, bound in (">=", first), ("<", stop):
            bounds = _spread(builder, builder.trunc(bound, _INDEX), width)
            total = builder.select(
                builder.icmp_signed(test, places([*range(width)]), bounds), total, nothing
            )
        highest = total
        for bit in reversed(range(width.bit_length() - 1)):
            partners = places([lane ^ 1 << bit for lane in range(width)])
            highest = _larger(builder, highest, builder.shuffle_vector(highest, highest, partners))
        bits = builder.bitcast(builder.fcmp_ordered("==", total, highest), ir.IntType(width))
        return builder.zext(builder.cttz(bits, ir.IntType(1)(0)), _OFFSET)

    return _kernel(generate, types.intp)


def _kernel(generate: Callable[..., Any], result: Any = types.void) -> Any:
    """`generate` gets a builder, then a pointer for each array and an int64 for each number."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = (
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in zip(
                signature.args[0], cgutils.unpack_tuple(builder, arguments[0]), strict=True
            )
        )
        return generate(builder, *values)

    return intrinsic(lambda _, *kinds: (result(types.StarArgTuple.from_types(kinds)), emit))


def _row(builder: Any, array: Any, row: Any, size: int) -> Any:
    """Point to a row of `size` elements."""
    return builder.gep(array, [builder.mul(row, _OFFSET(size))])


def _listed_rows(builder: Any, table: Any, width: int, numbers: Any, count: int) -> Iterator[Any]:
    """Point to each of the rows of `table` whose `numbers` are given."""
    for place in range(count):
        number = builder.load(builder.gep(numbers, [_INDEX(place)]))
        yield _row(builder, table, builder.sext(number, _OFFSET), width)


def _larger(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", one, other), one, other)


def _lanes(builder: Any, pointer: Any, width: int) -> Any:
    """Point to `width` elements at once."""
    return builder.bitcast(pointer, ir.VectorType(pointer.type.pointee, width).as_pointer())


def _spread(builder: Any, value: Any, width: int) -> Any:
    """Repeat a value in each lane."""
    first = builder.insert_element(ir.VectorType(value.type, width)(None), value, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, width)(None))
