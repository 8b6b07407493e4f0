from dataclasses import replace

import numpy as np
import pytest

from coatviz.analysis import Analysis, palette
from coatviz.analysis.edits import Edit
from coatviz.analysis.network import Filters, select, teams
from coatviz.analysis.network.overview import pairs_across
from coatviz.figures.map import coinventor_scene, coinventors, map_figure
from tests.analysis.results import ANN, BATTERY, ENGINE, FAY, result_of, small_analysis
from tests.corpora import planted_corpus


def edge_colours(scene):
    return {scene.subjects[subject].colours[0] for subject in scene.edges["subject"]}


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(coinventors, "MOST_PEOPLE", 20)
    corpus = planted_corpus()
    return Analysis(corpus, result_of(corpus))


def test_edges_take_their_themes_colours_until_a_topic_is_chosen():
    analysis = small_analysis()
    whole = coinventor_scene(analysis, Filters())
    assert edge_colours(whole) == {
        palette.theme_colours()[t] for t in analysis.topic_themes[[BATTERY, ENGINE]]
    }
    assert sum(entry.edges for entry in whole.legend) == 6
    chosen = coinventor_scene(analysis, Filters(topic=ENGINE))
    assert edge_colours(chosen) == {analysis.colours()[ENGINE], palette.grey()}
    assert [(entry.label, entry.edges) for entry in chosen.legend] == [
        (analysis.labels[ENGINE], 2),
        ("Other topics", 4),
    ]
    assert set(chosen.nodes["label"][chosen.importance > 0]) == {"Ann", "Dée", "Eve"}


@pytest.mark.parametrize("close_up", [Filters(), Filters(inventor=ANN, depth=2, spread=True)])
def test_filters_move_nothing_and_the_summary_counts_what_is_left(close_up):
    analysis = small_analysis()
    whole, part = (coinventor_scene(analysis, f) for f in (close_up, replace(close_up, min_patents=2)))
    assert part.nodes.equals(whole.nodes.loc[part.nodes.index])
    assert (part.box, part.frame) == (whole.box, whole.frame)
    assert part.summary == "Showing 1 of 6 pairs (17%) and 2 of 7 inventors."


def test_edits_reach_the_map():
    analysis = small_analysis()
    edited = analysis.edited([Edit("rename", analysis.anchor(ENGINE), "Motors")])
    assert coinventor_scene(edited, Filters(topic=ENGINE)).legend[0].label == "Motors"


@pytest.mark.parametrize("filters", [Filters(min_patents=9), Filters(inventor=FAY, spread=True)])
def test_a_scene_with_no_edge_can_be_drawn(filters):
    scene = coinventor_scene(small_analysis(), filters)
    assert scene.edges.empty
    assert scene.packed
    assert "Showing 0 of 6" in map_figure(scene).layout.annotations[-1].text


def test_a_large_graph_opens_as_teams_that_can_be_opened(large):
    overview = coinventor_scene(large, Filters())
    assert overview.nodes["label"].tolist() == teams(large)["name"].tolist()
    assert len(overview.edges)
    for link, pairs in overview.edges["weight"].items():
        assert len(pairs_across(large, select(large, Filters()), link)) == pairs
    assert len(coinventor_scene(large, Filters(team=0)).nodes) == teams(large)["people"][0]
    assert coinventor_scene(large, Filters(topic=ENGINE)).coloured.all()


def test_too_many_edges_keep_the_strongest_and_say_so(monkeypatch):
    monkeypatch.setattr(coinventors, "MOST_EDGES", 1)
    scene = coinventor_scene(small_analysis(), Filters(inventor=ANN))
    assert scene.edges["weight"].tolist() == [2]
    assert "Too many to draw: 3 more" in scene.summary


def test_the_still_map_dashes_doubt_points_arrows_and_keeps_text_as_text():
    scene = coinventor_scene(small_analysis(), Filters())
    edges = scene.edges.assign(confidence=[0.2, 1, 1, 1, 1, 1])
    figure = map_figure(replace(scene, edges=edges, nodes=scene.nodes.assign(label="<a>x"), directed=True))
    arrows = [trace for trace in figure.data if trace.mode == "lines+markers"]
    assert sum(len(trace.x) for trace in arrows) == 3 * 6
    assert [np.isfinite(trace.x).sum() for trace in arrows if trace.line.dash != "solid"] == [2]
    assert "<a>" not in str(figure.to_dict())
    assert figure.layout.annotations[0].text == "&lt;a&gt;x"
