"""Which topics of different chains are the same topic: those that lie on the same documents."""

from itertools import combinations

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from coatviz.model import MAJOR_SHARE

SAME_TOPIC, PART_OF_TOPIC = 0.5, 0.3
"""Cosines between two topics' counts in the documents."""
MOST_DOCUMENTS = 50_000
FEWEST_WORDS = 5


def match_topics(chains: list[sparse.csr_array], fixed: bool) -> tuple[list[np.ndarray], np.ndarray]:
    """From each chain's documents × topics: each topic's pooled number, and the pooled topics' recurrence.

    Each chain in turn is matched one to one with the pool of the others. Where K is `fixed`, no topic is left
    over.
    """
    sample = sparse.hstack([chain[:: 1 + chain.shape[0] // MOST_DOCUMENTS] for chain in chains], format="csr")
    overlap = (sample.T @ sample).toarray().astype(float)
    source = np.repeat(np.arange(len(chains)), [chain.shape[1] for chain in chains])
    pooled = np.where(source == 0, np.arange(len(source)), -1)
    for chain in [*range(1, len(chains))] + [*range(len(chains))] * (len(chains) > 2):
        own = np.flatnonzero(source == chain)
        pooled[own] = -1
        known = np.unique(pooled[pooled >= 0])
        alike = _cosines(overlap, np.eye(len(source))[own], pooled == known[:, None])
        rows, columns = min_weight_full_bipartite_matching(sparse.csr_array(2 - alike))
        same = fixed | (alike[rows, columns] > SAME_TOPIC)
        pooled[own] = known[-1] + 1 + np.arange(len(own))
        pooled[own[rows[same]]] = known[columns[same]]

    if not fixed:
        _fold(overlap, pooled, np.concatenate([chain.sum(axis=0) for chain in chains]), len(chains))

    known, pooled = np.unique(pooled, return_inverse=True)
    parts = [(pooled == np.arange(len(known))[:, None]) & (source == chain) for chain in range(len(chains))]
    agreement = [_cosines(overlap, *two).diagonal() for two in combinations(parts, 2)]
    recurrence = np.mean(agreement, axis=0).clip(0, 1) if agreement else np.full(len(known), np.nan)
    return [pooled[source == chain] for chain in range(len(chains))], recurrence


def _fold(overlap: np.ndarray, pooled: np.ndarray, sizes: np.ndarray, chains: int) -> None:
    """Join a topic to the nearest firm one if it is fleeting, or is one chain's own and minor or a part."""
    _, members, found = np.unique(pooled, return_inverse=True, return_counts=True)
    fleeting = (np.bincount(members, sizes) < FEWEST_WORDS * chains)[members]
    lone = (found[members] == 1) & (chains > 1)
    loose, firm = np.flatnonzero(fleeting | lone), np.unique(pooled[~(fleeting | lone)])
    if len(firm):
        alike = _cosines(overlap, np.eye(len(pooled))[loose], pooled == firm[:, None])
        minor = sizes < MAJOR_SHARE * sizes.sum() / chains
        joins = (fleeting | minor)[loose] | (alike.max(axis=1) > PART_OF_TOPIC)
        pooled[loose[joins]] = firm[alike.argmax(axis=1)[joins]]


def _cosines(overlap: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Between sums of topics, each given as a row that marks its parts."""
    marks = [sparse.csr_array(each, dtype=float) for each in (first, second)]
    with_all = [each @ overlap for each in marks]
    norms = [
        np.sqrt(each.multiply(dots).sum(axis=1)) + 1e-9 for each, dots in zip(marks, with_all, strict=True)
    ]
    return (marks[1] @ with_all[0].T).T / np.outer(*norms)
