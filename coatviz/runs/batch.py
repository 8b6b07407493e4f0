"""Starting and ending a process that does one job."""

import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn


def collect_garbage_rarely() -> None:
    """Imports make many objects and no garbage, and looking for some adds a tenth to start-up."""
    gc.set_threshold(200_000)


def leave(code: int) -> NoReturn:
    """Skip Python's teardown, which is slow with numba loaded and unsafe while a thread is compiling."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):  # a full disk has been reported already
            stream.flush()
    os._exit(code)
