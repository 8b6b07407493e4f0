"""Ties, communities, bridges and filters, on graphs with known answers."""

from dataclasses import replace

import numpy as np
import pytest

from coatviz.analysis import Analysis
from coatviz.analysis.network import Filters, bridges, communities, graph, linking, select, teams
from coatviz.analysis.network.ties import strengths
from tests.analysis.results import ANN, BATTERY, ENGINE, result_of, small_analysis
from tests.corpora import corpus_of


def analysis_of(texts, people, **more):
    corpus = corpus_of(texts, people, **more)
    return Analysis(corpus, result_of(corpus))


def named(analysis, **filters):
    names = analysis.corpus.inventors["name"]
    return {
        f"{names[row.a]}-{names[row.b]}": row for row in select(analysis, Filters(**filters)).itertuples()
    }


@pytest.fixture
def two_teams():
    """Batteries and engines, with Link on both."""
    people = [["A1", "A2", "A3"]] * 5 + [["A1", "Link"]] * 3 + [["B1", "B2", "B3"]] * 5 + [["B1", "Link"]] * 2
    return analysis_of(["battery"] * 8 + ["engine"] * 7 + ["sensor"], [*people, ["Solo"]])


def test_a_patent_gives_each_inventor_one_tie_in_all_and_copies_count_once():
    corpus = corpus_of(["battery"] * 3, [list("abcde"), list("ab"), list("ab")], documents=[0, 1, 1])
    assert strengths(corpus).tolist() == [1.25] + [0.25] * 9


def test_one_huge_team_does_not_merge_communities():
    left, right = [f"L{n}" for n in range(20)], [f"R{n}" for n in range(20)]
    chains = [[side[0], other] for side in (left, right) for other in side[1:]]
    found = communities(corpus_of(["battery"] * 39, [*chains, left + right]))
    assert len(set(found[:20])) == len(set(found[20:])) == 1
    assert found[0] != found[20]


def test_teams_are_named_after_their_most_prolific_member(two_teams):
    table = teams(two_teams)
    assert table[["name", "people", "topic"]].to_numpy().tolist() == [
        ["A1’s team", 4, BATTERY],
        ["B1’s team", 3, ENGINE],
    ]


def test_bridges_between_teams_and_subjects(two_teams):
    assert bridges(two_teams).set_index("name")["outside_team"].to_dict() == {"Link": 2, "B1": 2}
    links = linking(two_teams, [BATTERY], [ENGINE])
    assert links[["name", "first", "second", "link"]].to_numpy().tolist() == [["Link", 3, 2, 2]]
    assert linking(two_teams, [BATTERY], [BATTERY]).empty


def test_the_networkx_graph_has_everyone_and_every_pair():
    network = graph(small_analysis())
    assert (len(network), network.size()) == (7, 6)
    assert network.nodes["p3"]["name"] == "Dée"
    edge = network.edges["p0", "p1"]
    assert (edge["patents"], edge["topic"], edge["weight"]) == (2, BATTERY, 1.75)


def test_a_chosen_topic_keeps_the_other_pairs_unless_told_not_to():
    analysis = small_analysis()
    assert len(named(analysis, topic=ENGINE)) == 6
    assert set(named(analysis, topic=ENGINE, only_chosen=True)) == {"Ann-Dée", "Dée-Eve"}


def test_years_and_assignees_limit_the_patents_that_count():
    analysis = small_analysis()
    assert named(analysis, years=(2014, 2016)).keys() == {"Ann-Bob", "Ann-Dée"}
    assert named(analysis, assignees=("Amp",)).keys() == {"Ann-Bob", "Ann-Cy", "Bob-Cy", "Cy-Gus"}
    assert named(analysis, assignees=("Amp",))["Ann-Bob"].patents == 1
    assert named(analysis, min_patents=2).keys() == {"Ann-Bob"}
    assert not named(analysis, min_patents=2, years=(2014, 2020))


def test_a_period_is_coloured_by_its_own_patents():
    analysis = analysis_of(["battery", "battery", "engine"], [["a", "b"]] * 3)
    assert named(analysis)["a-b"].topic == BATTERY
    assert named(analysis, years=(2015, 2020))["a-b"].topic == ENGINE


def test_doubtful_pairs_can_be_left_out():
    corpus = corpus_of(["battery", "engine", "sensor"], [["a", "b"], ["c", "d"], ["e", "f"]])
    result = result_of(corpus)
    swapped = result.document_topics[np.array([0, 2, 1])]
    analysis = Analysis(corpus, replace(result, views=(result.document_topics, swapped) * 2))
    surest, doubtful, _ = analysis.pairs["confidence"]
    assert named(analysis, min_confidence=(surest + doubtful) / 2).keys() == {"a-b"}


def test_a_neighbourhood_grows_a_step_at_a_time():
    analysis = small_analysis()
    assert named(analysis, inventor=ANN).keys() == {"Ann-Bob", "Ann-Cy", "Bob-Cy", "Ann-Dée"}
    assert len(named(analysis, inventor=ANN, depth=2)) == 6
