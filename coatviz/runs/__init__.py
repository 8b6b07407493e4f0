"""A run is a folder: the only contract between the worker that samples and everything that reads."""

from coatviz.runs.library import create_run, find_run, list_runs
from coatviz.runs.run import Run
from coatviz.runs.status import State, Status

__all__ = ["Run", "State", "Status", "create_run", "find_run", "list_runs"]
