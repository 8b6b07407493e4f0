from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coatviz.analysis import Analysis, lifetimes, shifts
from coatviz.analysis.edits import Edit
from coatviz.analysis.network import Filters
from coatviz.figures.map import coinventor_scene
from tests.analysis.results import ANN, BATTERY, BOB, ENGINE, SENSOR, result_of, small_analysis
from tests.corpora import corpus_of


def analysis_of(texts, teams, years, **more):
    corpus = corpus_of(texts, teams, date=pd.to_datetime([year and f"{year}-01-01" for year in years]))
    return Analysis(corpus, replace(result_of(corpus), **more))


def test_topics_are_dated_afterwards_by_their_patents():
    analysis = small_analysis()
    assert lifetimes.year_shares(analysis).loc[ENGINE].tolist() == pytest.approx([0, 0.2, 0.4, 0.4, 0])
    lives = lifetimes.lives(analysis)
    assert lives["topic"].tolist() == [BATTERY, ENGINE, SENSOR]
    assert lives.loc[ENGINE, list(lifetimes.MILESTONES)].tolist() == [2014, 2016, 2018]


def test_the_over_time_model_gives_its_own_densities_and_a_merge_mixes_them():
    densities = np.array([[0, 0, 0, 1.0], [0.5, 0.5, 0, 0]])
    texts = ["battery anode anode", "engine", "battery anode anode"]
    analysis = analysis_of(texts, [["Ann"]] * 3, [2001, 2002, 2003], topic_dates=densities)
    assert lifetimes.year_shares(analysis).to_numpy().tolist() == [[0, 0, 1], [0.5, 0.5, 0]]
    merged = analysis.edited([Edit("merge", analysis.anchor(ENGINE), into=analysis.anchor(BATTERY))])
    assert lifetimes.year_shares(merged).loc[BATTERY].tolist() == pytest.approx([1 / 14, 1 / 14, 6 / 7])


def test_the_pair_that_changed_subject_comes_first():
    texts = ["battery", "battery", "battery", "engine", "engine", "sensor", "sensor"]
    teams = [["Ann", "Cy"]] * 2 + [["Ann", "Bob"]] * 4 + [["Bob", "Cy"]]
    analysis = analysis_of(texts, teams, [2000, 2009, 2001, 2008, 2008, None, 2005])
    table = shifts.shifts(analysis)[["b", "early_topic", "late_topic", "moved_share"]]
    assert table.to_numpy().tolist() == [[BOB, BATTERY, ENGINE, 1], [2, BATTERY, BATTERY, 0]]
    years = shifts.pair_years(analysis).query(f"a == {ANN} and b == {BOB}")
    assert years[["year", "patents", "topic"]].to_numpy().tolist() == [[2001, 1, BATTERY], [2008, 2, ENGINE]]


def test_periods_cover_every_patent_once_and_nobody_moves():
    analysis = small_analysis()
    table = shifts.network_periods(analysis, 5)
    assert shifts.periods(analysis, 5) == [(2010, 2010), (2011, 2015), (2016, 2020)]
    assert table[["patents", "pairs", "new_pairs"]].to_numpy().tolist() == [[1, 3, 3], [1, 1, 0], [4, 3, 3]]
    scenes = [coinventor_scene(analysis, Filters(years=years)) for years in shifts.periods(analysis, 5)]
    assert len({(*scene.nodes.loc[ANN, ["x", "y"]], *scene.box) for scene in scenes}) == 1
