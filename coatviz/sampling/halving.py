"""Where to cut each topic in two: along the direction in which its documents' words differ most."""

import numpy as np

from coatviz.sampling.blocks import look_up
from coatviz.sampling.chain import Chain
from coatviz.sampling.compiling import kernel
from coatviz.sampling.lanes import prefetch
from coatviz.sampling.state import Documents

ROUNDS = 8
AHEAD = 32
"""A large vocabulary outgrows the cache, so a word's cells are fetched so many words early."""
DAMPING = 5
"""Added to a term's count, so that a few odd documents do not set the direction."""


@kernel
def _average(
    documents: Documents,
    word_topics: np.ndarray,
    places: np.ndarray,
    work: np.ndarray,
    sums: np.ndarray,
    sides: np.ndarray,
) -> None:
    """Place each document, within each topic, at the mean of its words; add those places up by term."""
    slots, last = np.uint64(places.shape[1]), np.uint64(len(sides) - 1)
    for document in range(len(documents.period)):
        words = range(
            np.uint64(documents.word_start[document]), np.uint64(documents.word_start[document + 1])
        )
        for word in words:
            upcoming = min(word + np.uint64(AHEAD), last)
            prefetch(places, documents.words[upcoming] * slots + word_topics[upcoming])
            prefetch(sums, documents.words[upcoming] * slots + word_topics[upcoming])
            work[word_topics[word], 0] += places[documents.words[word], word_topics[word]]
            work[word_topics[word], 1] += 1
        for word in words:
            place = work[word_topics[word], 0] / (work[word_topics[word], 1] + np.float32(2))
            sums[documents.words[word], word_topics[word]] += place
            sides[word] = place > 0
        for word in words:
            work[word_topics[word], 0] = work[word_topics[word], 1] = 0


def halves_by_words(chain: Chain, generator: np.random.Generator) -> np.ndarray:
    """A side for each word, from a few rounds of reciprocal averaging begun at random."""
    counts, totals = chain.topics.word_counts, np.maximum(chain.topics.totals, 1).astype(np.float32)
    sides, work = np.empty(len(chain.picks.topic), bool), np.zeros((len(totals), 2), np.float32)
    places, damped = generator.random(counts.shape, np.float32), counts + DAMPING
    sums = np.empty_like(places)
    for _ in range(ROUNDS):
        places -= np.einsum("wk,wk->k", places, counts) / totals
        sums.fill(0)
        _average(chain.documents, chain.picks.topic, places, work, sums, sides)
        np.divide(sums, damped, out=places)
    return sides


def halves_by_date(chain: Chain) -> np.ndarray:
    """Whether each word is later than its topic's mean."""
    counts = chain.topic_periods()[:, 1:]
    middles = counts @ np.arange(1, counts.shape[1] + 1) / np.maximum(counts.sum(axis=1), 1)
    return chain.problem.word_periods > look_up(middles.astype(np.uint8), chain.picks.topic)
