"""A run is a folder: the only contract between the worker that samples and everything that reads."""

from coatviz.files import atomic_write, read_json, write_json
from coatviz.paths import home
from coatviz.runs.library import create_run, find_run, list_runs
from coatviz.runs.run import Run
from coatviz.runs.status import State, Status

__all__ = [
    "Run",
    "State",
    "Status",
    "atomic_write",
    "create_run",
    "find_run",
    "home",
    "list_runs",
    "read_json",
    "write_json",
]
