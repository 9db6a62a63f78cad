"""The dot product of 16-bit integers, written for LLVM. numba's own loop uses half a register."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from lexnet.compiled import emitted

STEP = 32
"""The width of the matrix must be a multiple of this."""


@emitted
def dot_rows(typing: Any, matrix: Any, first: Any, second: Any) -> tuple[Any, Any]:
    """In compiled code, return `matrix[first] @ matrix[second]`, summed in 32 bits."""
    return types.int32(matrix, types.intp, types.intp), _emit


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, arguments[0])
    width = builder.extract_value(matrix.shape, 1)
    narrow, wide = (ir.VectorType(ir.IntType(bits), STEP) for bits in (16, 32))
    half = ir.VectorType(ir.IntType(32), STEP // 2)
    starts = (builder.gep(matrix.data, [builder.mul(row, width)]) for row in arguments[1:])
    rows = [builder.bitcast(start, narrow.as_pointer()) for start in starts]
    sums = cgutils.alloca_once_value(builder, half(None))
    with cgutils.for_range(builder, builder.udiv(width, width.type(STEP))) as step:
        loaded = (builder.load(builder.gep(row, [step.index]), align=2) for row in rows)
        terms = builder.mul(*(builder.sext(each, wide) for each in loaded))
        # Processors multiply and add two neighboring terms in one instruction.
        places = (half(list(range(first, STEP, 2))) for first in (0, 1))
        pairs = builder.add(*(builder.shuffle_vector(terms, terms, each) for each in places))
        builder.store(builder.add(builder.load(sums), pairs), sums)
    kind, name = ir.FunctionType(half.element, [half]), f"llvm.vector.reduce.add.v{half.count}i32"
    total = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(total, [builder.load(sums)])
