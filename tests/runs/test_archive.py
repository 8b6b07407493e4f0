import io
import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from coatviz.errors import CoatvizError
from coatviz.runs import State, archive, arrays, layout
from coatviz.runs.launch import extend, unwatched


def packed(run, changes=()):
    stream, changed = io.BytesIO(), io.BytesIO()
    archive.pack(run, stream)
    with ZipFile(stream) as original, ZipFile(changed, "w") as copy:
        for name, data in (
            {name: original.read(name) for name in original.namelist()} | dict(changes)
        ).items():
            if data is not None:
                copy.writestr(name, data)
    return changed


def result_with(run, changes):
    stream = io.BytesIO()
    np.savez(stream, **arrays.open_arrays(run.path / layout.RESULT) | changes)
    return {layout.RESULT: stream.getvalue()}


def test_a_colleague_gets_the_same_run_and_can_extend_it(finished_run, assert_same_result):
    finished_run.update_edits(lambda edits: {"format": 1, "edits": []})
    copy = archive.unpack(packed(finished_run), "sent.coatviz")
    assert copy.status().state is State.FINISHED
    assert copy.edits() == finished_run.edits()
    assert_same_result(copy, finished_run)

    for run in (copy, finished_run):
        extend(run, 20, unwatched)
    assert_same_result(copy, finished_run)


def test_only_a_runs_own_files_are_written(finished_run, home, tmp_path):
    strays = ["../stray", "../../stray", str(tmp_path / "stray"), "corpus/../../stray.json", "stray.py"]
    copy = archive.unpack(packed(finished_run, dict.fromkeys([*strays, layout.CHECKPOINT], b"x")), "sent")
    assert not [*home.rglob("stray*"), *tmp_path.rglob("stray*"), *copy.path.glob(layout.CHECKPOINT)]


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_bad_files_are_refused_and_leave_nothing(finished_run, tmp_path):
    indices = finished_run.result().topic_words.indices
    cases = [
        (result_with(finished_run, {"result.tau": np.array([Touch(tmp_path / "ran")])}), "damaged"),
        (result_with(finished_run, {"result.topic_words.indices": indices + 10**6}), "damaged"),
        (result_with(finished_run, {"result.tau": np.ones(999)}), "damaged"),
        ({"corpus/counts.npz": b"other"}, r"^sent\.coatviz.corpus is damaged"),
        ({layout.MANIFEST: None}, "no packed run"),
        ({layout.MANIFEST: json.dumps({"format": 2, "version": "3.0"})}, r"coatviz 3\.0 in format 2"),
    ]
    files = [(packed(finished_run, changes), message) for changes, message in cases]
    files.append((io.BytesIO(packed(finished_run).getvalue()[:5000]), "no whole packed run"))
    for file, message in files:
        with pytest.raises(CoatvizError, match=message):
            archive.unpack(file, "sent.coatviz")
    assert list(layout.library().iterdir()) == [finished_run.path]
    assert not (tmp_path / "ran").exists()


def test_a_file_past_the_limit_is_refused(finished_run, monkeypatch):
    monkeypatch.setattr(archive, "SIZE_LIMIT", 1000)
    with pytest.raises(CoatvizError, match="larger than any run"):
        archive.unpack(packed(finished_run), "sent.coatviz")


def test_the_sender_learns_of_damage(finished_run):
    (finished_run.path / layout.CORPUS / "counts.npz").write_bytes(b"other")
    with pytest.raises(CoatvizError, match="corpus is damaged"):
        archive.pack(finished_run, io.BytesIO())
