"""Results with known answers, made without the sampler."""

import numpy as np
from scipy import sparse

from coatviz.analysis import Analysis
from coatviz.model import Result, Verdict
from tests.corpora import SUBJECTS, corpus_of

BATTERY, ENGINE, SENSOR = range(3)
_SUBJECT_OF = {term: number for number, terms in enumerate(SUBJECTS) for term in terms.split(",")}


def result_of(corpus, topic_of=None):
    """Every use of a term belongs to one topic: `topic_of[term]`, by default its subject in `SUBJECTS`."""
    topics = np.array([(topic_of or _SUBJECT_OF).get(term, 0) for term in corpus.terms])
    count = topics.max() + 1
    assigned = sparse.csr_array(np.eye(count, dtype=np.float32)[topics])
    documents = sparse.csr_array(corpus.counts @ assigned, dtype=np.float32)
    pairs = corpus.document_pairs
    return Result(
        topic_words=sparse.csr_array(assigned.T.multiply(corpus.counts.sum(axis=0)), dtype=np.float32),
        document_topics=documents,
        views=(documents,) * 4,
        pair_topics=sparse.csr_array(pairs.multiply(1 / pairs.sum(axis=1).clip(1)[:, None]).T @ documents),
        tau=np.full(count, 1 / count),
        alpha=1.0,
        beta=0.1,
        recurrence=np.linspace(1, 0.5, count),
        verdict=Verdict(True, "The chains agree.", (count, count), 10.0),
        sweep=100,
    )


def small_corpus(**columns):
    """Six inventions. The first has a copy (US9000001) that also names Cy."""
    texts, teams, years = zip(
        ("battery anode anode cathode", ["Ann", "Bob"], 2010),
        ("battery anode anode cathode", ["Ann", "Bob", "Cy"], 2012),
        ("battery cathode engine piston", ["Ann", "Bob"], 2014),
        ("engine piston piston valve", ["Ann", "Dée"], 2016),
        ("engine valve valve piston", ["Dée", "Eve"], 2018),
        ("sensor probe probe optical", ["Fay"], 2020),
        ("battery anode cathode lithium", ["Gus", "Cy"], 2020),
        strict=True,
    )
    dates = np.array([f"{year}-03-01" for year in years], "datetime64[s]")
    usual = {"date": dates, "assignee": ["Volt", "Volt | Amp", "Volt", "Torque", "Torque", "", "Amp"]}
    return corpus_of(texts, teams, documents=[0, 0, 1, 2, 3, 4, 5], **usual | columns)


ANN, BOB, CY, DEE, EVE, FAY, GUS = range(7)


def small_analysis(**columns):
    corpus = small_corpus(**columns)
    return Analysis(corpus, result_of(corpus))
