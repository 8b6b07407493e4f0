"""The process that samples. Starting, resuming, extending and recovering from a crash are all this path."""

import math
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import Any

from filelock import Timeout
lazy import numpy as np
lazy import pyarrow as pa

from coatviz.errors import CoatvizError
from coatviz.files import remove_drafts, write_json, writing
from coatviz.runs import kernels, layout, queue
from coatviz.runs.run import Run
from coatviz.runs.status import State, Status
lazy from coatviz.corpus import Corpus
lazy from coatviz.runs import arrays, memory
lazy from coatviz.sampling.fit import Fit

CHECKPOINT_SECONDS = 10.0
_MOST_SECONDS_LOST = 30.0
_FIRST_DRAFT_SECONDS = 1.5
_FIRST_DRAFT_SWEEP = 10
_DRAFT_SECONDS = 6.0
_WAITED_DRAFT_SECONDS = 30.0
_REPORT_SECONDS = 0.4
_POLL_SECONDS = 0.3
_PATIENCE = 25  # a chore waits this many times its own cost before it is done again

type Listener = Callable[[Status], None]


class _Chore:
    """Something done now and then between rounds of sweeps."""

    def __init__(
        self, action: Callable[[], None], first: float, every: float, within: float = math.inf
    ) -> None:
        """A costly chore waits longer than `every`, as long as it is done again `within` so many seconds."""
        self._action, self._every, self._within = action, every, within
        self._round_began = time.monotonic()
        self._due = self._round_began + first

    def do_if_due(self) -> None:
        if (began := time.monotonic()) >= self._due:
            self._action()
            cost = time.monotonic() - began
            longest = self._within - cost - (began - self._round_began)  # it may fall due as a round begins
            self._due = began + cost + max(self._every, min(_PATIENCE * cost, longest))
        self._round_began = time.monotonic()


