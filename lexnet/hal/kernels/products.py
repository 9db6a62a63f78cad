"""Dot products of 16-bit integers, written for LLVM. numba's own loops use half a register."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from lexnet.compiled import emitted
from lexnet.hal.kernels.lanes import LANES
from lexnet.numeric import aligned_zeros

STEP = 32
"""The width of the matrix must be a multiple of this."""

_NARROW, _WIDE = (ir.VectorType(ir.IntType(bits), STEP) for bits in (16, 32))
_SUMS = ir.VectorType(ir.IntType(32), STEP // 2)


def as_panels(rows: NDArray[np.int16]) -> NDArray[np.int16]:
    """Put each `LANES` rows side by side, two columns at a time, as `dot_lanes` reads them."""
    count, pairs = -(-len(rows) // LANES), rows.shape[1] // 2
    padded = np.pad(rows, ((0, -len(rows) % LANES), (0, 0))).reshape(count, LANES, pairs, 2)
    panels = aligned_zeros((count, pairs, LANES, 2), np.int16)
    panels[:] = padded.swapaxes(1, 2)
    return panels


@emitted
def dot_rows(typing: Any, matrix: Any, first: Any, second: Any) -> tuple[Any, Any]:
    """In compiled code, return `matrix[first] @ matrix[second]`, summed in 32 bits."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(matrix)(context, builder, arguments[0])
        width = builder.extract_value(array.shape, 1)
        rows = [builder.gep(array.data, [builder.mul(row, width)]) for row in arguments[1:]]
        sums = cgutils.alloca_once_value(builder, _SUMS(None))
        with cgutils.for_range(builder, builder.udiv(width, width.type(STEP))) as step:
            _add_products(
                builder, sums, *(_load(builder, row, _NARROW, step.index) for row in rows)
            )
        kind = ir.FunctionType(_SUMS.element, [_SUMS])
        name = f"llvm.vector.reduce.add.v{_SUMS.count}i32"
        total = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(total, [builder.load(sums)])

    return types.int32(matrix, types.intp, types.intp), emit


@emitted
def dot_lanes(typing: Any, into: Any, panel: Any, matrix: Any, row: Any) -> tuple[Any, Any]:
    """In compiled code, put the product of `matrix[row]` with each lane `into` an array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        results, lanes, array = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip((into, panel, matrix), arguments, strict=False)
        )
        width, index = builder.extract_value(array.shape, 1), arguments[3].type
        start = builder.gep(array.data, [builder.mul(arguments[3], width)])
        parts = [cgutils.alloca_once_value(builder, _SUMS(None)) for _ in range(2 * LANES // STEP)]
        with cgutils.for_range(builder, builder.udiv(width, index(2))) as step:
            pair = _load(builder, start, _SUMS.element, step.index)
            pairs = builder.insert_element(_SUMS(None), pair, _SUMS.element(0))
            pairs = builder.bitcast(builder.shuffle_vector(pairs, pairs, _SUMS(None)), _NARROW)
            for number, sums in enumerate(parts):
                place = builder.add(builder.mul(step.index, index(len(parts))), index(number))
                _add_products(builder, sums, _load(builder, lanes.data, _NARROW, place), pairs)
        totals = builder.bitcast(results.data, _SUMS.as_pointer())
        for number, sums in enumerate(parts):
            builder.store(builder.load(sums), builder.gep(totals, [index(number)]), align=4)

    return types.void(into, panel, matrix, types.intp), emit


def _load(builder: Any, start: Any, kind: Any, place: Any) -> Any:
    return builder.load(builder.gep(builder.bitcast(start, kind.as_pointer()), [place]), align=2)


def _add_products(builder: Any, sums: Any, *factors: Any) -> None:
    """Processors multiply and add two neighboring terms in one instruction."""
    terms = builder.mul(*(builder.sext(each, _WIDE) for each in factors))
    places = (_SUMS(list(range(first, STEP, 2))) for first in (0, 1))
    pairs = builder.add(*(builder.shuffle_vector(terms, terms, each) for each in places))
    builder.store(builder.add(builder.load(sums), pairs), sums)
