"""The dominant topic of a pair, a person or a patent, and how far it can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse


class Dominance(NamedTuple):
    topic: np.ndarray
    """-1 where no topic is allowed."""
    share: np.ndarray
    confidence: np.ndarray
    shares: sparse.csr_array
    """Things × topics: the mean of the documents' topic shares."""


def row_shares(matrix: sparse.sparray) -> sparse.csr_array:
    totals = matrix.sum(axis=1)
    return sparse.csr_array(sparse.diags_array(1 / np.where(totals > 0, totals, 1), dtype=np.float32) @ matrix)


def dominant_topics(
    membership: sparse.sparray,
    document_topics: sparse.csr_array,
    views: Sequence[sparse.csr_array],
    allowed: np.ndarray,
) -> Dominance:
    """For each row of `membership` (things × documents), the allowed topic that leads its documents."""
    weights = row_shares(membership)
    shares = weights @ row_shares(document_topics)
    topic = shares.multiply(allowed).tocsr().argmax(axis=1)
    agree = [(weights @ row_shares(view)).multiply(allowed).tocsr().argmax(axis=1) == topic for view in views]
    return Dominance(topic, shares[np.arange(len(topic)), topic], np.mean(agree, axis=0), shares)
