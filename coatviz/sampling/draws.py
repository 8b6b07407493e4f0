"""Counts summed over a stretch of one chain's draws."""

from dataclasses import dataclass, fields

import numpy as np
from scipy import sparse

from coatviz.sampling.chain import Chain
from coatviz.sampling.eras import era_shares
from coatviz.sampling.scoring import score
from coatviz.sampling.state import ALL_SLOTS, tally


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
        return Draws(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))


def draw_of(chain: Chain, back_off: bool, stream: np.ndarray) -> Draws:
    """The chain's present state. Held-out words get topics too, so that a document's shares use all of its text."""
    topics, held_out = chain.topics, chain.problem.held_out
    chances, drawn = score(chain, chain.beta, back_off, stream)
    documents = tally(np.diff(chain.documents.word_start), chain.picks.topic) + tally(
        np.diff(held_out.word_start), drawn
    )
    dates = era_shares()[topics.era].T * topics.totals if chain.dated else np.empty((0, 0))
    return Draws(
        np.array(1),
        np.array(chain.alpha),
        chain.leaning,
        chances,
        documents,
        chain.group_topics(),
        *map(_widened, (topics.word_counts, topics.mass[None], dates)),
    )


def _widened(dense: np.ndarray) -> sparse.csr_array:
    places = np.flatnonzero(dense != 0).astype(np.int64)
    starts = np.searchsorted(places, np.arange(len(dense) + 1) * dense.shape[1]).astype(np.int32)
    columns = (places % max(dense.shape[1], 1)).astype(np.int32)
    return sparse.csr_array((dense.ravel()[places], columns, starts), shape=(len(dense), ALL_SLOTS))
