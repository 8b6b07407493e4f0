"""How strongly two inventors are tied, for the layout, communities and bridges."""

import numpy as np
from scipy import sparse

from coatviz.corpus.corpus import Corpus
from coatviz.once import once


@once
def strengths(corpus: Corpus) -> np.ndarray:
    """For each pair, the sum of 1 / (team - 1) over its patents. An invention's copies share one vote."""
    partners = np.maximum(np.diff(corpus.teams.indptr) - 1, 1)
    documents = corpus.patents["document"].to_numpy()
    return corpus.patent_pairs.T @ (1 / partners / np.bincount(documents)[documents])


def symmetric(ends: np.ndarray, weights: np.ndarray, size: int) -> sparse.csr_array:
    """The adjacency matrix of an undirected graph. Repeated edges are summed."""
    half = sparse.csr_array((weights, (ends[:, 0], ends[:, 1])), shape=(size, size), dtype=np.float64)
    return half + half.T


@once
def ties(corpus: Corpus) -> sparse.csr_array:
    """Inventors × inventors: the pairs' strengths."""
    return symmetric(corpus.pairs, strengths(corpus), len(corpus.inventors))


def patent_counts(corpus: Corpus) -> np.ndarray:
    """Each inventor's inventions."""
    return np.bincount(corpus.document_inventors.indices, minlength=len(corpus.inventors))
