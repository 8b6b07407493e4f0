from itertools import combinations

import numpy as np
import pytest
from scipy import sparse

from coatviz.corpus.groups import connected
from coatviz.corpus.near_copies import FEWEST_TERMS, NEAR_TEAM, NEAR_TEXT, NEIGHBOURS, near_copies


def likeness(one, other):
    return np.minimum(one, other).sum() / max(1, np.maximum(one, other).sum())


@pytest.mark.parametrize("seed", range(8))
def test_every_pair_that_meets_the_rule_is_found_and_no_other(seed):
    random = np.random.default_rng(seed)
    family = random.integers(6, size=120)
    counts = random.poisson(0.6, (6, 40))[family] + (random.random((120, 40)) < 0.04)
    teams = ((random.random((6, 12)) < 0.3)[family] ^ (random.random((120, 12)) < 0.06)).astype(int)
    rows = np.arange(5, 120)
    expected = {
        (a, b)
        for a, b in combinations(rows[np.count_nonzero(counts[rows], axis=1) >= FEWEST_TERMS], 2)
        if likeness(counts[a], counts[b]) >= NEAR_TEXT and likeness(teams[a], teams[b]) >= NEAR_TEAM
    }
    found = near_copies(rows, sparse.csr_array(teams), sparse.csr_array(counts))
    assert len(expected) > 50
    assert set(map(tuple, np.sort(found, axis=0).T)) == expected


def test_thousands_of_copies_join_up_without_comparing_every_two():
    size = 3000
    teams, counts = (sparse.csr_array(np.ones((size, width), int)) for width in (2, 20))
    one, other = near_copies(np.arange(size), teams, counts)
    assert len(one) <= size * NEIGHBOURS
    assert not connected(size, one, other).any()
