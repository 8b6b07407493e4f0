from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from coatviz.analysis import Analysis, influence
from coatviz.analysis.edits import Edit
from coatviz.analysis.network import Filters
from coatviz.errors import CoatvizError
from coatviz.figures.influence import arrow_scene
from coatviz.model import Influence
from tests.analysis.results import (
    ANN,
    BATTERY,
    BOB,
    CY,
    DEE,
    ENGINE,
    EVE,
    GUS,
    result_of,
    small_analysis,
    small_corpus,
)


def influenced(corpus=None):
    """Gus cites two patents of Ann and Bob, one of them also Cy's, and Eve cites one of Ann and Dée."""
    corpus = corpus or small_corpus()
    tallies = {"references": 12, "resolved": 3}
    corpus = replace(corpus, citations=np.array([(5, 0), (5, 1), (3, 2)]), tallies=tallies)
    arrows = np.array([(BOB, GUS), (ANN, GUS), (ANN, EVE), (BOB, CY)])
    words = sparse.csr_array(np.array([[2, 0, 0], [6, 2, 0], [0, 3, 0], [0, 0, 0]], np.float32))
    leaning = np.array([np.nan, np.nan, 0.5, 0.25, 0.4, np.nan, 0.9])
    return Analysis(corpus, replace(result_of(corpus), influence=Influence(arrows, words, leaning)))


def test_who_influences_a_topic():
    table = influence.influencers(influenced(), np.array([BATTERY]))
    assert table[["inventor", "words", "share"]].to_numpy().tolist() == [[ANN, 6, 0.75], [BOB, 2, 0.25]]
    assert influence.influencers(influenced())["words"].tolist() == [11, 2]


def test_an_arrow_runs_from_the_cited_person_and_takes_the_topic_that_flows():
    scene = arrow_scene(influenced(), Filters())
    expected = [[ANN, GUS, BATTERY], [ANN, EVE, ENGINE], [BOB, GUS, BATTERY]]
    assert scene.directed and scene.edges[["source", "target", "subject"]].to_numpy().tolist() == expected
    assert arrow_scene(influenced(), Filters(topic=BATTERY, inventor=ANN)).edges.index.tolist() == [1]


def test_edits_reach_the_arrows():
    before = influenced()
    hidden = before.edited([Edit("hide", before.anchor(BATTERY))])
    assert influence.arrows(hidden)["topic"].tolist() == [ENGINE, ENGINE, -1]
    merged = before.edited([Edit("merge", before.anchor(ENGINE), into=before.anchor(BATTERY))])
    assert influence.influencers(merged, np.array([BATTERY]))["words"].tolist() == [11, 2]


def test_only_those_with_a_choice_have_a_leaning():
    table = influence.leanings(influenced())
    assert set(table["inventor"]) == {CY, DEE, EVE, GUS}
    assert table.loc[DEE, ["collaborator_share", "cited_share"]].tolist() == [0.75, 0.25]


def test_the_patents_behind_an_arrow():
    analysis = influenced()
    found = influence.citations(analysis, cited=ANN, citing=GUS)
    assert found[["citing_patent", "cited_patent"]].to_numpy().tolist() == [[6, 0], [6, 2]]
    assert influence.citations(analysis, cited=GUS, citing=ANN).empty
    assert influence.citations(analysis, cited=CY).empty  # Cy is on the citing patent too.
    assert influence.resolution(analysis.corpus).startswith("3 of 12 references resolved")


def test_what_another_run_lacks_is_named():
    with pytest.raises(CoatvizError, match="column named 'cites'"):
        influence.arrows(small_analysis())
    corpus = influenced().corpus
    with pytest.raises(CoatvizError, match="--model influence"):
        influence.arrows(Analysis(corpus, result_of(corpus)))
