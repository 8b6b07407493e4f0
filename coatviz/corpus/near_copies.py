"""Records with much the same terms and team, found without comparing every two.

Two rows can be alike only if they share one of their rarest entries (prefix filtering: Bayardo, Ma and
Srikant, 2007). So the rule is exact, and no other record or decision can change its answer for a pair.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

NEAR_TEXT, NEAR_TEAM = 0.85, 0.6
"""The least Jaccard similarity of two records' terms, and of their teams."""
FEWEST_TERMS = 10
"""Fewer than this can agree by chance."""
NEIGHBOURS = 64
"""Where more records share a person and a rare term, each meets only so many of the next in length."""
PAIRS_AT_ONCE = 100_000


def near_copies(
    rows: np.ndarray, teams: sparse.csr_array, counts: sparse.csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """The pairs among `rows` that are alike."""
    rows = rows[(np.diff(counts.indptr)[rows] >= FEWEST_TERMS) & (np.diff(teams.indptr)[rows] > 0)]
    found = [np.empty((2, 0), np.int64)]
    for pairs in _candidates(rows, teams, counts):
        for matrix, least in ((teams, NEAR_TEAM), (counts, NEAR_TEXT)):
            pairs = pairs[:, jaccard(matrix, *pairs) >= least]
        found.append(pairs)
    one, other = np.concatenate(found, axis=1)
    return one, other


def jaccard(matrix: sparse.csr_array, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    first, second = matrix[one], matrix[other]
    shared = first.minimum(second).sum(axis=1)
    return shared / np.maximum(first.sum(axis=1) + second.sum(axis=1) - shared, 1)


def _candidates(rows: np.ndarray, teams: sparse.csr_array, counts: sparse.csr_array) -> Iterator[np.ndarray]:
    """In parts: the pairs of like length that share a rare person and a rare term."""
    lengths = counts.sum(axis=1)
    rows = rows[np.argsort(lengths[rows], kind="stable")]
    seats = _rarest(teams, rows, NEAR_TEAM).tocoo()
    entries = _rarest(counts, rows, NEAR_TEXT)[seats.row].tocoo()
    keys = seats.col[entries.row].astype(np.int64) * counts.shape[1] + entries.col
    order = np.argsort(keys, kind="stable")
    keys, holders = keys[order], rows[seats.row[entries.row[order]]].astype(np.int64)
    places, pairs = np.arange(len(keys)), []
    for step in range(1, NEIGHBOURS + 1):
        places = places[places + step < len(keys)]
        places = places[keys[places] == keys[places + step]]
        places = places[lengths[holders[places]] / lengths[holders[places + step]] >= NEAR_TEXT]
        pairs.append(np.unique(holders[places] * len(lengths) + holders[places + step]))
    distinct = np.unique(np.concatenate(pairs))
    for start in range(0, len(distinct), PAIRS_AT_ONCE):
        yield np.array(np.divmod(distinct[start : start + PAIRS_AT_ONCE], len(lengths)))


def _rarest(matrix: sparse.csr_array, rows: np.ndarray, least: float) -> sparse.csr_array:
    """Of each of `rows`, so many of its rarest entries that the rest fall short of the share `least`."""
    by_rarity = np.argsort(np.bincount(matrix.indices, minlength=matrix.shape[1]), kind="stable")
    ranked = matrix[rows]
    ranked.indices = np.argsort(by_rarity).astype(ranked.indices.dtype)[ranked.indices]
    ranked.has_sorted_indices = False
    ranked.sort_indices()
    running = np.cumulative_sum(ranked.data, include_initial=True)
    starts, ends = running[ranked.indptr[:-1]], running[ranked.indptr[1:]]
    spare = ends - np.floor(least * (ends - starts)).astype(running.dtype)
    ranked.data *= running[:-1] <= np.repeat(spare, np.diff(ranked.indptr))
    ranked.eliminate_zeros()
    return ranked
