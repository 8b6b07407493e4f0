"""Counts summed over a stretch of one chain's draws."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import reduce
from operator import add
from typing import Any

import numpy as np
from scipy import sparse

from coatviz.sampling.chain import Chain
from coatviz.sampling.compiling import kernel
from coatviz.sampling.eras import era_shares
from coatviz.sampling.lanes import LANES, aligned_zeros, lanes_at_most, load, lowest_bit, spread, store
from coatviz.sampling.scoring import score
from coatviz.sampling.state import ALL_SLOTS, Documents

LEAST_WEIGHT = 0.01


@dataclass(frozen=True, eq=False)
class Draws:
    """Each matrix has a column for every slot that a topic could take."""

    count: np.ndarray
    alpha: np.ndarray
    leaning: np.ndarray
    chances: np.ndarray
    """Of the held-out words."""
    documents: sparse.csr_array
    groups: sparse.csr_array
    terms: sparse.csr_array
    tau: sparse.csr_array
    dates: sparse.csr_array
    """Periods × slots: each topic's density, weighted by its words."""

    def __add__(self, other: Draws) -> Draws:
        return Draws(*(summed([self, other], field.name) for field in fields(self)))


def summed(stretches: Iterable[Draws], name: str) -> Any:
    """One of their fields, added up."""
    return reduce(add, (getattr(stretch, name) for stretch in stretches))


def draw_of(chain: Chain, back_off: bool, stream: np.ndarray) -> Draws:
    """The chain's present state. Held-out words get topics too, so that no document loses any text."""
    topics = chain.topics
    chances, drawn = score(chain, chain.beta, back_off, stream)
    terms = _widened(topics.word_counts)
    weights = term_weights(terms)
    trained, held = chain.problem.repeats
    slots = len(topics.mass)
    documents = _weighed(chain.documents, chain.picks.topic, weights, trained, slots)
    documents += _weighed(chain.problem.held_out, drawn, weights, held, slots)
    lengths = np.diff(chain.documents.word_start + chain.problem.held_out.word_start)
    documents.data *= np.repeat(lengths / documents.sum(axis=1), np.diff(documents.indptr))
    dates = era_shares()[topics.era].T * topics.totals if chain.dated else np.empty((0, 0))
    return Draws(
        np.array(1),
        np.array(chain.alpha),
        chain.leaning,
        chances,
        documents,
        chain.group_topics(),
        terms,
        _widened(topics.mass[None]),
        _widened(dates),
    )


def term_weights(terms: sparse.csr_array) -> np.ndarray:
    """How much each term counts towards a document's shares: the square of what it tells about the topic.

    That is the divergence of P(topic | term) from P(topic). It discounts the words, and so the topics,
    that are spread over all patents.
    """
    term, topic = np.repeat(np.arange(terms.shape[0]), np.diff(terms.indptr)), terms.indices
    given_term = terms.data / np.bincount(term, terms.data)[term]
    overall = np.bincount(topic, terms.data)[topic] / terms.data.sum(dtype=float)
    information = np.bincount(term, given_term * np.log(given_term / overall), terms.shape[0])
    return (information**2 + LEAST_WEIGHT).astype(np.float32)


def _weighed(
    documents: Documents, word_topics: np.ndarray, weights: np.ndarray, repeats: np.ndarray, slots: int
) -> sparse.csr_array:
    """Documents × slots. A term counts once in a document, however often it is repeated."""
    starts = np.zeros(len(documents.word_start), np.int32)
    topics, sums = np.empty(len(word_topics), np.int32), np.empty(len(word_topics), np.float32)
    _add_up(documents, word_topics, weights, repeats, aligned_zeros(slots), starts, topics, sums)
    return sparse.csr_array((sums, topics, starts), shape=(len(documents.period), ALL_SLOTS))


@kernel
def _add_up(
    documents: Documents,
    word_topics: np.ndarray,
    weights: np.ndarray,
    repeats: np.ndarray,
    row: np.ndarray,
    starts: np.ndarray,
    topics: np.ndarray,
    sums: np.ndarray,
) -> None:
    end = 0
    for document in range(len(documents.period)):
        for word in range(documents.word_start[document], documents.word_start[document + 1]):
            row[word_topics[word]] += weights[documents.words[word]] / np.float32(repeats[word])
        for block in range(0, len(row), LANES):
            filled = ~lanes_at_most(load(row, block), spread(0.0)) & 0xFFFF
            while filled:
                topics[end] = block + lowest_bit(filled)
                sums[end] = row[topics[end]]
                end += 1
                filled &= filled - 1
            store(row, block, spread(0.0))
        starts[document + 1] = end


def _widened(dense: np.ndarray) -> sparse.csr_array:
    places = np.flatnonzero(dense != 0).astype(np.int64)
    starts = np.searchsorted(places, np.arange(len(dense) + 1) * dense.shape[1]).astype(np.int32)
    columns = (places % max(dense.shape[1], 1)).astype(np.int32)
    return sparse.csr_array((dense.ravel()[places], columns, starts), shape=(len(dense), ALL_SLOTS))
