"""Detached workers, and one kept ready so that a click starts sampling at once."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress

from coatviz.paths import PACKAGE, home
from coatviz.runs import queue
from coatviz.runs.run import Run


class _Spare:
    """A worker with its kernels loaded, waiting to be told a folder. It leaves when this process does."""

    def __init__(self) -> None:
        self.allowed = False
        """Only a process that lives long, such as the server, gains from a spare."""
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def prepare(self) -> None:
        with self._lock:
            if self.allowed and (self._process is None or self._process.poll() is not None):
                self._process = _start(stdin=subprocess.PIPE)

    def take(self, run: Run) -> bool:
        with self._lock:
            process, self._process = self._process, None
        if process and process.stdin and process.poll() is None:
            with suppress(OSError), process.stdin as pipe:
                pipe.write(json.dumps(str(run.path)).encode())
                pipe.flush()
                return True
        return False


spare = _Spare()


def spawn(run: Run) -> None:
    queue.reserve(run.request().time)
    if not spare.take(run):
        _start(str(run.path))


def _start(*arguments: str, stdin: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
    process = subprocess.Popen(
        [sys.executable, "-m", "coatviz.runs", *arguments],
        cwd=PACKAGE.parent,  # finds the package in a checkout too, and never a module of the user's
        env=os.environ | {"COATVIZ_HOME": str(home())},
        stdin=stdin,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie
    return process
