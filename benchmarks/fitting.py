"""What the benchmarks of the sampler share: corpora, our fits, and tomotopy's on the same words."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import tomotopy

from coatviz.corpus import Corpus, CorpusOptions, load_corpus
from coatviz.corpus.reading.records import JOIN
from coatviz.model import Settings
from coatviz.sampling.chain import Chain, Position
from coatviz.sampling.fit import Fit
from coatviz.sampling.offers import Offers
from coatviz.sampling.problem import Problem
from coatviz.sampling.scoring import perplexity, score

CORPUS_HELP = "a file; TABLE.parquet:G06F,H04L takes the patents whose first CPC code is in those classes"


def corpus_at(name: str) -> Corpus:
    path, _, classes = name.partition(".parquet:")
    options = CorpusOptions(thesaurus=())
    if not classes:
        return load_corpus(path, options=options)
    table = pd.read_parquet(f"{path}.parquet")
    with tempfile.TemporaryDirectory() as folder:
        table[table["cpc"].str.startswith(tuple(classes.split(",")), na=False)].to_parquet(
            part := f"{folder}/part.parquet"
        )
        return load_corpus(part, options=options)


def title(name: str, corpus: Corpus) -> str:
    return f"{Path(name).name} ({corpus.counts.shape[0]:,} inventions, {corpus.counts.sum():,} words)"


def first_classes(corpus: Corpus) -> pd.Series:
    """The main group of each document's first CPC code."""
    return corpus.documents["cpc"].str.split(JOIN, regex=False).str[0].str.split("/").str[0]


def finished(corpus: Corpus, settings: Settings) -> Fit:
    fit = Fit(corpus, settings)
    while not fit.done:
        fit.advance()
    return fit


def loaded[Model: tomotopy.LDAModel](model: Model, problem: Problem) -> Model:
    """A tomotopy model on our training words, ready for its first sweep."""
    for words in np.split(problem.training.words, problem.training.word_start[1:-1]):
        model.add_doc(list(map(str, words)))
    model.train(0, workers=1)
    return model


def peer_perplexity(model: tomotopy.HDPModel, problem: Problem) -> float:
    """Our scorer on its assignments and priors, with each document as a group of its own."""
    used = [np.asarray(document.topics) for document in model.docs]
    live, topic = np.unique(np.concatenate(used), return_inverse=True)
    # It does not show its tables, so τ follows the documents that use each topic.
    tau = np.append(np.bincount(np.concatenate([np.unique(each) for each in used]))[live], model.gamma)
    own = np.arange(len(used), dtype=np.uint32)
    offers = Offers(
        np.arange(len(used) + 1), own, np.ones(len(used), np.float32), None, np.zeros((len(used), 3))
    )
    alone = {"offer_start": offers.start, "offer_group": own, "offer_chance": offers.chance}
    training, held_out = problem.training._replace(**alone), problem.held_out._replace(**alone)
    picked, eras = np.repeat(own, np.diff(training.word_start)), np.zeros(len(tau), int)
    position = Position(
        topic.astype(np.uint16), picked, tau / tau.sum(), eras, len(live), model.alpha, 1, np.empty(0)
    )
    chain = Chain(replace(problem, training=training, held_out=held_out, offers=offers), position, model.eta)
    return perplexity(score(chain, model.eta, back_off=False)[0])


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(caption: str, *cells: str) -> None:
    print(f"\n{caption}\n")
    print_row(*cells)
    print_row(*["---"] * len(cells))
