"""The overlap of one sparse vector with many others at once: nearly all of a run's time.

The many are spread out side by side, as the *lanes* of a dense panel. Each value of the sparse
vector then meets one row of the panel. numba will not hold a row of sums in vector registers by
itself, so this one loop is written for LLVM, which fits it to the processor at hand.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from lexnet.compiled import emitted
from lexnet.numeric import aligned_zeros

LANES = 64

RUN = 32
"""How many terms are summed in single precision before they join the total, which is double."""

RELATIVE_ERROR = (RUN + 2) * 2.0**-24
"""No overlap is further off than this share of itself, since no term is negative."""


def empty_panel(width: int) -> NDArray[np.float32]:
    """Return a panel of zeros, with a row for each column and one more that stays 0."""
    return aligned_zeros((width + 1, LANES), np.float32)


@emitted
def add_run(
    typing: Any,
    totals: Any,
    panel: Any,
    rows: Any,
    columns: Any,
    values: Any,
    start: Any,
    stop: Any,
    minimum: Any,
) -> tuple[Any, Any]:
    """In compiled code, do the following, with `np.minimum` for the product if `minimum`.

    totals += sum(panel[rows[columns[cell]]] * values[cell] for cell in range(start, stop))
    """
    return types.void(
        totals, panel, rows, columns, values, types.intp, types.intp, types.boolean
    ), _emit


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    totals, panel, rows, columns, values = (
        context.make_array(kind)(context, builder, array).data
        for kind, array in zip(signature.args[:5], arguments[:5], strict=True)
    )
    start, stop, minimum = arguments[5:]
    singles, doubles = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(ir.DoubleType(), LANES)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
    panel = builder.bitcast(panel, singles.as_pointer())
    totals = builder.bitcast(totals, doubles.as_pointer())
    sums = cgutils.alloca_once_value(builder, singles(None))

    def loop(combine: Any) -> None:
        with cgutils.for_range(builder, stop, start) as cell:
            column = builder.load(builder.gep(columns, [cell.index]))
            row = builder.load(builder.gep(rows, [column]))
            value = builder.load(builder.gep(values, [cell.index]))
            value = builder.insert_element(singles(None), value, ir.IntType(32)(0))
            value = builder.shuffle_vector(value, value, first_lane)
            term = combine(builder.load(builder.gep(panel, [row]), align=4), value)
            builder.store(builder.fadd(builder.load(sums), term), sums)

    with builder.if_else(minimum) as (smaller, product):
        with smaller:
            loop(lambda x, y: builder.select(builder.fcmp_ordered("<", x, y), x, y))
        with product:
            loop(builder.fmul)
    widened = builder.fpext(builder.load(sums), doubles)
    builder.store(builder.fadd(builder.load(totals, align=8), widened), totals, align=8)
