"""Reading and writing files, so that a fault harms nothing and is explained."""

import errno
import json
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from coatviz.errors import CoatvizError

_PATIENCE = 2.0  # seconds that Windows may refuse to replace a file while someone reads it


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write at `path` into advice."""
    try:
        yield
    except OSError as error:
        match error.errno:
            case errno.ENOSPC | errno.EDQUOT:
                cause = "the disk is full. Free some space and try again"
            case errno.EACCES | errno.EPERM | errno.EROFS:
                cause = "the folder is read-only. Allow writing to it, or use another folder"
            case errno.ENOENT:
                cause = "its folder no longer exists"
            case _:
                cause = error.strerror or str(error)
        raise CoatvizError(f"Could not save {path}: {cause}. What was saved before is unharmed.") from error


@contextmanager
def reading(path: Path, remedy: str) -> Iterator[None]:
    """Report any failure to make sense of `path` as damage. Decoders raise too many types to list."""
    try:
        yield
    except CoatvizError, MemoryError:
        raise
    except PermissionError as error:
        raise CoatvizError(f"You are not allowed to read {path}.") from error
    except Exception as error:
        raise CoatvizError(f"{path} is damaged or missing. {remedy}") from error


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes replace `path` whole, or not at all."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        with writing(path):
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)


def remove_drafts(path: Path) -> None:
    """Clear what a killed writer of `path` left behind. Only that file's one writer may call this."""
    for draft in path.parent.glob(f".{path.name}.*.tmp"):
        draft.unlink()


def write_json(path: Path, value: Any) -> None:
    with atomic_write(path) as stream:
        stream.write(json.dumps(value, indent=1).encode())


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
