"""A run folder, as the dashboard, the command line and the worker all see it."""

import hashlib
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

# A worker that waits its turn should stay small, so whatever needs pandas is loaded on use.
lazy import pandas as pd

from coatviz.errors import CoatvizError
from coatviz.files import read_json, reading, remove_drafts, write_json, writing
from coatviz.runs import layout
from coatviz.runs.queue import START_PATIENCE
from coatviz.runs.status import Request, State, Status
lazy from coatviz.corpus import open_corpus
lazy from coatviz.corpus.corpus import Corpus
lazy from coatviz.model import Result, Settings
lazy from coatviz.runs import arrays

NAME_LIMIT = 200
_STOP_PATIENCE = 5.0
_REBUILD = "Resume the run to rebuild it."
_BEYOND_REPAIR = "This run cannot be used: restore it from a copy, or delete it and train again."


def checksums(folder: Path) -> dict[str, str]:
    """The SHA-256 of each file in a folder."""
    digests = {}
    for path in sorted(folder.iterdir()):
        with path.open("rb") as stream:
            digests[path.name] = hashlib.file_digest(stream, "sha256").hexdigest()
    return digests


class Run:
    """A handle on a run folder. It holds no state of its own, so any number may be open at once."""

    def __init__(self, path: str | Path, run_id: str | None = None) -> None:
        self.path = Path(path).resolve()
        self.id = run_id or self.path.name

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.path)!r})"

    def exists(self) -> bool:
        return (self.path / layout.MANIFEST).is_file()

    def check(self) -> dict[str, Any]:
        """Refuse a run that is gone, or whose manifest is damaged or too new. Gives the manifest."""
        self.require()
        return self.manifest

    def is_readable(self) -> bool:
        with suppress(CoatvizError):
            return bool(self.check())
        return False

    def require(self) -> None:
        if not self.exists():
            raise CoatvizError(f"There is no run at {self.path}. It may have been moved or deleted.")

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """What never changes: format, version, created, series, settings and the corpus's facts."""
        self.require()
        with reading(self.path / layout.MANIFEST, _BEYOND_REPAIR):
            manifest = read_json(self.path / layout.MANIFEST)
            if manifest["format"] > layout.FORMAT:
                raise CoatvizError(
                    f"The run {self.id} was saved by coatviz {manifest.get('version', '')} in format "
                    f"{manifest['format']}. This release reads up to format {layout.FORMAT}: upgrade coatviz."
                )
            match manifest:
                case {
                    "created": str(created),
                    "settings": {"chains": int()},
                    "corpus": {"name": str(), "patents": int(), "inventors": int(), "files": dict()},
                } if datetime.fromisoformat(created):
                    return manifest
            raise ValueError("a field is missing")

    @cached_property
    def settings(self) -> Settings:
        with self._reading(layout.MANIFEST, _BEYOND_REPAIR):
            return Settings(**self.manifest["settings"])

    @property
    def created(self) -> datetime:
        return datetime.fromisoformat(self.manifest["created"])

    @property
    def corpus_key(self) -> str:
        """Equal for runs on the same corpus."""
        return hashlib.sha256(repr(self.manifest["corpus"]["files"]).encode()).hexdigest()

    @property
    def name(self) -> str:
        try:
            return str(read_json(self.path / layout.NAME)["name"])
        except OSError, ValueError, LookupError, TypeError:
            return self.id

    def corpus(self) -> Corpus:
        self.check_corpus()
        return open_corpus(self.path / layout.CORPUS)

    def check_corpus(self) -> None:
        with self._reading(layout.CORPUS, _BEYOND_REPAIR) as path:
            if not self.manifest["corpus"]["files"].items() <= checksums(path).items():
                raise ValueError("checksums differ")

    def has_result(self) -> bool:
        return (self.path / layout.RESULT).exists()

    def result(self) -> Result:
        """The latest estimates: final if the run has finished, else from its latest draw."""
        self.check()
        if not self.has_result():
            raise CoatvizError(f"The run {self.name} has no result yet. Wait for it, or resume it.")
        with self._reading(layout.RESULT, _REBUILD) as path:
            return arrays.open_result(path)

    def trace(self) -> pd.DataFrame:
        """A row for each chain and sweep so far. Empty before the first."""
        with self._reading(layout.TRACE, _REBUILD) as path:
            return arrays.open_trace(path) if path.exists() else pd.DataFrame()

    def stamp(self, file: str) -> tuple[int, ...]:
        """A value that changes whenever one of the run's files is replaced."""
        try:
            facts = (self.path / file).stat()
        except OSError:
            return ()
        return facts.st_mtime_ns, facts.st_size, facts.st_ino

    def status(self) -> Status:
        """The worker's last word, corrected by whether it is alive and by what was asked since."""
        try:
            self.check()
        except CoatvizError as error:
            return Status(State.FAILED, message=str(error))
        status, request = self.reported(), self.request()
        unanswered = request.time != status.answers
        if not status.state.active and not unanswered:
            return status
        going = request.goal == State.FINISHED
        if self.has_worker():
            if not going:
                return replace(status, state=State.STOPPING)
            return status if status.state.active else replace(status, state=State.STARTING, message="")
        if (latest := self.reported()) != status:  # the worker ended between the two looks
            return self.status() if latest.state.active else latest
        if not going:
            return status if status.state is State.FINISHED else replace(status, state=request.goal)
        if unanswered and 0 <= time.time() - request.time < START_PATIENCE:
            return replace(status, state=State.STARTING, message="")
        return replace(status, state=State.INTERRUPTED, message=self._cause_of_death())

    def reported(self) -> Status:
        """What the worker last wrote. A damaged note counts as none, and resuming writes it anew."""
        try:
            note = read_json(self.path / layout.STATUS)
            return Status(**note | {"state": State(note["state"])})
        except OSError, ValueError, LookupError, TypeError:
            return Status()

    def request(self) -> Request:
        try:
            note = read_json(self.path / layout.REQUEST)
            return Request(State(note["goal"]), float(note["time"]), dict(note["extensions"]))
        except OSError, ValueError, LookupError, TypeError:
            return Request()

    def ask(self, goal: State, *extensions: int | None) -> None:
        """Leave a request for the worker."""
        with self._editing():
            added = {uuid.uuid4().hex[:8]: sweeps for sweeps in extensions}
            request = Request(goal, time.time(), self.request().extensions | added)
            write_json(self.path / layout.REQUEST, asdict(request))

    def pause(self) -> None:
        """Save the run and free its cores."""
        if self.status().state.active:
            self.ask(State.PAUSED)

    def cancel(self) -> None:
        """Give the run up. What it has found so far can still be browsed."""
        if self.status().state is not State.FINISHED:
            self.ask(State.CANCELLED)

    def rename(self, name: str) -> None:
        name = " ".join(name.split())
        if not 0 < len(name) <= NAME_LIMIT:
            raise CoatvizError(f"A run's name must have from 1 to {NAME_LIMIT} characters.")
        with self._editing():
            write_json(self.path / layout.NAME, {"name": name})

    def edits(self) -> Any:
        """The analyst's edits as JSON values, or None if there are none."""
        with self._reading(layout.EDITS, "Move it away to open the run without your edits.") as path:
            return read_json(path) if path.exists() else None

    def update_edits(self, change: Callable[[Any], Any]) -> None:
        """Replace the edits with `change(edits)`, under a lock, so that no other tab's edit is lost."""
        with self._editing():
            write_json(self.path / layout.EDITS, change(self.edits()))

    def delete(self) -> None:
        """Stop the worker and remove the run. Files that the analyst put in its folder stay."""
        if not self.exists():
            return
        # Other programs have files named run.json too.
        if not (self.is_readable() or self.request().time or self.path.parent == layout.library().resolve()):
            raise CoatvizError(f"{self.path} does not look like a run, so nothing was deleted.")
        with writing(self.path):
            (self.path / layout.MANIFEST).unlink()  # the worker leaves when it finds this gone
        with suppress(Timeout, OSError), self.worker_lock().acquire(_STOP_PATIENCE):
            pass
        shutil.rmtree(self.path / layout.CORPUS, ignore_errors=True)
        for file in layout.FILES:
            with suppress(OSError):
                remove_drafts(self.path / file)
                (self.path / file).unlink()
        with suppress(OSError):
            self.path.rmdir()

    def worker_lock(self) -> FileLock:
        """Held for as long as a worker lives. The system frees it however the worker ends."""
        return FileLock(self.path / layout.WORKER_LOCK)

    def has_worker(self) -> bool:
        try:
            with self.worker_lock().acquire(0.03, poll_interval=0.01):  # outwait another look like this one
                return False
        except Timeout:
            return True
        except OSError:  # nobody can work in a read-only folder
            return False

    def _cause_of_death(self) -> str:
        with suppress(OSError):
            if shutil.disk_usage(self.path).free < 2**20:
                return "The disk is full. Free some space, then resume."
        return "Its process ended early, as when the computer restarts. It will go on from its last save."

    @contextmanager
    def _reading(self, file: str, remedy: str) -> Iterator[Path]:
        self.check()
        with reading(self.path / file, remedy):
            yield self.path / file

    @contextmanager
    def _editing(self) -> Iterator[None]:
        self.check()
        with writing(self.path), FileLock(self.path / layout.EDIT_LOCK, timeout=30):
            yield
