"""A detached worker: `python -m coatviz.runs RUN`. With no folder, it gets ready and reads one from stdin."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from coatviz.runs import batch, kernels, layout
from coatviz.runs.run import Run
from coatviz.runs.worker import Worker


def _wait_for_folder() -> str:
    kernels.load(ahead=True)
    return json.loads(sys.stdin.buffer.read() or batch.leave(0))


def _give_way() -> None:
    """The dashboard's clicks come first. On Windows, the launcher sees to that."""
    if sys.platform != "win32":
        niceness = os.nice(5)
        if os.getsid(0) == os.getpid():
            # Linux may share the cores out between sessions first, and then niceness counts only within one.
            with suppress(OSError):
                Path("/proc/self/autogroup").write_text(str(niceness))


batch.collect_garbage_rarely()
_give_way()
run = Run(sys.argv[1] if sys.argv[1:] else _wait_for_folder())
with (run.path / layout.LOG).open("ab") as log:
    os.dup2(log.fileno(), sys.stderr.fileno())
Worker(run).work()
batch.leave(0)
