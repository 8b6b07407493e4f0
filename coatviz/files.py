"""Reading and writing files, so that a fault harms nothing and is explained."""

import errno
import json
import os
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from coatviz.errors import CoatvizError

# Windows refuses to replace a file that is being read, and to open one that is being replaced. This many
# seconds outlasts the reading of the largest result.
_PATIENCE = 10.0 if sys.platform == "win32" else 0.0
_NAME_KEPT = 50  # characters of a name in its draft's, which must fit in 255 bytes too


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write at `path` into advice."""
    try:
        yield
    except OSError as error:
        match error.errno:
            case errno.ENOSPC | errno.EDQUOT:
                cause = "the disk is full. Free some space and try again"
            case errno.EACCES if error.filename2:  # the draft was written, but could not take its place
                cause = "it is open in another program, or read-only. Close it, or use another name"
            case errno.EACCES | errno.EPERM | errno.EROFS:
                cause = "the folder is read-only. Allow writing to it, or use another folder"
            case errno.ENOENT:
                cause = "its folder does not exist"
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


def draft_of(path: Path) -> Path:
    """A hidden and unused name beside `path`."""
    return path.with_name(f".{path.name[:_NAME_KEPT]}.{uuid.uuid4().hex[:8]}.tmp")


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes replace `path` whole, or not at all."""
    draft = draft_of(path)
    try:
        with writing(path):
            with draft.open("xb") as stream:
                with suppress(OSError):
                    shutil.copymode(path, draft)  # a private file stays private
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            _patiently(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def saving(file: str | Path) -> Iterator[IO[bytes]]:
    """`atomic_write` for a name that the analyst typed. A link is followed, and a pipe or device is kept."""
    path = Path(file).expanduser()
    with writing(path):
        if path.is_dir():
            raise CoatvizError(f"{path} is a folder. Name a file to save.")
        if path.is_file() and not os.access(path, os.W_OK):
            raise CoatvizError(f"{path} is read-only. Allow writing to it, or use another name.")
        is_special = path.exists() and not path.is_file()
        with path.open("wb") if is_special else atomic_write(path.resolve()) as stream:
            yield stream


def _patiently[T](action: Callable[[], T]) -> T:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.02)
    return action()


def remove_drafts(path: Path) -> None:
    """Clear what a killed writer of `path` left behind. Only that file's one writer may call this."""
    for draft in path.parent.glob(f".{path.name[:_NAME_KEPT]}.*.tmp"):
        draft.unlink()


def write_json(path: Path, value: Any) -> None:
    """NumPy's numbers, as a notebook gives them, are written as plain ones."""
    with atomic_write(path) as stream:
        stream.write(json.dumps(value, indent=1, default=lambda number: number.item()).encode())


def read_json(path: Path) -> Any:
    return json.loads(_patiently(path.read_bytes))
