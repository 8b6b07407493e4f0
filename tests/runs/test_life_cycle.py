import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from coatviz.errors import CoatvizError
from coatviz.model import Settings
from coatviz.paths import ROOT
from coatviz.runs import State, create_run, find_run, layout, list_runs, queue, worker
from coatviz.runs.launch import extend, fit_here, resume, start_series, unwatched
from coatviz.runs.library import name_for_files, new_folder
from tests.browsing import wait_until
from tests.corpora import corpus_of

SETTINGS = Settings(sweeps=80)
ENDLESS = Settings(sweeps=1_000_000)


@pytest.fixture(autouse=True)
def _report_every_round(monkeypatch):
    monkeypatch.setattr(worker, "_REPORT_SECONDS", 0.001)
    monkeypatch.setattr(worker, "_PATIENCE", 0)


def once_running(action):
    """A listener that acts the first time that the run samples."""
    pending = [action]
    return lambda status: status.state is State.RUNNING and pending and pending.pop()()


@pytest.mark.parametrize(("stop", "state"), [("pause", State.PAUSED), ("cancel", State.CANCELLED)])
def test_a_stopped_run_can_be_browsed_and_resumed(corpus, finished_run, assert_same_result, stop, state):
    run = create_run(corpus, SETTINGS)
    resume(run, once_running(getattr(run, stop)))
    assert run.status().state is state
    assert 0 < run.result().sweep < 80

    resume(run, unwatched)
    assert run.status().state is State.FINISHED
    assert_same_result(run, finished_run)


def test_ctrl_c_pauses(corpus):
    run = create_run(corpus, ENDLESS)
    with pytest.raises(KeyboardInterrupt):
        resume(run, once_running(lambda: signal.raise_signal(signal.SIGINT)))
    assert run.status().state is State.PAUSED
    assert (run.path / layout.CHECKPOINT).exists()


def test_an_extension_survives_a_pause_and_is_used_once(corpus, finished_run, assert_same_result):
    extend(finished_run, 100, unwatched)
    other = fit_here(corpus, SETTINGS)
    extend(other, 100, once_running(other.pause))
    resume(other, unwatched)
    assert other.status().sweep == 180
    assert_same_result(other, finished_run)


def test_resuming_a_finished_run_changes_nothing(finished_run):
    before = [finished_run.stamp(file) for file in layout.FILES]
    resume(finished_run, unwatched)
    assert [finished_run.stamp(file) for file in layout.FILES] == before


def test_a_going_run_has_early_results_and_can_be_deleted(corpus, monkeypatch):
    monkeypatch.setattr(worker, "_FIRST_DRAFT_SECONDS", 0.01)
    run = create_run(corpus, ENDLESS)
    with ThreadPoolExecutor() as pool:
        working = pool.submit(worker.Worker(run).work)
        wait_until(run.has_result)
        assert run.result().sweep > 0
        assert run.status().state is State.RUNNING
        run.delete()
    assert isinstance(working.exception(), CoatvizError)
    assert not run.path.exists()


def test_a_series_runs_detached_and_one_at_a_time(corpus):
    chains = min(os.process_cpu_count(), 16)
    runs = start_series(corpus, [Settings("finite", topics=k, chains=chains, sweeps=30) for k in (3, 5)])
    wait_until(lambda: runs[1].status().state is State.QUEUED)
    assert runs[0].status().state.active
    wait_until(lambda: not runs[1].status().state.active)
    assert [run.status().state for run in runs] == [State.FINISHED] * 2
    assert len({(run.corpus_key, run.manifest["series"]) for run in runs}) == 1


@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
def test_a_worker_outlives_a_killed_server_and_its_terminal(corpus):
    run = create_run(corpus, SETTINGS)
    server = "from coatviz.runs import Run, launch; import os, sys; launch.resume(Run(sys.argv[1]))"
    with queue.turn(queue.core_count(), 0, lambda: False):
        command = [sys.executable, "-c", f"{server}; os.killpg(os.getpid(), 9)", run.path]
        assert subprocess.run(command, cwd=ROOT, start_new_session=True).returncode == -9
        wait_until(lambda: run.status().state is State.QUEUED)
        run.cancel()
        wait_until(lambda: run.status().state is State.CANCELLED)


def test_a_series_with_a_refused_run_starts_none(corpus):
    with pytest.raises(CoatvizError, match="citations"):
        start_series(corpus_of(["fuel cell"], [["Ada Lee"]]), [SETTINGS, Settings("influence")])
    assert not list_runs()


def test_cores_go_to_those_who_asked_first(monkeypatch):
    monkeypatch.setattr(queue, "core_count", lambda: 2)
    monkeypatch.setattr(queue, "_POLL", 0.01)
    served, waiting = [], threading.Semaphore(0)

    def ask(chains, asked):
        with queue.turn(chains, asked, lambda: waiting.release() or True):
            served.append(asked)

    with ThreadPoolExecutor() as pool, queue.turn(1, 0, lambda: False) as granted:
        pool.submit(ask, 2, 1)
        waiting.acquire()
        with queue.turn(1, 2, lambda: False) as overtook:
            assert granted
            assert not overtook
        assert not served
    assert served == [1]


def test_a_place_is_kept_for_a_worker_that_is_starting_but_not_for_ever(monkeypatch):
    def is_served(asked):
        with queue.turn(1, asked, lambda: False) as granted:
            return granted

    queue.reserve(1)
    assert [is_served(asked) for asked in (2, 1, 2)] == [False, True, True]
    queue.reserve(1)
    monkeypatch.setattr(queue, "START_PATIENCE", 0)
    assert is_served(2)


def test_a_run_saved_elsewhere_is_listed_and_keeps_the_analysts_files(corpus, tmp_path):
    run = create_run(corpus, SETTINGS, path=tmp_path / "my run")
    assert find_run(run.id).path == run.path
    with pytest.raises(CoatvizError, match="already holds a run"):
        create_run(corpus, SETTINGS, path=run.path)

    (run.path / "notes.txt").write_text("mine")
    run.delete()
    assert [file.name for file in run.path.iterdir()] == ["notes.txt"]
    assert not list_runs()
    with pytest.raises(CoatvizError, match="not an empty folder"):
        create_run(corpus, SETTINGS, path=run.path)


def test_names_are_distinct_and_can_change(corpus):
    first, second = (create_run(corpus, SETTINGS, corpus_name="../Bérangère") for _ in range(2))
    assert first.name != second.name
    assert first.path.parent == layout.library()
    first.rename("  Fuel   cells ")
    assert find_run(first.id).name == "Fuel cells"
    with pytest.raises(CoatvizError, match="name"):
        first.rename(" ")


def test_of_two_runs_saved_to_one_folder_at_once_the_first_stays(corpus, tmp_path):
    with pytest.raises(CoatvizError, match="already holds a run"), new_folder(tmp_path / "run") as slower:
        (slower / layout.NAME).write_text('{"name": "Slower"}')
        first = create_run(corpus, SETTINGS, name="First", path=tmp_path / "run")
    assert first.name == "First"


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("cells.csv.gz", "cells"),
        ("Cells 2024.03.XLSX", "Cells 2024.03"),
        ("Acme Inc. v1.2", "Acme Inc. v1.2"),
    ],
)
def test_a_corpus_is_named_after_its_file(file, name):
    assert name_for_files([file]) == name
