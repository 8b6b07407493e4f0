"""The names in a run folder, and where folders live. docs/runs.md describes each file."""

from pathlib import Path

from coatviz.paths import home

FORMAT = 1

# Written once, the manifest last: a folder without it is no run.
MANIFEST = "run.json"
CORPUS = "corpus"
# Written by the worker.
STATUS = "status.json"
TRACE = "trace.npz"
CHECKPOINT = "checkpoint.npz"
RESULT = "result.npz"
LOG = "worker.log"
WORKER_LOCK = "worker.lock"
# Written for the analyst, under the edit lock.
NAME = "name.json"
REQUEST = "request.json"
EDITS = "edits.json"
EDIT_LOCK = "edit.lock"

WORKER_FILES = (STATUS, TRACE, CHECKPOINT, RESULT)
FILES = (MANIFEST, *WORKER_FILES, LOG, WORKER_LOCK, NAME, REQUEST, EDITS, EDIT_LOCK)


def library() -> Path:
    """The folder of the runs that the dashboard lists."""
    return home() / "runs"


def links() -> Path:
    """The folder of notes on runs that were saved elsewhere, so that the dashboard lists them too."""
    return home() / "links"
