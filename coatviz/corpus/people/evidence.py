"""The evidence that two groups of mentions are one person, and the odds that it gives."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.corpus import incidence
from coatviz.corpus.lists import items
from coatviz.corpus.people.companies import company_key
from coatviz.corpus.people.names import Likeness

WEIGHTS = {
    "constant": -1.45,
    "commonness": -0.17,
    "small_corpus": 0.4,
    "rival_middles": -1.3,
    "same_middle": 1.75,
    "no_middle": 0.5,
    "no_middle_in_common_name": -0.8,
    "other_form": -3.0,
    "colleagues": 4.0,
    "assignee": 0.35,
    "group": 1.45,
    "unassigned": 0.6,
    "classes": 3.2,
    "words": 3.4,
    "smaller": 0.18,
    "larger": -0.08,
    "decades_apart": -1.0,
}
"""Log odds, rounded from a logistic regression on the tuning blocks of `benchmarks/names.py`.

`benchmarks/name_weights.py` fits them afresh, scores both sets, and lists the four that are judged instead.
"""
LARGE_CORPUS = 100_000
"""Names. In a smaller corpus, two equal names have had fewer chances to meet by accident."""
CAREER = 15
LOOKUPS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Traits:
    """What is known of each record. Each matrix has a row a record."""

    teams: sparse.csr_array
    """A column for each first name and surname."""
    trust: np.ndarray
    """For each such column, 1 for a rare name and less for a common one, which is a poor witness."""
    assignees: sparse.csr_array
    groups: sparse.csr_array
    """The first word of each assignee, which a company's branches tend to share."""
    classes: sparse.csr_array
    words: sparse.csr_array
    years: np.ndarray

    @classmethod
    def of(
        cls, table: pd.DataFrame, teams: sparse.csr_array, trust: np.ndarray, counts: sparse.csr_array
    ) -> Traits:
        def matrix(rows: np.ndarray, columns: np.ndarray) -> sparse.csr_array:
            return incidence(rows, columns, (len(table), columns.max(initial=0) + 1))

        rows, assignees = items(table["assignee"])
        numbers, distinct = pd.factorize(assignees)
        first_words = [company_key(name).partition(" ")[0] for name in distinct.tolist()]
        heads = pd.factorize(pd.Series(first_words))[0]
        coded, codes = items(table["cpc"])
        code_numbers, distinct = pd.factorize(codes)
        distinct = distinct.str.replace(" ", "")
        levels = (
            distinct.str[:1],
            distinct.str[:3],
            distinct.str[:4],
            distinct.str.replace("/.*", "", regex=True),
        )
        classes = sparse.hstack(
            [matrix(coded, pd.factorize(level)[0][code_numbers]) for level in levels], "csr"
        )
        return cls(
            teams,
            trust,
            matrix(rows, numbers),
            matrix(rows, heads[numbers]),
            _unit_rows(_by_rarity(classes)),
            _unit_rows(_by_rarity(counts)),
            table["date"].dt.year.to_numpy(float, na_value=np.nan),
        )


def _by_rarity(counts: sparse.csr_array) -> sparse.csr_array:
    """TF-IDF. What one record alone has can link it to no other."""
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = np.log((counts.shape[0] + 1) / frequency.clip(min=1)) * (frequency > 1)
    weights = np.sqrt(counts.data, dtype=np.float32) * rarity.astype(np.float32)[counts.indices]
    return sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape)


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1)).clip(min=1e-9)
    data = matrix.data / np.repeat(lengths, np.diff(matrix.indptr))
    return sparse.csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


def _products(matrix: sparse.csr_array, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The dot product of each two rows, at a cost that goes with the shorter."""
    matrix.sum_duplicates()
    sizes = np.diff(matrix.indptr)
    swap = sizes[one] > sizes[other]
    short, long = np.where(swap, other, one), np.where(swap, one, other)
    products = np.zeros(len(one))
    work = np.cumsum(sizes[short]) // LOOKUPS_AT_ONCE
    for part in np.split(np.arange(len(one)), np.flatnonzero(np.diff(work)) + 1):
        entries = matrix[short[part]].tocoo()
        if entries.nnz:
            found = matrix[long[part][entries.row], entries.col]
            products[part] = np.bincount(entries.row, entries.data * found, len(part))
    return products


def gather(
    traits: Traits, members: sparse.csr_array, own: sparse.csr_array, pairs: pd.DataFrame
) -> pd.DataFrame:
    """The evidence for each of `pairs` (one, other, likeness, expected, middles, same_middle).

    `members` is groups × records, and `own` marks their own names among the columns of `traits.teams`.
    """
    places, groups = pd.factorize(pairs[["one", "other"]].to_numpy().ravel())
    one, other = places.reshape(-1, 2).T
    members = members[groups].astype(np.float32)
    sizes = np.diff(members.indptr)

    def share(matrix: sparse.csr_array) -> np.ndarray:
        return _products(members @ matrix, one, other) > 0

    def cosine(matrix: sparse.csr_array) -> np.ndarray:
        return _products(_unit_rows(members @ matrix), one, other)

    colleagues = ((members @ traits.teams).astype(bool) > own[groups]).multiply(np.sqrt(traits.trust))
    is_assigned, is_classed = (members @ np.diff(m.indptr) > 0 for m in (traits.assignees, traits.classes))
    group, classes = share(traits.groups), cosine(traits.classes)
    is_at_odds = is_assigned[one] & is_assigned[other] & ~group & ~(is_classed[one] & (classes > 0.1))
    years = traits.years[members.indices]
    first, last = (extreme.reduceat(years, members.indptr[:-1]) for extreme in (np.fmin, np.fmax))
    gap = np.nan_to_num(np.maximum(first[one] - last[other], first[other] - last[one]))
    likeness, expected, same_middle = (
        pairs[name].to_numpy() for name in ("likeness", "expected", "same_middle")
    )
    is_other_form, lacks_middle = likeness > Likeness.MIDDLE, likeness == Likeness.MIDDLE
    benefit_of_doubt = ~is_other_form / (1 + expected * np.where(is_at_odds, 20, 0.5))
    return pd.DataFrame(
        {
            "constant": 1.0,
            "commonness": np.log(expected.clip(min=1e-6)),
            "small_corpus": np.log(max(1, LARGE_CORPUS / len(traits.trust))) * benefit_of_doubt,
            "rival_middles": np.log1p(pairs["middles"].to_numpy()) * ~same_middle,
            "same_middle": same_middle,
            "no_middle": lacks_middle,
            "no_middle_in_common_name": lacks_middle * np.log1p(expected),
            "other_form": is_other_form,
            "colleagues": np.log1p(_products(sparse.csr_array(colleagues), one, other)),
            "assignee": share(traits.assignees),
            "group": group,
            "unassigned": ~is_assigned[one] & ~is_assigned[other],
            "classes": np.sqrt(classes),
            "words": np.sqrt(cosine(traits.words)),
            "smaller": np.log(np.minimum(sizes[one], sizes[other])),
            "larger": np.log(np.maximum(sizes[one], sizes[other])),
            "decades_apart": (gap - CAREER).clip(min=0) / 10,
        },
        index=pairs.index,
        dtype=np.float32,
    )


def log_odds(evidence: pd.DataFrame) -> np.ndarray:
    return evidence[list(WEIGHTS)].to_numpy() @ np.array(list(WEIGHTS.values()), np.float32)
