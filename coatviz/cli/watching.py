"""A progress bar on standard error, and the report when a run ends."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TextColumn

from coatviz.errors import CoatvizError
from coatviz.runs import Run, State, Status
from coatviz.runs.status import count_range
from coatviz.runs.worker import resume_command


class Watch:
    """A bar on a terminal. In a log, where a bar would be noise, a line for each step."""

    def __init__(self, bar: Progress | None) -> None:
        self._bar = bar
        self._task = bar.add_task("", total=1, detail="") if bar else None
        self._steps: set[str] = set()

    def step(self, step: str, fraction: float, detail: str = "") -> None:
        if self._bar and self._task is not None:
            self._bar.update(self._task, description=step, completed=fraction, detail=detail, refresh=True)
        elif step not in self._steps:
            print(step, file=sys.stderr)
        self._steps.add(step)

    def status(self, status: Status) -> None:
        if status.state.active:
            self.step(status.label, status.fraction, status.detail)
        if status.message and status.message not in self._steps and status.state is State.RUNNING:
            self._steps.add(status.message)
            print(status.message, file=sys.stderr)


@contextmanager
def watch(quiet: bool) -> Iterator[Watch]:
    if quiet or not sys.stderr.isatty():
        yield _Silent(None) if quiet else Watch(None)
        return
    step, detail = (
        TextColumn(text, markup=False) for text in ("{task.description}", "{task.fields[detail]}")
    )
    with Progress(
        step, BarColumn(), detail, console=Console(stderr=True), auto_refresh=False, transient=True
    ) as bar:
        yield Watch(bar)


class _Silent(Watch):
    def step(self, step: str, fraction: float, detail: str = "") -> None:
        pass


def report(run: Run) -> None:
    status = run.status()
    go_on = resume_command(run)
    if not run.has_result():
        raise CoatvizError(f"The run was {status.state} before it had a result. To go on: {go_on}")
    verdict = run.result().verdict
    print(verdict.summary)
    print(f"Major topics: {count_range(*verdict.major_topics)}")
    if verdict.perplexity is not None:
        print(f"Held-out perplexity: {verdict.perplexity:,.1f}")
    print(f"Sweeps: {status.sweep:,} in {status.seconds:,.1f} s")
    print(f"Saved in {run.path}")
    if status.state is not State.FINISHED:
        print(f"The run is {status.state}. To go on: {go_on}")
    elif not verdict.converged:
        print(f"To run it longer: {go_on} --longer")
