"""The decorators that hand a function to numba."""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, and keep the result on disk."""
    return cast(Function, njit(cache=True, nogil=True)(function))


def helper(function: Function) -> Function:
    """Compile a function that only kernels call. It needs no slow-to-compile wrapper for Python."""
    return cast(Function, njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)(function))
