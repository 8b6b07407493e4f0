import codecs
import io

import pandas as pd
import pytest

from coatviz.cli import main
from coatviz.exports.source import Source
from coatviz.exports.tables import tables_of
from coatviz.runs import State


def test_every_table_goes_to_standard_output(finished_run, capsysbinary):
    for name in tables_of(Source(finished_run)):
        assert main(["export", str(finished_run.path), name]) == 0
        printed = capsysbinary.readouterr().out
        assert not printed.startswith(codecs.BOM_UTF8)
        assert len(pd.read_csv(io.BytesIO(printed))), name


@pytest.mark.parametrize(
    ("what", "file", "start"),
    [("pairs", "p.csv", codecs.BOM_UTF8), ("workbook", "w.XLSX", b"PK"), ("gexf", "g.gexf", b"<?xml")],
)
def test_files(finished_run, tmp_path, what, file, start):
    assert main(["export", finished_run.id, what, "--out", str(tmp_path / file)]) == 0
    assert (tmp_path / file).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("pairs -o kept.svg", "written as .csv"),
        ("pairs --topic 1", "--topic is for charts"),
        ("map -o kept.svg --topic 999", "no topic 999"),
        ("map -o kept.svg --team 0", "no team 0"),
        ("map -o kept.svg --inventor Ada", "Several inventors"),
        ("map -o kept.svg --assignee Nobody", "assignee"),
        ("map -o kept.svg --min-confidence 80", "from 0 to 1"),
        ("trend -o kept.svg", "needs a topic or a theme"),
        ("rising -o kept.svg --since 1800", "must be from 2006"),
        ("rising -o kept.svg --years 2010 2012", "takes no years"),
        ("topics-by-year -o kept.svg --topic 1", "takes no topic"),
        ("pairs -o missing/p.csv", "folder does not exist"),
        ("pairs -o .", "is a folder"),
    ],
)
def test_a_mistake_is_named_and_overwrites_nothing(finished_run, tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.svg").write_text("mine")
    assert main(["export", finished_run.id, *words.split()]) == 1
    assert cause in capsys.readouterr().err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept.svg", "mine")]


def test_early_results_are_called_so(finished_run, capsys):
    assert main(["export", finished_run.id, "topics"]) == 0
    assert not capsys.readouterr().err
    finished_run.ask(State.FINISHED, 10)
    assert main(["export", finished_run.id, "topics"]) == 0
    assert "early results" in capsys.readouterr().err
