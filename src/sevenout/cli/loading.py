"""Keeping Ctrl-C prompt while Numba loads."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_numba() -> Iterator[None]:
    """Ctrl-C ends the process on the spot, so nothing may be printed or left to save inside.

    Numba and LLVM run Python in callbacks that would swallow a `KeyboardInterrupt`.
    """
    before = signal.signal(signal.SIGINT, lambda number, frame: os._exit(130))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
