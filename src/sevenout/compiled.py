"""Compiling the hot loops. Importing this loads Numba, which takes about a second."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compile a function to machine code that threads can run side by side."""
    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # No folder is writable, so each run compiles afresh.
        return cast(Function, numba.njit(nogil=True)(function))
