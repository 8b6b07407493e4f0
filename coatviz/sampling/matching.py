"""Which topics of different chains are the same topic."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

SAME_TOPIC = 0.3


def similarity(first: sparse.csr_array, second: sparse.csr_array) -> np.ndarray:
    """The cosine between each two columns."""
    norms = [np.maximum(np.sqrt(each.multiply(each).sum(axis=0)), 1e-9) for each in (first, second)]
    return (first.T @ second).toarray() / np.outer(*norms)


def match_topics(chains: list[sparse.csr_array], fixed: bool) -> tuple[list[np.ndarray], np.ndarray]:
    """From each chain's documents × topics: the pooled number of each topic, and each pooled topic's recurrence."""
    numbers, pooled = [np.arange(chains[0].shape[1])], chains[0]
    for chain in chains[1:]:
        alike = similarity(chain, pooled)
        rows, columns = min_weight_full_bipartite_matching(sparse.csr_array(2 - alike))
        keep = fixed | (alike[rows, columns] > SAME_TOPIC)
        number = np.full(chain.shape[1], -1)
        number[rows[keep]] = columns[keep]
        number[number < 0] = pooled.shape[1] + np.arange((number < 0).sum())
        numbers.append(number)
        size = max(pooled.shape[1], number.max() + 1)
        pooled = pooled @ sparse.eye_array(pooled.shape[1], size) + chain @ sparse.csr_array(
            np.eye(size)[number]
        )
    parts = [
        chain @ sparse.csr_array(np.eye(pooled.shape[1])[number])
        for chain, number in zip(chains, numbers, strict=True)
    ]
    pairs = [similarity(a, b).diagonal() for i, a in enumerate(parts) for b in parts[:i]]
    return numbers, np.mean(pairs, axis=0) if pairs else np.full(pooled.shape[1], np.nan)
