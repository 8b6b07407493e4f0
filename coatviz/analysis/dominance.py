"""The dominant topic of a pair, a person or a patent, and how far it can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

CALIBRATION = np.array([-1.45, 2.5, 2.75])
"""Weights of the signs in the log odds that another seed agrees. benchmarks/colours.py fits them."""


class Dominance(NamedTuple):
    topic: np.ndarray
    """-1 where no topic is allowed."""
    share: np.ndarray
    confidence: np.ndarray
    signs: np.ndarray
    """What the confidence rests on: 1, the share of views that vote for the topic, and its lead."""


def row_shares(matrix: sparse.sparray) -> sparse.csr_array:
    shares = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    shares.data /= np.repeat(np.maximum(shares.sum(axis=1), 1e-30), np.diff(shares.indptr))
    return shares


def dominant_topics(
    membership: sparse.csr_array,
    document_topics: sparse.csr_array,
    views: Sequence[sparse.csr_array],
    allowed: np.ndarray,
) -> Dominance:
    """For each row of `membership` (things × documents), the allowed topic that leads its documents."""
    rows, copies = _distinct_rows(membership)
    documents, columns = np.unique(rows.indices, return_inverse=True)
    weights = row_shares(sparse.csr_array((rows.data, columns, rows.indptr), (rows.shape[0], len(documents))))

    def mean_shares(counts: sparse.csr_array) -> sparse.csr_array:
        shares = row_shares(counts[documents])
        shares.data *= allowed[shares.indices]
        return weights @ shares

    shares = mean_shares(document_topics)
    topic, share = leaders(shares)
    shares.data[shares.indices == np.repeat(topic, np.diff(shares.indptr))] = 0
    lead = 1 - leaders(shares)[1] / np.maximum(share, 1e-30)
    votes = np.mean([leaders(mean_shares(view))[0] == topic for view in views], axis=0)
    signs = np.column_stack([np.ones(len(topic)), votes, lead])
    confidence = (topic >= 0) / (1 + np.exp(-signs @ CALIBRATION))
    return Dominance(topic[copies], share[copies], confidence[copies], signs[copies])


def _distinct_rows(membership: sparse.csr_array) -> tuple[sparse.csr_array, np.ndarray]:
    """Most pairs of a team have the same one patent, so those rows are answered once."""
    alone = np.diff(membership.indptr) == 1
    keys = -1 - np.arange(len(alone))
    keys[alone] = membership.indices[membership.indptr[:-1][alone]]
    _, first, copies = np.unique(keys, return_index=True, return_inverse=True)
    return membership[first], copies


def leaders(shares: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Each row's largest entry and its column, with no loop over rows: a positive float sorts as its bits."""
    keys = shares.data.view(np.int32).astype(np.int64) << 32 | ~shares.indices.astype(np.int64) & 0xFFFFFFFF
    best = np.maximum.reduceat(np.append(keys, 0), shares.indptr[:-1]) * (np.diff(shares.indptr) > 0)
    share = (best >> 32).astype(np.int32).view(np.float32)
    return np.where(share > 0, ~best.astype(np.int32), -1), share
