"""The dominant topic of a pair, a person or a patent, and how far it can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

CALIBRATION = np.array([-1.45, 2.5, 2.75])
"""Weights of the signs in the log odds that another seed agrees. benchmarks/colours.py fits them."""
ROWS_AT_ONCE = 100_000
"""Each row being worked on holds all its topics' shares, so millions at once would take gigabytes."""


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
    blocks = [
        _dominant(rows[start : start + ROWS_AT_ONCE], document_topics, views, allowed)
        for start in range(0, rows.shape[0], ROWS_AT_ONCE)
    ]
    return Dominance(*(np.concatenate(parts)[copies] for parts in zip(*blocks, strict=True)))


def _dominant(
    rows: sparse.csr_array,
    document_topics: sparse.csr_array,
    views: Sequence[sparse.csr_array],
    allowed: np.ndarray,
) -> Dominance:
    documents, columns = np.unique(rows.indices, return_inverse=True)
    places = columns.astype(rows.indptr.dtype), rows.indptr
    weights = row_shares(sparse.csr_array((rows.data, *places), (rows.shape[0], len(documents))))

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
    return Dominance(topic, share, confidence, signs)


def _distinct_rows(membership: sparse.csr_array) -> tuple[sparse.csr_array, np.ndarray]:
    """A team's pairs mostly have the same patents. Such rows, found by a 64-bit hash, are done once."""
    codes = np.random.default_rng(0).bit_generator.random_raw(membership.shape[1])
    sums = np.cumulative_sum(codes[membership.indices], include_initial=True)
    keys = np.diff(sums[membership.indptr])
    _, first, copies = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(first)  # neighbouring rows share documents
    return membership[first[order]], np.argsort(order)[copies]


def leaders(shares: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Each row's largest entry and its column, with no loop over rows: a positive float sorts as its bits."""
    keys = np.zeros((shares.nnz + 1, 2), "<i4")
    np.invert(shares.indices, out=keys[:-1, 0])
    keys[:-1, 1] = shares.data.view(np.int32)
    best = np.maximum.reduceat(keys.view("<i8")[:, 0], shares.indptr[:-1]) * (np.diff(shares.indptr) > 0)
    share = (best >> 32).astype(np.int32).view(np.float32)
    return np.where(share > 0, ~best.astype(np.int32), -1), share
