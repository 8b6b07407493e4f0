"""Runs that earlier releases stored open whole, and can go on."""

import shutil

import pytest

import coatviz
from coatviz.files import read_json
from coatviz.runs import layout
from tests.runs.store import STORED, facts


@pytest.mark.parametrize("number", range(1, layout.FORMAT + 1))
def test_stored_runs_open(number, tmp_path):
    folder = shutil.copytree(STORED / f"format-{number}", tmp_path / "stored")
    for name, expected in read_json(folder / "expected.json").items():
        study = coatviz.open_run(folder / name)
        assert facts(study) == expected
        assert study.extend(5).result().sweep == 25
