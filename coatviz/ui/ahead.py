"""Working out a finished run's costly tables while the analyst reads, so that no click waits for them."""

import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress

from coatviz.errors import CoatvizError
lazy from coatviz.analysis import Analysis, find, people, shifts
lazy from coatviz.analysis.assignees import assignees
lazy from coatviz.analysis.network import positions, teams
lazy from coatviz.analysis.network.overview import team_places
lazy from coatviz.analysis.topic_map import topic_positions
lazy from coatviz.figures.map.coinventors import is_large

_STEPS: tuple[Callable[[Analysis], object], ...] = (
    lambda analysis: analysis.themes,
    lambda analysis: analysis.pair_documents,
    lambda analysis: analysis.inventor_documents,
    lambda analysis: analysis.pairs,
    lambda analysis: teams(analysis),
    lambda analysis: team_places(analysis.corpus) if is_large(analysis) else positions(analysis.corpus),
    lambda analysis: assignees(analysis.corpus),
    lambda analysis: shifts.shifts(analysis),
    lambda analysis: people.partners(analysis, 0),
    lambda analysis: find.term_documents(analysis.corpus),
    lambda analysis: topic_positions(analysis),
    lambda analysis: analysis.inventors,
)
"""In the order that the pages need them."""

allowed = threading.Event()
_begun: weakref.WeakSet[Analysis] = weakref.WeakSet()
_one_at_a_time = threading.Lock()


def allow() -> None:
    """For the server: a script that runs one page has no next click."""
    sys.setswitchinterval(0.0005)  # a page waits this long for the GIL after each of its many numpy calls
    allowed.set()


def work_ahead(opening: Callable[[], Analysis]) -> None:
    if allowed.is_set():
        threading.Thread(target=_work, args=[opening], daemon=True).start()


def _work(opening: Callable[[], Analysis]) -> None:
    with suppress(CoatvizError):  # the page that needs it will say so
        latest = weakref.ref(opening())
        with _one_at_a_time:
            if (analysis := latest()) is None or analysis in _begun:
                return
            _begun.add(analysis)
        for step in _STEPS:
            del analysis  # one that an edit has replaced is dropped here
            with _one_at_a_time:
                if (analysis := latest()) is None:
                    return
                step(analysis)
