"""What was planted is found."""

import numpy as np
import pytest
from scipy import sparse

from coatviz.sampling.matching import match_topics
from tests.corpora import corpus_of
from tests.sampling import planted
from tests.sampling.planted import fitted


@pytest.mark.parametrize(("topics", "patents"), [(5, 600), (20, 1200), (60, 3000)])
def test_the_topic_count_is_recovered(topics, patents):
    truth = planted.coauthors(topics, patents)
    result = fitted(truth.corpus, chains=2).result()
    assert result.verdict.converged
    assert result.verdict.major_topics == pytest.approx((topics, topics), rel=0.1)
    assert truth.matches(result)[1].min() > 0.9


def test_finite_coat_finds_the_topics():
    truth = planted.coauthors(8, 600)
    result = fitted(truth.corpus, model="finite", topics=8, chains=2).result()
    assert len(result.tau) == 8
    assert np.median(truth.matches(result)[1]) > 0.95


def test_each_authors_mix_is_recovered():
    truth = planted.influenced()
    leaning = fitted(truth.corpus, model="influence", chains=2).result().influence.leaning
    assert np.corrcoef(truth.leaning, leaning)[0, 1] > 0.9
    assert np.abs(truth.leaning - leaning).mean() < 0.1


def test_dates_separate_topics_with_similar_words():
    truth = planted.eras()
    result = fitted(truth.corpus, model="over-time", chains=2).result()
    found, alike = truth.matches(result)
    middles = result.topic_dates[found] @ np.linspace(0, 1, result.topic_dates.shape[1])
    assert middles == pytest.approx([0.2, 0.8, 0.5, 0.5], abs=0.06)
    assert alike.min() > 0.95
    assert fitted(truth.corpus, chains=2).result().verdict.major_topics == (3, 3)


def test_boilerplate_in_every_patent_colours_none():
    random, subjects = np.random.default_rng(0), np.arange(400) % 8
    texts = [
        [f"method{n}" for n in random.integers(30, size=random.integers(10, 60))]
        + [f"subject{subject}-{n}" for n in random.integers(10, size=12)]
        for subject in subjects
    ]
    result = fitted(corpus_of(texts, [[f"A{n}", f"B{n}"] for n in range(400)]), chains=2, beta=0.1).result()
    assert result.topic_words[[0]].sum() > 0.6 * result.topic_words.sum()
    colours = result.document_topics.argmax(axis=1)
    assert 0 not in colours
    assert len(set(zip(colours, subjects, strict=True))) == len(set(colours)) == 8


def test_topics_are_matched_whatever_their_order():
    whole = np.repeat(np.eye(3) * 20, 10, axis=0)
    part = np.arange(30)[:, None] < 2
    cut = np.hstack([whole * ~part, whole[:, :1] * part])
    numbers, recurrence = match_topics(
        [sparse.csr_array(each) for each in (whole, whole[:, ::-1], cut)], False
    )
    assert [each.tolist() for each in numbers] == [[0, 1, 2], [2, 1, 0], [0, 1, 2, 0]]
    assert recurrence == pytest.approx(1)
