import numpy as np
import pytest
from scipy import sparse

from coatviz.analysis.dominance import dominant_topics

COUNTS = np.array([[90, 10, 0], [0, 6, 4], [0, 0, 7], [5, 5, 0]], np.float32)
THINGS = sparse.csr_array([[1, 0, 0, 0], [1, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]])


def dominance(views=(COUNTS,), allowed=(True, True, True)):
    return dominant_topics(
        THINGS, sparse.csr_array(COUNTS), list(map(sparse.csr_array, views)), np.array(allowed)
    )


def test_each_patent_counts_once_whatever_its_length():
    assert dominance().topic.tolist() == [0, 2, -1, 0, 0]
    assert dominance().share == pytest.approx([0.9, 1.4 / 3, 0, 0.5, 0.9])


def test_blocks_and_repeated_rows_change_no_answer(monkeypatch):
    random = np.random.default_rng(0)
    counts = sparse.csr_array(random.random((6, 4), np.float32))
    things, allowed = sparse.csr_array(random.random((200, 6)) < 0.3, dtype=np.int32), np.ones(4, bool)
    monkeypatch.setattr("coatviz.analysis.dominance.ROWS_AT_ONCE", 7)
    together = dominant_topics(things, counts, [counts], allowed)
    alone = [dominant_topics(things[[row]], counts, [counts], allowed) for row in range(0, 200, 5)]
    assert together.topic[::5].tolist() == [one.topic.item() for one in alone]
    assert together.confidence[::5] == pytest.approx([one.confidence.item() for one in alone])


def test_a_hidden_topic_keeps_its_share_but_never_leads():
    assert dominance(allowed=(False, True, True)).share[0] == pytest.approx(0.1)
    assert dominance(allowed=(False, False, True)).topic.tolist() == [-1, 2, -1, -1, -1]


def test_confidence_falls_with_a_narrow_lead_and_with_dissent():
    agreed, split = dominance().confidence, dominance(views=(COUNTS, COUNTS[:, ::-1])).confidence
    assert agreed[0] > 0.9 > agreed[3] > agreed[2] == 0
    assert split[0] < agreed[0]
