import subprocess
import sys

import numpy as np
import pytest

import coatviz
from coatviz.analysis.edits import Edit
from coatviz.analysis.stored import save_edit
from coatviz.cli import main
from coatviz.paths import ROOT
from coatviz.runs import layout


def test_python_and_the_command_line_give_one_result(patent_file, tmp_path):
    study = coatviz.fit(patent_file, sweeps=20, seed=np.int64(5))
    main(["fit", str(patent_file), "--out", str(tmp_path / "run"), "--sweeps", "20", "--seed", "5"])
    assert study.table("pairs").equals(coatviz.open_run(tmp_path / "run").table("pairs"))
    assert study.graph().number_of_edges() == len(study.table("pairs"))


def test_a_study_follows_edits_and_further_sweeps(finished_run):
    study = coatviz.open_run(finished_run.id)
    save_edit(finished_run, Edit("rename", study.analysis.anchor(0), "Batteries"))
    assert "Batteries" in study.table("topics")["label"].tolist()
    assert study.extend(np.int64(20)).analysis.result.sweep == 100


def test_the_chart_marks_the_warm_up(finished_run):
    study = coatviz.open_run(finished_run.path)
    trace, [band] = study.table("trace"), study.figure("perplexity").layout.shapes
    assert (band.x0, band.x1) == (0, trace.loc[trace["phase"] == "warm-up", "sweep"].max())


def test_an_unknown_table_lists_the_choices(finished_run):
    with pytest.raises(coatviz.CoatvizError, match="topic-words"):
        coatviz.open_run(finished_run.path).table("nonsense")


def test_waiting_for_a_killed_run_is_an_error(finished_run):
    for file in (layout.STATUS, layout.REQUEST):
        (finished_run.path / file).write_text("")
    with pytest.raises(coatviz.CoatvizError, match="ended early"):
        coatviz.open_run(finished_run.path).wait()


def test_a_worker_waiting_its_turn_loads_no_heavy_library():
    code = (
        "import sys, coatviz.runs.worker; print({'numpy', 'pandas', 'numba', 'streamlit'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"
