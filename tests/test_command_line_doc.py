"""The examples in docs/command-line.md work as written."""

import re
import shlex
import shutil

import pytest

from coatviz.cli import main
from coatviz.paths import ROOT


@pytest.fixture
def examples(patent_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(patent_file, "patents.csv")
    text = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    return lambda language: "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


def test_the_commands(examples):
    assert {main(shlex.split(line)[1:]) for line in examples("sh").splitlines()} == {0}


def test_the_python(examples):
    names = {}
    exec(examples("python"), names)
    assert names["again"].table("pairs").equals(names["pairs"])
    assert names["figure"].data
