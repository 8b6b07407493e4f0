"""How strongly two inventors are tied, for the layout, communities and bridges."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from coatviz.corpus.corpus import Corpus


def once[T](compute: Callable[[Any], T]) -> Callable[[Any], T]:
    """Keep a function's value for as long as its one argument lives. Tabs that ask together share the work."""
    values: WeakKeyDictionary[Any, T] = WeakKeyDictionary()
    lock = Lock()

    @wraps(compute)
    def remembered(owner: Any) -> T:
        if owner not in values:
            with lock:
                if owner not in values:
                    values[owner] = compute(owner)
        return values[owner]

    return remembered


@once
def strengths(corpus: Corpus) -> np.ndarray:
    """For each pair, the sum of 1 / (team - 1) over its patents. The copies of an invention share one vote."""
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
