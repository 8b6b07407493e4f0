import errno
import os
import stat
from pathlib import Path

import pytest

from coatviz import files
from coatviz.errors import CoatvizError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")


def save(path):
    with files.saving(path) as stream:
        stream.write(b"new")


@posix
def test_a_link_is_followed_and_a_private_file_stays_private(tmp_path):
    file, link = tmp_path / ("x" * 250), tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    save(link)
    assert link.is_symlink()
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(pipe)
        assert reader.read() == b"new"
    assert pipe.is_fifo()


def test_a_file_that_is_open_in_excel_is_named_as_such(tmp_path, monkeypatch):
    def refuse_as_windows(draft, path):
        raise OSError(errno.EACCES, "Access is denied", str(draft), None, str(path))

    monkeypatch.setattr(files, "_PATIENCE", 0)
    monkeypatch.setattr(Path, "replace", refuse_as_windows)
    with pytest.raises(CoatvizError, match="open in another program"):
        save(tmp_path / "pairs.csv")
    assert not any(tmp_path.iterdir())


def test_a_read_outwaits_a_replacement(tmp_path, monkeypatch):
    refusals, read = [PermissionError()], Path.read_bytes

    def refuse_once(path):
        if refusals:
            raise refusals.pop()
        return read(path)

    files.write_json(tmp_path / "note", [1])
    monkeypatch.setattr(files, "_PATIENCE", 5)
    monkeypatch.setattr(Path, "read_bytes", refuse_once)
    assert files.read_json(tmp_path / "note") == [1]
