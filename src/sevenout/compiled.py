"""Compiling the hot loops. Importing this loads Numba, which takes about a second."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

from sevenout.version import __version__

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function, **options: object) -> Function:
    """Compile a function to machine code that threads can run side by side."""
    # The cache notices changes only in a function's own file, so each release gets its own.
    function.__qualname__ = f"{function.__name__}_{__version__}"
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **options)(function))
    except RuntimeError:  # No folder is writable, so each run compiles afresh.
        return cast(Function, numba.njit(nogil=True, **options)(function))


def compiled_lean(function: Function) -> Function:
    """The same for a function that makes no arrays, and so need not count references to any.

    Counting them costs more than a roll does, and threads contend for the counts. Numba uses
    `_nrt` for this in its own library, though its manual does not list the option.
    """
    return compiled(function, _nrt=False)


def compiled_inline(function: Function) -> Function:
    """A lean function that is written out in its caller, where passing its arrays would be slow."""
    return compiled(function, _nrt=False, inline="always")
