"""Grouping things that share a key, however long the chain."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components


def connected(size: int, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """For each of `size` things, the lowest thing that the edges connect it to."""
    edges = sparse.coo_array((np.ones(len(one), bool), (one, other)), shape=(size, size))
    labels = connected_components(edges, directed=False)[1]
    return np.unique(labels, return_index=True)[1][labels]


def sharing(things: np.ndarray, keys: np.ndarray | pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Edges from each thing to one other that has its key. A thing is listed once for each of its keys."""
    numbers, distinct = pd.factorize(keys)
    holder = np.empty(len(distinct), things.dtype)
    holder[numbers] = things
    differ = things != holder[numbers]
    return things[differ], holder[numbers[differ]]


def linked(size: int, things: np.ndarray, keys: np.ndarray | pd.Series) -> np.ndarray:
    return connected(size, *sharing(things, keys))
