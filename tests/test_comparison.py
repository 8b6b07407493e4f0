"""Comparing finite with infinite coAT, through each interface."""

import io
import re
import shutil
from dataclasses import replace

import pandas as pd
import pytest

import coatviz
from coatviz.cli import main
from coatviz.model import Settings
from coatviz.paths import ROOT
from coatviz.runs import Run, launch, layout, list_runs
from coatviz.runs.worker import Worker
from tests.corpora import planted_corpus

QUICK = ["--sweeps", "30", "--quiet"]


@pytest.fixture(autouse=True)
def _workers_in_this_process(monkeypatch):
    """Starting a process for each run would cost more than the sampling."""
    monkeypatch.setattr(launch, "spawn", lambda run: Worker(run).work())


def test_python_compares_runs_that_differ_only_in_their_count_and_test():
    compared = coatviz.compare(planted_corpus(), topics=[4, 1, 4], hold_out=["words", "patents"], sweeps=60)
    settings = [study.settings for study in compared.studies]
    assert [each.topics for each in settings] == [None, 1, 4] * 2
    assert len({replace(each, model="infinite", topics=None, hold_out="words") for each in settings}) == 1
    assert len({study.result().beta for study in compared.studies}) == 1
    for test, rows in compared.table().groupby("held_out"):
        inferred, one, four = rows["perplexity"]
        assert max(inferred, four) < one / 2
        figure = compared.figure(test)
        assert figure.data[0].y == (one, four) and figure.data[1].y[0] == inferred
        assert figure.layout.shapes[0].x0 < rows["most_major"].iat[0] < figure.layout.shapes[0].x1
    assert compared.studies[1].table("comparison").equals(compared.table())
    assert len(compared.studies[2].beside(compared.studies[0]).table("topics")) >= 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"topics": []}, "from 1 to 20 numbers"),
        ({"topics": range(1, 500)}, "from 1 to 20 numbers"),
        ({"topics": [5, 0]}, "topics must be from 1"),
        ({"hold_out": []}, "Choose a test"),
        ({"hold_out": "pages"}, "words, patents"),
        ({"model": "over-time"}, "takes no model"),
    ],
)
def test_a_mistake_starts_no_run(options, cause):
    with pytest.raises(coatviz.CoatvizError, match=cause):
        coatviz.compare(planted_corpus(), **options)
    assert not list_runs()


def test_the_commands(patent_file, capsysbinary):
    assert main(["compare", str(patent_file), "--topics", "1", *QUICK]) == 0
    table = pd.read_csv(io.BytesIO(capsysbinary.readouterr().out))
    assert table["model"].tolist() == ["infinite", "finite"] and table["perplexity"].notna().all()
    assert main(["diff", *table["run"], "topics"]) == 0
    assert "first" in pd.read_csv(io.BytesIO(capsysbinary.readouterr().out))["found_by"].tolist()
    assert main(["diff", table["run"][0], table["run"][0]]) == 0
    assert b"change colour: 0 of" in capsysbinary.readouterr().out


def test_the_manuals_examples(patent_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(patent_file, "patents.csv")
    text = (ROOT / "docs/influence-time-compare.md").read_text(encoding="utf-8")
    assert main(re.search(r"^coatviz (compare .*)", text, re.MULTILINE)[1].split()) == 0
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names := {})
    assert len(names["scores"]) == 3 and len(names["matched"]) and names["figure"].data


def test_the_papers_experiment(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("coatviz.cli.paper.load_sample", planted_corpus)
    command = ["paper", "--out", str(tmp_path), "--topics", "2", "--hold-out", "words", *QUICK]
    assert main(command) == 0
    two, three = (pd.read_csv(tmp_path / f"table-{number}.csv") for number in (2, 3))
    largest = two[two["topic"] == two["topic"][0]]
    assert largest["probability_of_pair"].is_monotonic_decreasing
    assert {*three["inventor_a"], *three["inventor_b"]} == {*largest.iloc[6][["inventor_a", "inventor_b"]]}
    assert len(three) == largest["patents"].iat[6]
    assert (tmp_path / "figure-2-words.html").exists() and "K = 2" in capsys.readouterr().out
    assert main(command) == 1 and "not an empty folder" in capsys.readouterr().err


def test_the_page_draws_results_as_they_arrive(open_page, finished_run, monkeypatch):
    monkeypatch.setattr(launch, "spawn", Run.pause)
    monkeypatch.setattr("coatviz.ui.comparing.Settings", _Short)
    app = open_page("compare", run=finished_run.id)
    app.multiselect[0].set_value(["5"])
    app.button(key="queue").click().run()
    finite, infinite = list_runs()[:2]
    assert (finite.settings.topics, infinite.settings.model) == (5, "infinite")

    def shown():
        assert not app.run().exception and not app.error
        return " ".join(caption.value for caption in app.caption).replace("\\", "")

    launch.resume(infinite, launch.unwatched)
    assert "does best" not in shown() and "Resume all" in [button.label for button in app.button]
    launch.resume(finite, launch.unwatched)
    assert "does best at K = 5" in shown()
    (finite.path / layout.RESULT).write_bytes(b"torn")
    assert "does best" not in shown()
    next(button for button in app.button if button.label == "Delete them").click().run()
    assert [run.id for run in list_runs()] == [finished_run.id] and not app.error


class _Short(Settings):
    def __new__(cls, **chosen):
        return Settings(sweeps=30, **chosen)
