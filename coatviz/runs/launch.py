"""Setting runs going, in the background or in this process."""

import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from coatviz.errors import CoatvizError
from coatviz.runs.library import create_run, list_runs
from coatviz.runs.processes import spawn
from coatviz.runs.run import Run
from coatviz.runs.status import State, Status
from coatviz.runs.worker import Listener, Worker
lazy from coatviz.corpus import Corpus
lazy from coatviz.model import Settings
lazy from coatviz.runs import memory


def unwatched(status: Status) -> None:
    """The listener of someone who waits for a run and needs no progress."""


def start_run(
    corpus: Corpus,
    settings: Settings,
    *,
    corpus_name: str = "Patents",
    name: str | None = None,
    path: str | Path | None = None,
) -> Run:
    """Begin a run in a process of its own, which outlives this one."""
    _check(corpus, settings)
    run = create_run(corpus, settings, corpus_name=corpus_name, name=name, path=path)
    spawn(run)
    return run


def start_series(corpus: Corpus, series: Sequence[Settings], *, corpus_name: str = "Patents") -> list[Run]:
    """Queue a run for each of the settings, in order. They share a `manifest["series"]`.

    If any one is refused, none is started.
    """
    for settings in series:
        _check(corpus, settings)
    key = uuid.uuid4().hex[:12]
    runs: list[Run] = []
    for settings in series:
        first = runs[0] if runs else None
        runs.append(create_run(corpus, settings, corpus_name=corpus_name, series=key, same_corpus_as=first))
        spawn(runs[-1])
    return runs


def fit_here(
    corpus: Corpus,
    settings: Settings,
    *,
    corpus_name: str = "Patents",
    name: str | None = None,
    path: str | Path | None = None,
    listener: Listener = unwatched,
) -> Run:
    """Do a whole run in this process, which spares a second start-up."""
    _check(corpus, settings)
    run = create_run(corpus, settings, corpus_name=corpus_name, name=name, path=path)
    worker = Worker(run, corpus, listener)
    del corpus  # the worker frees its text, unless the caller still holds it
    worker.work()
    return run


def resume(run: Run, listener: Listener | None = None) -> None:
    """Go on from the last save: in the background, or here if there is a `listener` to tell of progress."""
    status = run.status()
    if status.state is State.FINISHED and _is_whole(run):
        return
    run.ask(State.FINISHED)
    _work(run, listener)


def extend(run: Run, sweeps: int | None = None, listener: Listener | None = None) -> None:
    """Let a run go on past its end, by `sweeps` or else until its chains agree."""
    replace(run.settings, sweeps=sweeps)  # refuses a count that is out of range
    run.ask(State.FINISHED, sweeps)
    _work(run, listener)


def _check(corpus: Corpus, settings: Settings) -> None:
    settings.check(corpus)
    # A run that must wait its turn will have the memory of those ahead, and is checked again then.
    memory.check_memory(corpus, settings, later=any(run.status().state.active for run in list_runs()))


def _is_whole(run: Run) -> bool:
    with suppress(CoatvizError):
        return run.result().sweep == run.reported().sweep and not run.trace().empty
    return False


def _work(run: Run, listener: Listener | None) -> None:
    if listener:
        Worker(run, listener=listener).work()
    else:
        spawn(run)
