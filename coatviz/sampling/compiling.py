"""How kernels are compiled and where they are kept."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numba
import platformdirs

# numba's own check misses an edit to a callee in another file, so the folder is named after all of the source.
_SOURCE = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
_FOLDER = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("coatviz")) / _SOURCE.hexdigest()[:16]

# Kernels allocate nothing, so they do without reference counts, whose atomic updates would make chains contend.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel[F: Callable](function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, so chains run side by side in threads."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_FOLDER)
    with suppress(RuntimeError):  # nowhere to write: compile in each run
        compiled.enable_caching()
    numba.config.CACHE_DIR = previous
    return compiled


def inlined[F: Callable](function: F) -> F:
    """Compile a function that only kernels call."""
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
