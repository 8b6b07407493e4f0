"""Arrays that take long to compute and depend on the ties alone, kept on disk."""

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy import sparse

from coatviz.errors import CoatvizError
from coatviz.files import atomic_write
from coatviz.paths import home


def kept(
    name: str, compute: Callable[[], np.ndarray], ties: sparse.csr_array, *more: np.ndarray
) -> np.ndarray:
    """Its inputs and the code that reads them name the file, so none is ever out of date."""
    digest = hashlib.sha256()
    for part in (ties.indptr, ties.indices, ties.data, *more):
        digest.update(np.ascontiguousarray(part).data)
    for source in ("layout.py", "forces.py", "communities.py"):
        digest.update(Path(__file__).with_name(source).read_bytes())
    path = home() / "layouts" / f"{name}-{digest.hexdigest()[:32]}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.load(path)
    array = compute()
    with contextlib.suppress(OSError, CoatvizError):  # With nowhere to keep it, a restart computes it again.
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as stream:
            np.save(stream, array)
    return array
