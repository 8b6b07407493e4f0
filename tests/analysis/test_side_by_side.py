import pytest

from coatviz.analysis import Analysis
from coatviz.analysis.edits import Edit
from coatviz.analysis.side_by_side import SideBySide, check_same_corpus
from coatviz.errors import CoatvizError
from tests.analysis.results import BATTERY, ENGINE, SENSOR, result_of, small_analysis, small_corpus
from tests.corpora import SUBJECTS, planted_corpus
from tests.stand_ins import run_of


def renumbered(analysis, numbers):
    topic_of = {
        term: topic for topic, terms in zip(numbers, SUBJECTS, strict=False) for term in terms.split(",")
    }
    return Analysis(analysis.corpus, result_of(analysis.corpus, topic_of))


def test_other_numbers_for_the_same_topics_change_nothing():
    first = small_analysis()
    two = SideBySide(first, renumbered(first, [1, 2, 0]))
    assert two.matches.to_dict() == {BATTERY: 1, ENGINE: 2, SENSOR: 0}
    assert two.edges.empty and set(two.topics["found_by"]) == {"both"}


def test_a_topic_that_one_run_lacks_is_listed_with_its_edges():
    first = small_analysis()
    other = renumbered(first, [0, 0, 1])
    two, turned = SideBySide(first, other), SideBySide(other, first)
    assert two.topics.query("found_by == 'first'")["topic"].tolist() == [BATTERY]
    assert turned.topics.query("found_by == 'other'")["other_number"].tolist() == [BATTERY]
    edges = two.table("edges")
    assert edges[["name_a", "name_b"]].to_numpy().tolist() == [
        ["Ann", "Bob"],
        ["Ann", "Cy"],
        ["Bob", "Cy"],
        ["Cy", "Gus"],
    ]
    assert set(turned.edges.index) == set(two.edges.index)


def test_a_hidden_topic_takes_no_part():
    first = small_analysis()
    two = SideBySide(first, first.edited([Edit("hide", first.anchor(BATTERY))]))
    assert BATTERY not in two.matches and two.table("edges")["other_number"].isna().any()


def test_only_runs_on_one_corpus_are_compared():
    run = run_of(small_corpus())
    check_same_corpus(run, run_of(run.corpus()))
    with pytest.raises(CoatvizError, match="same corpus"):
        check_same_corpus(run, run_of(planted_corpus()))
