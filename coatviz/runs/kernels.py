"""Loading the compiled sampler in a thread, so that the worker can answer while a first compile lasts."""

import threading
from functools import cache

lazy from numba.core import event

lazy from coatviz.sampling.fit import compile_kernels


class Loading:
    def __init__(self) -> None:
        self._compiles: list[object] = []
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._load, daemon=True)
        self._thread.start()

    def _load(self) -> None:
        try:
            with event.install_recorder("numba:compile") as recorder:  # silent for a cached kernel
                self._compiles = recorder.buffer
                compile_kernels()
        except Exception as error:
            self._error = error

    @property
    def is_compiling(self) -> bool:
        return self._thread.is_alive() and bool(self._compiles)

    def wait(self, seconds: float) -> bool:
        """Whether the kernels are ready after at most this long."""
        self._thread.join(seconds)
        if self._error:
            load.cache_clear()
            raise self._error
        return not self._thread.is_alive()


@cache
def load() -> Loading:
    """Begin loading, once a process."""
    return Loading()
