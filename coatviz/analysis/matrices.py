"""Small readings of sparse matrices and scores."""

import numpy as np
from scipy import sparse


def entries(matrix: sparse.csr_array, row: int) -> tuple[np.ndarray, np.ndarray]:
    """The filled columns of one row, and their values."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]


def largest(scores: np.ndarray, count: int) -> np.ndarray:
    """Where the highest positive scores are, the highest first."""
    places = np.flatnonzero(scores > 0)
    if len(places) > count:
        places = places[scores[places] >= np.partition(scores[places], -count)[-count]]
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def unit_rows(matrix: sparse.sparray) -> sparse.csr_array:
    """Rows of length 1, so that their products are cosines. Empty rows stay empty."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ matrix)


def row_ranges(matrix: sparse.csr_array, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The least and the greatest of `values` over each row's filled columns. NaN where none is known."""
    least, greatest = np.full((2, matrix.shape[0]), np.nan, values.dtype)
    filled = np.diff(matrix.indptr) > 0
    gathered, starts = values[matrix.indices], matrix.indptr[:-1][filled]
    least[filled] = np.fmin.reduceat(gathered, starts)
    greatest[filled] = np.fmax.reduceat(gathered, starts)
    return least, greatest
