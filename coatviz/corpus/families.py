"""One invention, counted once: copies of an abstract, and the members of a patent family."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.groups import connected, sharing
from coatviz.corpus.lists import items
from coatviz.corpus.reading import cells
from coatviz.corpus.reading.numbers import number_key, number_parts

type Edges = tuple[np.ndarray, np.ndarray]

COPY = "same abstract"
NEAR_TEXT, NEAR_TEAM = 0.85, 0.6
"""The least Jaccard similarity of two records' terms, and of their teams."""
FEWEST_TERMS = 10
"""Fewer than this can agree by chance."""


def group_records(
    table: pd.DataFrame, teams: sparse.csr_array, counts: sparse.csr_array, families: bool
) -> tuple[np.ndarray, np.ndarray]:
    """For each record, the first record of its invention, and the first rule that tied it to another."""
    rows, keys = _copy_keys(table)
    rules = {COPY: sharing(rows, keys)}
    if families:
        rules |= _family_rules(table, teams)
        rules["near-identical abstract and team"] = _near_copies(rows, teams, counts)
    reasons = np.full(len(table), "", object)
    for reason, edges in reversed(rules.items()):
        reasons[np.concatenate(edges)] = reason
    one, other = map(np.concatenate, zip(*rules.values(), strict=True))
    return connected(len(table), one, other), reasons


def _copy_keys(table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The rows with an abstract that is more than the title again, and a number for each such abstract."""
    abstracts = table["abstract"]
    if "abstract_key" in table:
        abstracts = cells.first_filled([table["abstract_key"], abstracts])
    rows = np.flatnonzero((abstracts != "") & (abstracts != table["title"]))
    return rows, cells.ranks(abstracts)[rows]


def _same(keys: pd.Series) -> Edges:
    numbers, distinct = pd.factorize(keys)
    rows = np.flatnonzero((distinct != "")[numbers])
    return sharing(rows, numbers[rows])


def _family_rules(table: pd.DataFrame, teams: sparse.csr_array) -> dict[str, Edges]:
    # Vendors fill a missing id with 0, -1 or a word.
    family = table["family"].where(table["family"].str.contains(r"^[^-]*[1-9]"), "")
    has_family = (family != "").to_numpy(bool)
    rows, priorities = items(table["priority"])
    is_number = priorities.str.contains(r"[1-9]").to_numpy(bool)
    one, other = sharing(rows[is_number], number_key(priorities[is_number]))
    # Where the vendor has given both a family, its word stands.
    is_open = ~(has_family[one] & has_family[other])
    parts = number_parts(number_key(table["patent_id"]))
    first, second = _same((parts["country"] + parts["serial"]).where(parts["kind"] != "", ""))
    # Some offices use one number for unrelated applications and grants.
    shares_inventor = _jaccard(teams, first, second) > 0
    return {
        "family id": _same(family),
        "priority number": (one[is_open], other[is_open]),
        "same number, another kind code": (first[shares_inventor], second[shares_inventor]),
    }


def _near_copies(rows: np.ndarray, teams: sparse.csr_array, counts: sparse.csr_array) -> Edges:
    rows = rows[(np.diff(counts.indptr)[rows] >= FEWEST_TERMS) & (np.diff(teams.indptr)[rows] > 0)]
    if not len(rows):
        return rows, rows
    found = [sharing(rows, keys) for keys in _signatures(teams[rows], counts[rows])]
    one, other = np.divmod(
        np.unique(np.concatenate([a * teams.shape[0] + b for a, b in found])), teams.shape[0]
    )
    alike = _jaccard(teams, one, other) >= NEAR_TEAM
    one, other = one[alike], other[alike]
    alike = _jaccard(counts, one, other) >= NEAR_TEXT
    return one[alike], other[alike]


def _signatures(teams: sparse.csr_array, counts: sparse.csr_array) -> Iterator[np.ndarray]:
    """MinHash keys. Records with much the same team and terms almost surely agree in one of them."""
    random = np.random.default_rng(0)

    def least(matrix: sparse.csr_array) -> np.ndarray:
        hashes = random.integers(2**32, size=matrix.shape[1], dtype=np.uint32)
        return np.minimum.reduceat(hashes[matrix.indices], matrix.indptr[:-1]).astype(np.uint64)

    for _ in range(4):
        for first, second in combinations([least(counts) for _ in range(3)], 2):
            yield (least(teams) << 32) ^ (first << 16) ^ second


def _jaccard(matrix: sparse.csr_array, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    first, second = matrix[one], matrix[other]
    shared = first.minimum(second).sum(axis=1)
    return shared / np.maximum(first.sum(axis=1) + second.sum(axis=1) - shared, 1)
