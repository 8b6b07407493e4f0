"""The Influence, Time and Compare pages, on odd corpora, dead links and hostile names."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from coatviz.analysis.edits import Edit
from coatviz.analysis.stored import open_analysis, save_edit
from coatviz.model import Influence
from coatviz.runs import arrays, layout
from tests.analysis.results import result_of, small_corpus
from tests.analysis.test_influence import influenced
from tests.corpora import corpus_of
from tests.exports.hostile import IMAGE, NAMES
from tests.mapping import drawn_map, find_spot
from tests.stand_ins import ODD, run_of
from tests.ui.visiting import visit_tabs


def influence_run(corpus=None, path=None):
    analysis = influenced(corpus)
    run = run_of(analysis.corpus, path)
    arrays.save_result(run.path / layout.RESULT, analysis.result)
    return run


@pytest.mark.parametrize("name", ODD)
def test_every_view_shows_a_result_or_says_why_not(open_page, name):
    run = run_of(ODD[name]())
    run_of(run.corpus())
    for page in ("influence", "time", "compare"):
        visit_tabs(open_page(page, run=run.id))


@pytest.mark.parametrize(
    ("page", "corpus", "cause"),
    [
        ("influence", small_corpus, "cited references"),
        ("influence", lambda: influenced().corpus, "Collaboration and influence"),
        ("time", ODD["one patent"], "date from 2005"),
        ("time", ODD["solo and undated"], "no dates"),
    ],
)
def test_what_a_run_lacks_is_named(open_page, page, corpus, cause):
    assert any(cause in text.value for text in open_page(page, run=run_of(corpus()).id).markdown)


def test_people_who_cite_only_themselves(open_page):
    corpus = corpus_of(["battery", "engine"], [["Ann"], ["Ann"]], citations=[(1, 0)])
    nothing = Influence(np.empty((0, 2), int), sparse.csr_array((0, 2), dtype=np.float32), np.array([np.nan]))
    run = run_of(corpus)
    arrays.save_result(run.path / layout.RESULT, replace(result_of(corpus), influence=nothing))
    for page in ("influence", "time"):
        visit_tabs(open_page(page, run=run.id))


def test_every_topic_hidden(open_page):
    run = influence_run()
    run_of(run.corpus())
    for topic in range(3):
        save_edit(run, Edit("hide", open_analysis(run).anchor(topic)))
    for page in ("influence", "time", "compare"):
        visit_tabs(open_page(page, run=run.id))


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("influence", {"topic": 99}),
        ("influence", {"view": "Map", "inventor": "gone"}),
        ("influence", {"view": "Citations", "cited": "gone"}),
        ("time", {"theme": "x"}),
        ("compare", {"view": "Two runs side by side", "other": "gone"}),
    ],
)
def test_a_dead_link_says_so(open_page, page, link):
    run = influence_run()
    run_of(run.corpus())
    app = open_page(page, run=run.id, **link)
    assert "link" in app.warning[0].value and not app.exception


def test_from_an_arrow_to_its_citations_with_names_that_stay_text(page, dashboard):
    corpus = small_corpus(title=IMAGE)
    corpus = replace(corpus, inventors=corpus.inventors.assign(name=NAMES))
    run, other = (influence_run(corpus, dashboard.home / "runs" / name) for name in ("cited", "cited-too"))
    for each in (run, other):
        each.rename(f"Run {IMAGE}")
        save_edit(each, Edit("rename", open_analysis(each).anchor(0), IMAGE))

    def holds_only_text():
        assert not page.get_by_test_id("stMain").locator("img").count() and not page.evaluate("window.ran")

    page.goto("/influence?run=cited&view=Map")
    spot = find_spot(page)
    page.mouse.click(spot["x"], spot["y"])
    page.get_by_role("link", name="See the citations").click()
    page.get_by_role("cell", name="US9000006").first.wait_for()
    assert "cited=p0&citing=p6" in page.url
    holds_only_text()
    page.get_by_role("link", name="Time").click()
    page.get_by_role("tab", name="How pairs moved").click()
    page.get_by_text(f"How {NAMES[0]} & {NAMES[1]} moved").wait_for()
    holds_only_text()
    page.get_by_role("tab", name="Network by period").click()
    drawn_map(page)
    page.get_by_role("link", name="Compare").click()
    page.get_by_role("tab", name="Two runs side by side").click()
    page.locator("a[href*='run=cited-too&topic=0']", has_text=IMAGE).first.wait_for()
    holds_only_text()
    run.delete()
    other.delete()


def test_a_comparison_offers_the_chosen_runs_patents_first(open_page):
    for run in [run_of(ODD[name]()) for name in ("ordinary", "one patent")]:
        assert f"“{run.name}”" in open_page("compare", run=run.id).main.selectbox[0].value
