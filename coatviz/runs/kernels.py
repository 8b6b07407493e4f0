"""Loading the compiled sampler in a thread, so that the worker can answer while a first compile lasts."""

import threading
from importlib import import_module

lazy from numba.core import event

lazy from coatviz.sampling.fit import compile_kernels


class Loading:
    def __init__(self, ahead: bool) -> None:
        self._compiles: list[object] = []
        self.error: Exception | None = None
        self._thread = threading.Thread(target=self._load, args=[ahead], daemon=True)
        self._thread.start()

    def _load(self, ahead: bool) -> None:
        try:
            with event.install_recorder("numba:compile") as recorder:  # silent for a cached kernel
                self._compiles = recorder.buffer
                compile_kernels()
            if ahead:
                import_module("arviz_stats.base")  # half a second that the verdict would otherwise wait
        except Exception as error:
            self.error = error

    @property
    def is_compiling(self) -> bool:
        return self._thread.is_alive() and bool(self._compiles)

    def wait(self, seconds: float) -> bool:
        """Whether the kernels are ready after at most this long."""
        self._thread.join(seconds)
        if self.error:
            raise self.error
        return not self._thread.is_alive()


_loading: Loading | None = None


def load(*, ahead: bool = False) -> Loading:
    """Begin loading, once a process. `ahead` of need, there is time to load what a result needs too."""
    global _loading
    if _loading is None or _loading.error:
        _loading = Loading(ahead)
    return _loading
