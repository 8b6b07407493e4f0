"""Whatever the corpus and the moves, the counts are those of the assignments."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coatviz.sampling.chain import Moves
from coatviz.sampling.offers import COLLABORATION, INFLUENCE, influence_offers, pair_offers
from coatviz.sampling.state import FREE, SPARE
from tests.corpora import corpus_of, planted_corpus
from tests.sampling.chains import chain_of, problem_of

seeded = settings(max_examples=40, deadline=None, derandomize=True, database=None)
patents = st.tuples(
    st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=40),
    st.lists(st.sampled_from("PQRSTUVW"), min_size=1, max_size=8, unique=True),
)


@st.composite
def corpora(draw):
    texts, teams = zip(*draw(st.lists(patents, min_size=2, max_size=6)), strict=True)
    rows = st.integers(0, len(texts) - 1)
    return corpus_of(texts, teams, citations=draw(st.lists(st.tuples(rows, rows), min_size=1, max_size=8)))


@seeded
@given(
    corpora(),
    st.sampled_from(["infinite", "finite", "influence", "over-time"]),
    st.sampled_from([0.001, 1, 1000]),
    st.sampled_from([0.001, 1, 1000]),
    st.sampled_from([3, 256]),
)
def test_counts_follow_the_assignments(corpus, model, alpha, gamma, window):
    problem = problem_of(corpus, model)
    chain = chain_of(problem, 20 if model == "finite" else None, alpha=alpha, gamma=gamma, window=window)
    generator, documents = np.random.default_rng(0), problem.training
    owners = np.repeat(np.arange(len(documents.period)), np.diff(documents.word_start))
    for sweep in range(6):
        chain.sweep(Moves(seating=sweep % 3 == 1, alpha=False, gamma=False), generator)
        (topic, offer), topics, groups = chain.picks, chain.topics, chain.groups
        assert (np.searchsorted(documents.offer_start, offer, "right") - 1 == owners).all()
        words = np.zeros(topics.word_counts.shape)
        np.add.at(words, (documents.words, topic), 1)
        assert (topics.word_counts == words).all()
        assert (topics.totals == words.sum(axis=0)).all()
        listed = {
            (group, groups.topic[entry]): groups.counts[entry]
            for group, (start, length) in enumerate(zip(groups.start, groups.length, strict=True))
            for entry in range(start, start + length)
        }
        assert listed == Counter(zip(documents.offer_group[offer], topic, strict=True))
        assert (
            groups.totals == np.bincount(documents.offer_group[offer], minlength=len(groups.totals))
        ).all()
        assert topics.mass.sum() == pytest.approx(1)
        if chain.infinite:
            assert np.flatnonzero((topics.era != FREE) != (topics.totals > 0)).tolist() == [
                topics.marks[SPARE]
            ]


def test_running_out_of_slots_changes_no_draw():
    problem = problem_of(corpus_of([[f"w{n}" for n in range(300)]], [["P", "Q", "R"]]))
    cramped, roomy = (chain_of(problem, alpha=500, gamma=500) for _ in range(2))
    roomy.move_to(roomy.position(), room=1000)
    for chain in (cramped, roomy):
        generator = np.random.default_rng(0)
        for _ in range(3):
            chain.sweep(Moves(alpha=False, gamma=False), generator)
    assert len(set(cramped.picks.topic)) > 100
    assert (cramped.picks.topic == roomy.picks.topic).all()


def test_a_cramped_pool_and_small_blocks_change_no_draw(monkeypatch):
    def picks():
        chain, generator = chain_of(problem_of(planted_corpus())), np.random.default_rng(0)
        for sweep in range(6):
            chain.sweep(Moves(seating=sweep % 3 == 0), generator)
        return np.array(chain.picks)

    roomy = picks()
    monkeypatch.setattr("coatviz.sampling.chain.LEAST_ROOM", 0)
    monkeypatch.setattr("coatviz.sampling.blocks.BLOCK", 100)
    assert (picks() == roomy).all()


def offered(offers, document, leaning):
    places = range(offers.start[document], offers.start[document + 1])
    return {tuple(offers.members[offers.group[place]]): offers.chances(leaning)[place] for place in places}


def test_copies_offer_the_union_of_their_own_groups():
    corpus = corpus_of(["a"] * 3, [["P", "Q"], ["Q", "R"], ["S"]], documents=[0, 0, 0])
    expected = dict.fromkeys([(0, 1, COLLABORATION), (1, 2, COLLABORATION), (3, 3, COLLABORATION)], 1 / 3)
    assert offered(pair_offers(corpus), 0, None) == pytest.approx(expected)


@seeded
@given(corpora())
def test_influence_offers_an_author_then_a_relation_then_a_partner(corpus):
    teams = [set(np.flatnonzero(row)) for row in corpus.teams.toarray()]
    leaning, offers = np.linspace(0.1, 0.8, len(corpus.inventors)), influence_offers(corpus)
    for document, team in enumerate(teams):
        cited = set().union(*(teams[b] for a, b in corpus.citations if a == document)) - team
        expected = {}
        for author, relation in product(team, (COLLABORATION, INFLUENCE)):
            coauthors = team - {author} or (set() if cited else {author})
            mix = [1 - leaning[author], leaning[author]][relation] if coauthors and cited else 1
            partners = [coauthors, cited][relation]
            expected |= {(author, other, relation): mix / len(team) / len(partners) for other in partners}
        assert offered(offers, document, leaning) == pytest.approx(expected)
