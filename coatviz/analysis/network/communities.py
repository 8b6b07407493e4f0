"""Teams: groups of inventors who file with each other more than with the rest."""

import numpy as np
from graspologic_native import leiden_csr
from scipy import sparse

from coatviz.analysis.network.kept import kept
from coatviz.analysis.network.ties import ties
from coatviz.corpus.corpus import Corpus
from coatviz.once import once


def partition(weights: sparse.csr_array) -> np.ndarray:
    """Leiden communities of a symmetric matrix, numbered from 0 by falling size. Each is connected."""
    size = weights.shape[0]
    if not weights.nnz:
        return np.arange(size)
    _, found = leiden_csr(
        weights.indptr.astype(np.int64),
        weights.indices.astype(np.int32),
        weights.data,
        size,
        iterations=2,
        seed=0,
    )
    labels = np.fromiter(map(found.__getitem__, range(size)), np.int64, size)
    _, first, labels, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((first, -sizes)))[labels]


def between_groups(weights: sparse.csr_array, groups: np.ndarray) -> sparse.csr_array:
    """Groups × groups: the summed weights between different groups."""
    edges = weights.tocoo()
    rows, columns = groups[edges.row], groups[edges.col]
    across = rows != columns
    size = groups.max() + 1
    return sparse.csr_array((edges.data[across], (rows[across], columns[across])), shape=(size, size))


@once
def communities(corpus: Corpus) -> np.ndarray:
    """Each inventor's community, 0 being the largest. Someone who only files alone is a community of one."""
    return kept("teams", lambda: partition(ties(corpus)), ties(corpus))
