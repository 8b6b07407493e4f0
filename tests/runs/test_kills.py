"""COATVIZ_KILLS=100 gives the full trial."""

import multiprocessing
import os
import random
import time
from itertools import cycle

from coatviz.model import MODELS, Settings
from coatviz.runs import State, create_run
from coatviz.runs.launch import fit_here, resume, unwatched

KILLS = int(os.environ.get("COATVIZ_KILLS", 8))


def kill_at_random(run, chance):
    """Returns the sweeps that the worker reported, and whether it died inside a write."""
    from tests.runs import victim

    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    multiprocessing.set_forkserver_preload([victim.__name__])
    heard, sampling = context.Pipe(duplex=False)
    process = context.Process(target=victim.work, args=(run.path, sampling))
    process.start()
    assert heard.poll(300)
    time.sleep(chance.uniform(0, 0.06))
    if chance.random() < 0.5:
        while process.is_alive() and not any(run.path.glob(".*.tmp")):
            pass
    process.kill()
    process.join()
    sweeps = []
    while heard.poll():
        sweeps.append(heard.recv())
    return sweeps, any(run.path.glob(".*.tmp"))


def test_killed_runs_resume_to_the_same_result(corpus, assert_same_result):
    chance, kills, torn = random.Random(7), 0, 0
    models = cycle(MODELS)
    while kills < KILLS:
        model = next(models)
        topics, sweeps = 4 if model == "finite" else None, None if model == "infinite" else 120
        settings = Settings(model, topics=topics, chains=2, sweeps=sweeps, seed=chance.randrange(1000))
        run = create_run(corpus, settings)
        saved = 0
        for _ in range(max(2, KILLS // 20)):
            sweeps, in_a_write = kill_at_random(run, chance)
            assert sweeps[0] >= saved  # nothing was lost but the round under way
            saved = [sweeps[0], *sweeps][-2]
            if run.status().state is State.FINISHED:
                break
            assert run.status().state is State.INTERRUPTED
            kills, torn = kills + 1, torn + in_a_write
        resume(run, unwatched)
        assert_same_result(run, fit_here(corpus, settings))
        assert not any(run.path.glob(".*.tmp"))
    print(f"{kills} kills, {torn} of them inside a write")
