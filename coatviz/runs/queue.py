"""Sharing the machine's cores between runs, first come first served, with no daemon."""

import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from coatviz.paths import home

START_PATIENCE = 15.0
"""Seconds for a new worker to answer before it counts as dead."""
_POLL = 0.2
_RESERVED = "reserved"


def core_count() -> int:
    return os.process_cpu_count() or 1


def reserve(asked: float) -> None:
    """Keep a place in line while a worker starts up, or one that starts sooner would overtake it."""
    with suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        _ticket(asked, _RESERVED).touch()


def _folder() -> Path:
    return home() / "queue"


def _ticket(asked: float, holder: str) -> Path:
    return _folder() / f"{asked:020.6f}-{holder}.ticket"


@contextmanager
def turn(chains: int, asked: float, keep_waiting: Callable[[], bool]) -> Iterator[bool]:
    """Hold a core for each chain. Gives False if `keep_waiting` gave up first.

    A place in line and a core are both file locks, so a dead worker holds neither.
    """
    folder = _folder()
    with ExitStack() as cores:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            granted = _wait(folder, min(chains, core_count()), asked, keep_waiting, cores)
        except OSError:  # a run in a folder of its own needs no writable home
            granted = True
        yield granted


def _wait(
    folder: Path, needed: int, asked: float, keep_waiting: Callable[[], bool], cores: ExitStack
) -> bool:
    ticket = _ticket(asked, uuid.uuid4().hex[:8])
    guard, place = FileLock(folder / "guard.lock"), FileLock(ticket)
    with guard:
        place.acquire()
        _ticket(asked, _RESERVED).unlink(missing_ok=True)
    try:
        while True:
            with guard:
                ahead = [other for other in folder.glob("*.ticket") if other < ticket and _is_held(other)]
                if not ahead and _take_cores(folder, needed, cores):
                    return True
            if not keep_waiting():
                return False
            time.sleep(_POLL)
    finally:
        with guard:
            place.release()
            ticket.unlink(missing_ok=True)


def _is_held(ticket: Path) -> bool:
    if ticket.stem.endswith(_RESERVED) and abs(time.time() - ticket.stat().st_mtime) < START_PATIENCE:
        return True
    try:
        with FileLock(ticket, blocking=False):
            pass
    except Timeout:
        return True
    ticket.unlink(missing_ok=True)
    return False


def _take_cores(folder: Path, needed: int, cores: ExitStack) -> bool:
    taken = 0
    for core in range(core_count()):
        with suppress(Timeout):
            cores.enter_context(FileLock(folder / f"core-{core}.lock", blocking=False))
            taken += 1
        if taken == needed:
            return True
    cores.close()
    return False
