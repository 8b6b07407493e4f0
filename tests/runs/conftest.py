import numpy as np
import pytest

from coatviz.runs import arrays, layout
from tests.corpora import planted_corpus


@pytest.fixture(scope="session")
def corpus():
    return planted_corpus()


@pytest.fixture
def assert_same_result():
    def assert_same_result(run, other):
        ours, theirs = (arrays.open_arrays(each.path / layout.RESULT) for each in (run, other))
        np.testing.assert_equal(ours, theirs)
        assert run.trace().drop(columns="seconds").equals(other.trace().drop(columns="seconds"))

    return assert_same_result
