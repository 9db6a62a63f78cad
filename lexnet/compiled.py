"""The decorators that hand a function to numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., object])

Index = int | np.int64
"""Kernels pass `np.int64(0)`, because numba would compile again for each literal or narrow type."""


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, and keep the result on disk if there is a place."""
    options = {"nogil": True, "no_cfunc_wrapper": True}
    try:
        return cast(Function, njit(cache=True, **options)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache is writable
        return cast(Function, njit(**options)(function))


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, and that makes no array.

    It needs no wrapper for Python and no reference counts, which are slow to compile.
    """
    lean = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, no_rewrites=True, _nrt=False)
    return cast(Function, lean(function))


def inlined(function: Function) -> Function:
    """Compile `function` into each kernel that calls it."""
    return cast(Function, njit(inline="always")(function))


def emitted(declare: Callable[..., tuple[Any, Any]]) -> Callable[..., Any]:
    """Make a function for kernels from one that returns its signature and its LLVM emitter."""
    return cast(Callable[..., Any], intrinsic(declare))
