"""How kernels are compiled and where they are kept."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs

_config: Any = numba.config

# numba's own check misses an edit to a callee in another file, so all the source names the folder.
_SOURCE = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
_FOLDER = Path(_config.CACHE_DIR or platformdirs.user_cache_dir("coatviz")) / _SOURCE.hexdigest()[:16]

# Kernels allocate nothing, so they need no reference counts, over which chains would contend.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Callable) -> Any:
    """Compile a function that Python calls. It releases the GIL, so chains run side by side in threads."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    previous, _config.CACHE_DIR = _config.CACHE_DIR, str(_FOLDER)
    with suppress(RuntimeError):  # nowhere to write: compile in each run
        compiled.enable_caching()
    _config.CACHE_DIR = previous
    return compiled


def inlined(function: Callable) -> Any:
    """Compile a function that only kernels call."""
    options: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True, **_OPTIONS}
    return numba.njit(**options)(function)
