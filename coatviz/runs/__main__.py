"""A detached worker: `python -m coatviz.runs RUN`. With no folder, it gets ready and reads one from stdin."""

import json
import os
import sys

from coatviz.runs import batch, kernels, layout
from coatviz.runs.run import Run
from coatviz.runs.worker import Worker


def _wait_for_folder() -> str:
    kernels.load(ahead=True)
    return json.loads(sys.stdin.buffer.read() or batch.leave(0))


batch.collect_garbage_rarely()
if sys.platform != "win32":  # where the launcher cannot set it: the dashboard's clicks come first
    os.nice(5)
run = Run(sys.argv[1] if sys.argv[1:] else _wait_for_folder())
with (run.path / layout.LOG).open("ab") as log:
    os.dup2(log.fileno(), sys.stderr.fileno())
Worker(run).work()
batch.leave(0)
