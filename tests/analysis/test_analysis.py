import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from coatviz.analysis import Analysis, editing, landscape, lookup, people
from coatviz.analysis.find import Search, topics_about
from coatviz.analysis.focus import Focus
from coatviz.analysis.portfolio import Portfolio
from coatviz.analysis.sources import source_of
from coatviz.analysis.tinting import tinted_text
from coatviz.analysis.topic import keywords, top_words
from coatviz.analysis.topic_map import topic_positions
from tests.analysis.results import (
    ANN,
    BATTERY,
    BOB,
    CY,
    DEE,
    ENGINE,
    FAY,
    GUS,
    SENSOR,
    result_of,
    small_analysis,
)
from tests.corpora import SUBJECTS, corpus_of, planted_corpus


@pytest.fixture(scope="module")
def small():
    return small_analysis()


def test_topics_that_share_patents_and_people_share_a_theme_and_a_place():
    random = np.random.default_rng(0)
    fields = np.arange(360) % 12
    texts = [[f"w{field}x{topic}" for topic in random.integers(3, size=12)] for field in fields]
    corpus = corpus_of(texts, [[f"Person {field}"] for field in fields])
    analysis = Analysis(corpus, result_of(corpus, {term: n for n, term in enumerate(corpus.terms)}))
    topics = topic_positions(analysis).sort_index()
    assert topics["theme"].nunique() == 12
    assert (np.ptp(topics["theme"].to_numpy().reshape(12, 3), axis=1) == 0).all()
    assert topics["colour"].nunique() == 36
    points = topics[["x", "y"]].to_numpy()
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, 1]
    assert np.mean(nearest // 3 == np.arange(36) // 3) > 0.8


def test_a_label_is_a_phrase_from_the_titles():
    corpus = corpus_of(["heat sink fin", "valve seat"] * 6, [["Ann"]] * 12)
    corpus.patents["title"] = [
        f"Heat sinks, type {n}" if n % 2 == 0 else f"A seat for valve {n}" for n in range(12)
    ]
    analysis = Analysis(corpus, result_of(corpus, {"valve": 1, "seat": 1}))
    assert analysis.labels[:2].tolist() == ["Heat sink, fin", "Seat, valve"]


def test_topics_with_the_same_words_get_different_labels(small):
    twins = replace(small.result, topic_words=small.result.topic_words[[0, 0, 0]])
    assert len(set(Analysis(small.corpus, twins).labels)) == 4


def test_relevance_trades_frequent_words_for_distinctive_ones():
    corpus = corpus_of(["data " * 60 + "anode " * 20, "piston"], [["Ann"], ["Bob"]])
    words = sparse.csr_array([[20.0, 30, 0], [0, 300, 1]])
    analysis = Analysis(corpus, replace(result_of(corpus, {"piston": 1}), topic_words=words))
    assert [top_words(analysis, 0, 1, weight)["word"][0] for weight in (1, 0)] == ["data", "anode"]


def test_leaders_are_dated_by_their_work_on_the_subject(small):
    focus = Focus.of_topics(small, [ENGINE])
    ann = focus.inventors().loc[ANN]
    assert ann[["weighted_patents", "patents", "first_year", "last_year"]].tolist() == [1.5, 3, 2014, 2016]
    assert focus.assignees().set_index("assignee")["weighted_patents"].to_dict() == {"Torque": 2, "Volt": 0.5}
    assert focus.by_year().set_index("year")["share"].to_dict() == {
        2010: 0,
        2014: 0.5,
        2016: 1,
        2018: 1,
        2020: 0,
    }


def test_a_pairs_page_lists_every_copy_under_its_invention(small):
    joint = people.joint_work(small, BOB, ANN)
    assert joint.patents()[["patent", "counted_as"]].to_numpy().tolist() == [
        [2, ""],
        [0, ""],
        [1, "US9000000"],
    ]
    assert joint.mixture.set_index("topic")["share"].to_dict() == {BATTERY: 0.75, ENGINE: 0.25}
    assert joint.summary.to_dict() == small.pairs.iloc[joint.pair, 2:].to_dict()
    apart = Portfolio.of_inventor(small, ANN).without(joint)
    assert apart.mixture["topic"].tolist() == [ENGINE]


def test_partners_by_subject_and_in_common(small):
    assert people.subjects(small, ANN).set_index("topic")["inventors"].to_dict() == {
        BATTERY: [BOB, CY],
        ENGINE: [DEE, BOB],
    }
    assert people.common_collaborators(small, ANN, GUS).to_numpy().tolist() == [[CY, 1, 1]]
    assert people.collaborators(small, FAY).empty


def test_kindred_people_have_never_filed_together(small):
    found = people.kindred_leaders(small)
    assert found.iloc[0][["a", "b", "shared_topic"]].tolist() == [BOB, GUS, BATTERY]
    assert not any(len(people.joint_work(small, a, b)) for a, b in found[["a", "b"]].to_numpy())
    assert len({frozenset(pair) for pair in found[["a", "b"]].to_numpy()}) == len(found)
    assert people.kindred(small, np.array([GUS]))["b"].tolist() == [BOB, ANN]


def test_trends_compare_periods_of_equal_length(small):
    assert [years.tolist() for years in landscape.periods(small, 2018)] == [[2014, 2016], [2018, 2020]]
    trends = landscape.trends(small, 2018)
    assert trends.loc[ENGINE, ["before_share", "since_share"]].tolist() == pytest.approx([0.75, 1 / 3])
    assert trends.index[-1] == ENGINE


def test_an_invention_counts_for_each_of_its_assignees(small):
    assert landscape.by_assignee(small).loc[BATTERY].to_dict() == {"Volt": 1.5, "Amp": 2, "Torque": 0}


def test_search_finds_topics_patents_and_pairs(small):
    search = Search.of_text(small, "Valves, and a piston")
    assert search.topics()["topic"].tolist() == [ENGINE, BATTERY]
    assert search.topics()["share"][0] > 0.95
    assert search.patents()["patent"].tolist() == [4, 3, 2]
    assert search.focus.inventors()["inventor"].iloc[0] == DEE
    assert Search.of_text(small, "zebra (").words == []


def test_one_word_finds_the_phrases_that_hold_it_and_related_terms():
    corpus = planted_corpus()
    first, *related = Search.of_text(Analysis(corpus, result_of(corpus)), "Osmosis").words
    assert first == "reverse osmosis"
    assert related and set(related) < set(SUBJECTS[3].split(","))


def test_a_subject_in_words_picks_its_topics(small):
    assert topics_about(small, "Valves") == [ENGINE]
    assert topics_about(small, "lithium, probe") == [BATTERY, SENSOR]
    assert topics_about(small.edited([editing.rename(small, SENSOR, "Zebra")]), "zebra") == [SENSOR]
    assert topics_about(small, "zebra, ,") == []


def test_names_are_found_without_case_accents_or_punctuation(small):
    assert lookup.named_inventors(small, "DEE").tolist() == [DEE]
    assert lookup.search_pairs(small, "bob ann")[["a", "b"]].to_numpy().tolist() == [[ANN, BOB]]
    assert lookup.search_patents(small, "9,000,004")["patent"].tolist() == [4]


def test_tinting_keeps_the_text_whole(small):
    stretches = tinted_text(small, 2)
    assert "".join(text for text, _ in stretches) == "battery cathode engine piston"
    assert [topic for _, topic in stretches if topic >= 0] == [BATTERY, BATTERY, ENGINE, ENGINE]


def test_a_link_is_made_only_from_a_patent_number():
    ids = ["EP-1234567-B1", "5619658", "record-12", "x", "y", "z", "RE41234"]
    corpus = small_analysis(patent_id=ids, link=["", "", "", "https://doi.org/1", "", "", ""]).corpus
    ends = [source_of(corpus, row)[1].rpartition("/")[2] for row in range(7)]
    assert ends == ["EP1234567B1", "US5619658", "", "1", "", "", "USRE41234"]


def test_nothing_remembered_keeps_an_analysis_alive():
    analysis = small_analysis()
    (
        keywords(analysis),
        topic_positions(analysis),
        landscape.trends(analysis, 2018),
        people.kindred_leaders(analysis),
    )
    alive = weakref.ref(analysis)
    del analysis
    gc.collect()
    assert alive() is None