class Worker:
    """Brings a run to the state that its request asks for."""

    def __init__(self, run: Run, corpus: Corpus | None = None, listener: Listener | None = None) -> None:
        """With a `listener`, someone is waiting for the end, so early results are drafted less often."""
        self._run, self._corpus, self._listener = run, corpus, listener
        self._identity = run.stamp(layout.MANIFEST)
        self._status = Status()
        self._request = run.request()
        self._fit: Fit
        self._extensions_used: list[str] = []
        self._interrupted = False
        self._published_sweep = -1
        self._pace: deque[tuple[float, int]] = deque(maxlen=12)

    def work(self) -> None:
        """Return when the run has finished or stopped. If another worker has it, wait for that one."""
        lock = self._run.worker_lock()
        while not lock.is_locked:
            self._run.check()
            with writing(self._run.path), suppress(Timeout):
                lock.acquire(_POLL_SECONDS)
            if self._listener and not lock.is_locked:
                self._listener(self._run.status())
        try:
            self._status = replace(self._run.reported(), message="")
            self._work_alone()
        except Exception as error:
            with suppress(CoatvizError):
                self._report(state=State.FAILED, message=_explain(error))
            raise
        finally:
            lock.release()

    def _work_alone(self) -> None:
        if not self._is_wanted():
            return
        if self._status.state is State.FINISHED and self._status.answers == self._request.time:
            return  # the worker that this one waited for did it all
        for file in layout.WORKER_FILES:
            remove_drafts(self._run.path / file)
        with queue.turn(self._run.manifest["settings"]["chains"], self._request.time, self._wait) as granted:
            if granted and self._load_kernels():
                self._prepare()
                pa.default_memory_pool().release_unused()  # the patents' text, which sampling does not need
                with self._pausing_on_interrupt():
                    self._sample()

    def _is_wanted(self) -> bool:
        self._require_run()
        if self._interrupted:
            self._run.ask(State.PAUSED)
        self._request = self._run.request()
        return self._request.goal == State.FINISHED

    def _require_run(self) -> None:
        if self._run.stamp(layout.MANIFEST) != self._identity:
            raise CoatvizError(f"The run at {self._run.path} was deleted or moved while it was going.")

    def _wait(self, state: State = State.QUEUED) -> bool:
        if self._status.state is not state or self._status.answers != self._request.time:
            self._report(state=state, seconds_left=None, converged=None)
        return self._is_wanted()

    def _load_kernels(self) -> bool:
        loading = kernels.load()
        while self._wait(State.COMPILING if loading.is_compiling else State.STARTING):
            if loading.wait(_POLL_SECONDS):
                return True
        return False

    @contextmanager
    def _pausing_on_interrupt(self) -> Iterator[None]:
        """Let Ctrl-C take effect between rounds, where the chains are whole and can be saved."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return

        def interrupt(*details: object) -> None:
            self._interrupted = True
            signal.signal(signal.SIGINT, previous)

        previous = signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)
        if self._interrupted:
            raise KeyboardInterrupt(f"The run is saved. To go on: {resume_command(self._run)}")

    def _prepare(self) -> None:
        corpus, self._corpus = self._corpus or self._run.corpus(), None
        memory.check_memory(corpus, self._run.settings)
        self._fit = self._restore(corpus) or Fit(corpus, self._run.settings)
        with suppress(CoatvizError):
            self._published_sweep = self._run.result().sweep

    def _restore(self, corpus: Corpus) -> Fit | None:
        path = self._run.path / layout.CHECKPOINT
        if not path.exists():
            return None
        try:
            state = arrays.open_arrays(path)
            used = state.pop("extensions_used").tolist()
            fit = Fit(corpus, self._run.settings, state)
        except MemoryError:
            raise
        except Exception:  # decoders raise too many types to list
            self._report(
                message="Its last save was damaged, so it began again from its seed, to the same result."
            )
            return None
        self._extensions_used = used
        return fit

    def _sample(self) -> None:
        first_draft = _WAITED_DRAFT_SECONDS if self._listener else _FIRST_DRAFT_SECONDS
        chores = (
            _Chore(self._report_progress, 0, _REPORT_SECONDS),
            _Chore(self._save_checkpoint, CHECKPOINT_SECONDS, CHECKPOINT_SECONDS, _MOST_SECONDS_LOST),
            _Chore(self._save_early_draft, first_draft, max(first_draft, _DRAFT_SECONDS)),
        )
        while self._has_sweeps_left() and self._is_wanted():
            for chore in chores:
                chore.do_if_due()
            self._fit.advance()
        self._save_checkpoint()
        self._report_progress()
        if self._has_sweeps_left():
            self._save_draft()
            self._report(state=self._request.goal, seconds_left=None)
        else:
            result = self._fit.result()
            arrays.save_result(self._run.path / layout.RESULT, result)
            self._report(state=State.FINISHED, converged=bool(result.verdict.converged), seconds_left=None)

    def _has_sweeps_left(self) -> bool:
        for key, sweeps in self._request.extensions.items():
            if self._fit.done and key not in self._extensions_used:
                self._fit.extend(sweeps)
                self._extensions_used.append(key)
        return not self._fit.done

    def _save_checkpoint(self) -> None:
        self._require_run()
        state = self._fit.state() | {"extensions_used": np.array(self._extensions_used, str)}
        arrays.save_arrays(self._run.path / layout.CHECKPOINT, state)

    def _save_early_draft(self) -> None:
        # The first sweeps are still near their random start: no topics to see, and by far the largest counts.
        if self._fit.sweep >= _FIRST_DRAFT_SWEEP:
            self._save_draft()

    def _save_draft(self) -> None:
        if self._fit.sweep > max(self._published_sweep, 0):  # catching up after a crash shows nothing older
            arrays.save_result(self._run.path / layout.RESULT, self._fit.result())
            self._published_sweep = self._fit.sweep

    def _report_progress(self) -> None:
        fit, trace = self._fit, self._fit.trace()
        arrays.save_trace(self._run.path / layout.TRACE, trace)
        seconds, sweep = float(trace["seconds"].max()), int(fit.sweep)
        self._pace.append((time.monotonic(), sweep))
        (then, earlier), (now, _) = self._pace[0], self._pace[-1]
        left = (fit.planned_sweeps - sweep) * (now - then) / (sweep - earlier) if sweep > earlier else None
        self._report(
            state=State.RUNNING,
            sweep=sweep,
            planned_sweeps=int(fit.planned_sweeps),
            open_ended=[self._run.settings.sweeps, *self._request.extensions.values()][-1] is None,
            phase=str(trace.loc[trace["sweep"].idxmax(), "phase"]),
            seconds=seconds,
            seconds_left=left,
            words_per_second=fit.tokens * sweep * self._run.settings.chains / seconds if seconds else None,
        )

    def _report(self, **changes: Any) -> None:
        self._require_run()
        self._status = replace(self._status, answers=self._request.time, **changes)
        write_json(self._run.path / layout.STATUS, asdict(self._status))
        if self._listener:
            self._listener(self._status)


def resume_command(run: Run) -> str:
    return f'coatviz resume "{run.path}"'


def _explain(error: Exception) -> str:
    match error:
        case CoatvizError():
            return str(error)
        case MemoryError():
            return "The computer ran out of memory. Close other programs, then resume."
        case _:
            return (
                f"The sampler met an unexpected error ({error!r}). A background run logs it in {layout.LOG}."
            )
