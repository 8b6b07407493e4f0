"""Sources -> the files they hold. Folders are walked and archives unpacked, in memory."""

import gzip
import io
import os
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, cast

import pandas as pd

from coatviz.corpus.reading import limits
from coatviz.errors import CoatvizError
from coatviz.files import reading

type Source = str | os.PathLike[str] | IO | pd.DataFrame
"""A path, an open file such as an upload, or a table."""

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}
_DATA_SUFFIXES = {
    *(".csv", ".tsv", ".tab", ".txt", ".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".parquet"),
    *(".json", ".jsonl", ".ndjson", ".xml", ".ris", ".ciw", ".gz", ".zip", ""),
}


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    named: bool
    """False for one that was only found in a folder or a zip, and so may be a read-me."""

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(_ZIP_MARKS)


@dataclass(frozen=True)
class Listed:
    """A file that has not been read yet."""

    name: str
    source: Path | IO
    named: bool

    def files(self) -> Iterator[File]:
        data = _read(self.source)
        _check_size(self.name, len(data))
        return _Unpacker(self.name, len(data)).unpack(File(self.name, data, self.named), depth=0)


def list_sources(sources: Source | Iterable[Source]) -> list[Listed]:
    alone = isinstance(sources, str | os.PathLike | io.IOBase | pd.DataFrame)
    listed: list[Listed] = []
    for source in cast(Iterable[Source], [sources] if alone else sources):
        if isinstance(source, str | os.PathLike):
            listed += _list_path(Path(os.path.expanduser(source)))  # noqa: PTH111 (Path's raises on "~x")
        elif isinstance(source, pd.DataFrame):
            table = source.reset_index(drop=source.index.name in (None, *source))
            records = table.to_json(orient="records", date_format="iso").encode()
            listed.append(Listed("the table", io.BytesIO(records), named=True))
        else:
            listed.append(Listed(Path(str(getattr(source, "name", "the file"))).name, source, named=True))
    if not listed:
        raise CoatvizError("No file was given.")
    return listed


def _list_path(path: Path) -> list[Listed]:
    if path.is_file():
        _check_size(path.name, path.stat().st_size)
        return [Listed(path.name, path, named=True)]
    if not path.is_dir():
        raise CoatvizError(f"There is no file or folder at {path}.")
    found = []
    for count, inner in enumerate(path.rglob("*"), 1):
        _check_count(path.name, count)
        name = inner.relative_to(path).as_posix()
        if _may_hold_records(name) and inner.is_file():
            _check_size(name, inner.stat().st_size)
            found.append(Listed(name, inner, named=False))
    if not found:
        raise CoatvizError(f"The folder {path} holds no export: no table, JSON, XML or tagged text.")
    return sorted(found, key=lambda entry: entry.name)


def _read(source: Path | IO) -> bytes:
    try:
        if isinstance(source, Path):
            return source.read_bytes()
        source.seek(0)
        data = source.read()
        return data.encode() if isinstance(data, str) else data
    except OSError as error:
        raise CoatvizError(f"{source} cannot be read: {error.strerror}.") from error


def _may_hold_records(name: str) -> bool:
    """Hidden files, macOS's resource forks and Excel's lock files only look like exports."""
    path = PurePosixPath(name)
    hidden = any(part.startswith((".", "__MACOSX", "~$")) and part != ".." for part in path.parts)
    return path.suffix.lower() in _DATA_SUFFIXES and not hidden


def _check_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        limit = limits.size_in_words(limits.FILE_BYTES)
        raise CoatvizError(f"{name} is larger than the limit of {limit}. Export it in several parts.")


def _check_count(name: str, count: int) -> None:
    if count > limits.FILES:
        raise CoatvizError(f"{name} holds more than the limit of {limits.FILES:,} files.")


class _Unpacker:
    """One allowance serves every level of an archive, so that nesting cannot multiply it."""

    def __init__(self, name: str, packed_bytes: int) -> None:
        self.name = name
        self.allowance = limits.unpacked_allowance(packed_bytes)
        self.spent = 0
        self.count = 0

    def unpack(self, file: File, depth: int) -> Iterator[File]:
        with reading(Path(file.name), "It may be cut short. Download it again."):
            if file.data.startswith(b"\x1f\x8b"):
                yield from self._gzip(file, depth + 1)
            elif file.is_zip:
                yield from self._zip(file, depth + 1)
            else:
                yield file

    def _gzip(self, file: File, depth: int) -> Iterator[File]:
        self._check_depth(depth)
        unpacked = io.BytesIO()
        with gzip.open(io.BytesIO(file.data)) as stream:
            while block := stream.read(2**22):
                self._spend(unpacked.write(block))
                _check_size(file.name, unpacked.tell())
        yield from self.unpack(File(file.name, unpacked.getvalue(), file.named), depth)

    def _zip(self, file: File, depth: int) -> Iterator[File]:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            if _WORKBOOK_PARTS.intersection(archive.namelist()):
                self._spend(sum(member.file_size for member in archive.infolist()))
                yield file
                return
            self._check_depth(depth)
            members = [m for m in archive.infolist() if not m.is_dir() and _may_hold_records(m.filename)]
            self.count += len(members)
            _check_count(self.name, self.count)
            self._spend(sum(member.file_size for member in members))
            for member in sorted(members, key=lambda member: member.filename):
                name = f"{file.name}/{member.filename}"
                _check_size(name, member.file_size)
                if member.flag_bits & 1:
                    raise CoatvizError(f"{file.name} has a password. Unzip it, and load what it holds.")
                with archive.open(member) as stream:
                    data = stream.read(member.file_size)  # whatever it really holds, no more than it declared
                yield from self.unpack(File(name, data, named=False), depth)

    def _spend(self, size: int) -> None:
        self.spent += size
        if self.spent > self.allowance:
            raise CoatvizError(
                f"{self.name} unpacks to more than {limits.size_in_words(self.allowance)}, the limit for a "
                "file of its size. If it is a real export, unpack it or save it as CSV, and load that."
            )

    def _check_depth(self, depth: int) -> None:
        if depth > limits.ARCHIVE_DEPTH:
            raise CoatvizError(
                f"{self.name} has archives nested more than {limits.ARCHIVE_DEPTH} deep, which is the limit."
            )
