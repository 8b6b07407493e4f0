"""`fit`, `resume`, `runs`, `pack` and `unpack`."""

import gc
import subprocess
import sys

import pytest

from coatviz.cli import main
from coatviz.corpus import Corpus
from coatviz.model import MODELS, Settings
from coatviz.paths import ROOT
from coatviz.runs import Run, State, list_runs
from coatviz.sampling.fit import Fit


def test_fit_then_resume(patent_file, tmp_path, capsys):
    out = str(tmp_path / "run")
    assert (
        main(["fit", str(patent_file), "--out", out, "--sweeps", "20", "--seed", "3", "--detail", "fine"])
        == 0
    )
    assert Run(out).settings == Settings(sweeps=20, seed=3, detail="fine")
    assert "--longer" in capsys.readouterr().out

    assert main(["resume", out]) == 0
    assert Run(out).result().sweep == 20
    assert main(["resume", out, "--more-sweeps", "15"]) == 0
    assert Run(out).trace()["sweep"].unique().tolist() == list(range(36))


@pytest.mark.parametrize("model", MODELS)
def test_each_model_fits(patent_file, model):
    topics = ["--topics", "4"] if model == "finite" else []
    assert main(["fit", str(patent_file), "--model", model, "--sweeps", "10", *topics]) == 0
    [run] = list_runs()
    assert (run.settings.model, run.status().state) == (model, State.FINISHED)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--chains", "0"], "chains must be from"),
        (["--model", "finite"], "needs a number of topics"),
        (["--topics", "5"], "infers the number"),
        (["--beta", "nan"], "beta must be from"),
        (["--out", "."], "not an empty folder"),
    ],
)
def test_bad_settings_are_named_on_standard_error(patent_file, capsys, options, cause):
    assert main(["fit", str(patent_file), *options]) == 1
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out
    assert not list_runs()


def test_resuming_nothing_says_so(tmp_path, capsys):
    assert main(["resume", str(tmp_path)]) == 1
    assert "no run at" in capsys.readouterr().err


def test_pack_unpack_rename_and_delete(finished_run, tmp_path, capsys):
    file = str(tmp_path / "sent.coatviz")
    for command in (
        ["runs", "--rename", finished_run.id, "For Ada"],
        ["pack", finished_run.id, file],
        ["runs", "--delete", finished_run.id],
        ["unpack", file],
    ):
        assert main(command) == 0
    capsys.readouterr()
    main(["runs"])
    [line] = capsys.readouterr().out.splitlines()
    assert line.startswith("sent-")
    assert line.endswith("For Ada")


def test_as_a_process_it_gives_the_same_result_and_names_a_bad_file(patent_file, tmp_path):
    def fit(file):
        command = [sys.executable, "-m", "coatviz", "fit", file, "--sweeps", "10"]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert main(["fit", str(patent_file), "--sweeps", "10"]) == 0
    assert "Major topics" in fit(patent_file).stdout
    first, second = (run.result().document_topics for run in list_runs())
    assert (first != second).nnz == 0

    refused = fit(tmp_path / "missing.csv")
    assert refused.returncode == 1
    assert "missing.csv" in refused.stderr
    assert "Traceback" not in refused.stderr


def test_a_slip_harms_no_file_of_the_analysts(finished_run, tmp_path, capsys):
    files = [tmp_path / "run.json", tmp_path / "patents.csv"]
    for file in files:
        file.write_text("{}")
    for command, cause in (
        (["pack", finished_run.id, str(files[1])], "already exists"),
        (["runs", "--delete", str(tmp_path)], "does not look like a run"),
        (["export", str(files[1]), "topics"], "coatviz unpack"),
    ):
        assert main(command) == 1
        assert cause in capsys.readouterr().err
    assert [file.read_text() for file in files] == ["{}", "{}"]


def test_fit_frees_the_corpus_before_it_samples(patent_file, monkeypatch):
    def corpora():
        gc.collect()
        return sum(type(thing) is Corpus for thing in gc.get_objects())

    before, held, advance = corpora(), [], Fit.advance
    monkeypatch.setattr(Fit, "advance", lambda fit: (held.append(corpora()), advance(fit)))
    assert main(["fit", str(patent_file), "--sweeps", "1"]) == 0
    assert held[-1] <= before
