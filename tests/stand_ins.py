"""Odd corpora, and finished runs with known answers that need no sampler."""

from dataclasses import asdict

import pandas as pd

from coatviz.files import write_json
from coatviz.model import Settings
from coatviz.runs import State, Status, arrays, create_run, layout
from tests.analysis.results import result_of, small_corpus
from tests.corpora import corpus_of

ODD = {
    "ordinary": small_corpus,
    "one patent": lambda: corpus_of(["battery"], [["Ann", "Bob"]]),
    "solo and undated": lambda: corpus_of(
        ["battery anode", "engine valve"], [["Ann"], ["Bob"]], date=pd.to_datetime([None, None]), abstract=""
    ),
    "a huge team and abstract": lambda: corpus_of(
        ["battery anode " * 75_000, "engine"], [[f"Person {n}" for n in range(500)], ["Person 0"]]
    ),
}


def run_of(corpus, path=None):
    run = create_run(corpus, Settings(), path=path)
    arrays.save_result(run.path / layout.RESULT, result_of(corpus))
    write_json(run.path / layout.STATUS, asdict(Status(State.FINISHED, answers=run.request().time)))
    return run
