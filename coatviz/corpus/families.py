"""One invention, counted once: copies of an abstract, and the members of a patent family."""

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.groups import connected, sharing
from coatviz.corpus.lists import items
from coatviz.corpus.near_copies import jaccard, near_copies
from coatviz.corpus.reading import cells
from coatviz.corpus.reading.numbers import number_key, number_parts

type Edges = tuple[np.ndarray, np.ndarray]

COPY = "same abstract"


def group_records(
    table: pd.DataFrame, teams: sparse.csr_array, counts: sparse.csr_array, families: bool
) -> tuple[np.ndarray, np.ndarray]:
    """For each record, the first record of its invention, and the first rule that tied it to another."""
    rows, keys = _copy_keys(table)
    rules = {COPY: sharing(rows, keys)}
    if families:
        rules |= _family_rules(table, teams)
        rules["near-identical abstract and team"] = near_copies(rows, teams, counts)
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
    shares_inventor = jaccard(teams, first, second) > 0
    return {
        "family id": _same(family),
        "priority number": (one[is_open], other[is_open]),
        "same number, another kind code": (first[shares_inventor], second[shares_inventor]),
    }
