"""Corrections that the analyst made, kept for the next file with the same headers."""

import hashlib
from pathlib import Path

from coatviz.corpus.reading.headers import ROLES, header_key
from coatviz.corpus.reading.mapping import OPTIONS, Corrections
from coatviz.corpus.reading.table import Table
from coatviz.errors import CoatvizError
from coatviz.files import read_json, reading, write_json, writing
from coatviz.paths import home

_VERSION = 1


def signature(table: Table) -> str:
    """The same for tables with the same headers, in any order or letter case."""
    keys = sorted(header_key(header) for header in table.cells)
    return hashlib.sha256("\n".join(keys).encode()).hexdigest()[:16]


def _path(table: Table) -> Path:
    return home() / "mappings" / f"{signature(table)}.json"


def recall(table: Table) -> dict[str, str]:
    path = _path(table)
    if not path.is_file():
        return {}
    with reading(path, "It holds a remembered mapping. Delete it, and correct the mapping again."):
        stored = read_json(path)
        if stored["version"] > _VERSION:
            raise CoatvizError(f"{path} was saved by a newer coatviz. Upgrade, or delete that file.")
        return {
            key: value
            for key, value in stored["corrections"].items()
            if (key in ROLES and isinstance(value, str)) or value in OPTIONS.get(key, ())
        }


def remember(table: Table, corrections: Corrections) -> None:
    """Add to what is remembered."""
    stored = {
        "version": _VERSION,
        "headers": list(table.cells),
        "corrections": recall(table) | dict(corrections),
    }
    path = _path(table)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_json(path, stored)


def forget(table: Table) -> None:
    with writing(_path(table)):
        _path(table).unlink(missing_ok=True)
