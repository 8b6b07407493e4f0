import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from coatviz.errors import CoatvizError
from coatviz.files import read_json, write_json
from coatviz.model import Settings
from coatviz.runs import Run, State, layout, list_runs, memory
from coatviz.runs.launch import extend, fit_here, resume, unwatched


def tear(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def flip(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 3 : len(data) // 3 + 300] = b"\xff" * 300
    path.write_bytes(data)


def contents(folder):
    return {
        path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"
    }


def refuse(code):
    def refuse(*arguments, **keywords):
        raise OSError(code, os.strerror(code))

    return refuse


@pytest.mark.parametrize("damage", [tear, flip, Path.unlink])
@pytest.mark.parametrize("file", [*layout.WORKER_FILES, layout.REQUEST])
def test_whatever_a_worker_wrote_is_rebuilt(finished_run, assert_same_result, tmp_path, file, damage):
    whole = Run(shutil.copytree(finished_run.path, tmp_path / "whole"))
    damage(finished_run.path / file)
    if file == layout.CHECKPOINT:  # only read when there is something to do
        (finished_run.path / layout.STATUS).unlink()
    resume(finished_run, unwatched)
    assert finished_run.status().state is State.FINISHED
    assert_same_result(finished_run, whole)


@pytest.mark.parametrize(
    ("file", "read"),
    [
        (layout.RESULT, Run.result),
        (layout.TRACE, Run.trace),
        (layout.MANIFEST, Run.result),
        (layout.EDITS, Run.edits),
        ("corpus/counts.npz", Run.corpus),
    ],
)
def test_damage_is_named(finished_run, file, read):
    finished_run.update_edits(lambda edits: ["an edit"])
    tear(finished_run.path / file)
    with pytest.raises(CoatvizError, match=f"{Path(file).parts[0]} is damaged"):
        read(Run(finished_run.path))


def test_damaged_edits_are_not_overwritten(finished_run):
    (finished_run.path / layout.EDITS).write_text('["half an ed')
    with pytest.raises(CoatvizError, match="damaged"):
        finished_run.update_edits(lambda edits: [])
    assert (finished_run.path / layout.EDITS).read_text() == '["half an ed'


def test_a_newer_format_is_refused_by_name(finished_run):
    path = finished_run.path / layout.MANIFEST
    write_json(path, read_json(path) | {"format": 99, "version": "7.0"})
    before = contents(finished_run.path)
    for action in (Run.result, Run.corpus, resume, lambda run: run.rename("x")):
        with pytest.raises(CoatvizError, match=r"coatviz 7\.0 in format 99"):
            action(Run(finished_run.path))
    assert contents(finished_run.path) == before


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")])
def test_a_refused_write_harms_nothing(corpus, finished_run, monkeypatch, code, cause):
    before = contents(layout.library())
    monkeypatch.setattr(os, "fsync", refuse(code))
    for action in (
        lambda: fit_here(corpus, Settings()),
        lambda: finished_run.rename("other"),
        lambda: finished_run.update_edits(lambda edits: ["an edit"]),
        lambda: extend(finished_run, 10, unwatched),
    ):
        with pytest.raises(CoatvizError, match=cause):
            action()
    assert contents(layout.library()) == before
    assert list(layout.library().iterdir()) == [finished_run.path]


def test_a_disk_that_fills_mid_run_leaves_it_resumable(finished_run, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(CoatvizError, match="disk is full"):
        patch.setattr("numpy.savez", refuse(errno.ENOSPC))
        extend(finished_run, 10, unwatched)
    assert finished_run.status().state is State.FAILED
    assert "disk is full" in finished_run.status().message
    assert finished_run.result().sweep == 80

    resume(finished_run, unwatched)
    assert finished_run.result().sweep == 90


def test_two_tabs_lose_no_edit(finished_run):
    def add(number):
        Run(finished_run.path).update_edits(lambda edits: [*(edits or []), number])

    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(add, range(12)))
    assert sorted(finished_run.edits()) == list(range(12))


def test_a_deleted_run_says_so_and_stays_deleted(finished_run):
    finished_run.check()
    Run(finished_run.path).delete()
    for action in (Run.result, Run.corpus, Run.trace, Run.cancel, resume, lambda run: run.rename("x")):
        with pytest.raises(CoatvizError, match="deleted"):
            action(finished_run)
    assert not finished_run.path.exists()


def test_a_run_too_big_for_memory_is_refused_with_a_remedy(corpus, monkeypatch):
    free = memory.memory_needed(corpus, Settings(chains=1))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free, total=free))
    with pytest.raises(CoatvizError, match=r"GB of memory.*use one chain"):
        fit_here(corpus, Settings(chains=8))
    assert not list_runs()
