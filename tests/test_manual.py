"""The manual's examples work as written, and its links lead somewhere."""

import re
import shlex
import shutil
from itertools import takewhile

import pandas as pd
import pytest

from coatviz.cli import main
from coatviz.paths import ROOT


def examples(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


@pytest.fixture
def folder(patent_file, finished_run, tmp_path, monkeypatch):
    """The working folder, with the files and the run that the examples name."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(patent_file, "patents.csv")
    pd.read_csv(patent_file).rename(columns={"inventors": "Team"}).to_csv("export.csv", index=False)
    shutil.copytree(finished_run.path, "RUN")


@pytest.mark.parametrize(
    "page", ["README.md", "docs/command-line.md", "docs/importing.md", "docs/exports.md"]
)
def test_the_commands(page, folder, request):
    lines = [line for line in examples(page, "sh").splitlines() if line.startswith("coatviz ")]
    assert lines
    for line in lines:
        if ".png" in line:
            request.getfixturevalue("browser")
        words = takewhile(lambda word: word != ">", shlex.split(line, comments=True)[1:])
        assert main(list(words)) == 0, line


def test_the_python(folder):
    exec(examples("docs/command-line.md", "python"), names := {})
    assert names["again"].table("pairs").equals(names["pairs"])
    assert names["figure"].data


def test_the_networks_python(folder):
    exec(examples("docs/network.md", "python"), names := {})
    assert 0 < len(names["pairs"]) < names["graph"].size()
    assert names["figure"].data


def test_links_lead_to_a_page_and_a_heading():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for name, anchor in re.findall(r"\]\(([\w./-]*\.md)?(?:#([\w-]+))?\)", page.read_text("utf-8")):
            headings = re.findall(
                r"^#+ (.*)", (page.parent / (name or page)).read_text("utf-8"), re.MULTILINE
            )
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            assert not anchor or anchor in anchors, f"{page.name}: {name}#{anchor}"
