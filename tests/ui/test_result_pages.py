"""Every view of the pages that read a result, on ordinary and odd corpora."""

import pytest

from coatviz.analysis.stored import load_edits
from tests.analysis.results import small_corpus
from tests.stand_ins import ODD, run_of
from tests.ui.visiting import visit_tabs

PAGES = [
    ("topics", {}),
    ("topics", {"topic": 0}),
    ("topics", {"theme": 0}),
    ("pair", {}),
    ("pair", {"a": "p0", "b": "p1"}),
    ("inventor", {}),
    ("inventor", {"inventor": "p0"}),
    ("patent", {}),
    ("patent", {"patent": "US9000000"}),
    ("landscape", {}),
    ("find", {}),
]


@pytest.mark.parametrize("name", ODD)
def test_every_view_shows_a_result_or_says_why_not(open_page, name):
    run = run_of(ODD[name]())
    app = open_page("topics", run=run.id)
    for page, link in PAGES:
        app.query_params.clear()
        app.query_params.update({"run": run.id} | {key: str(value) for key, value in link.items()})
        app.switch_page(f"pages/{page}.py").run()
        if page == "find":
            app.text_input[0].set_value("battery")
            app.button[0].click().run()
        visit_tabs(app)


def test_what_a_corpus_lacks_is_named(open_page):
    run = run_of(ODD["solo and undated"]()).id
    for view, cause in [
        ("By year", "no dates"),
        ("By assignee", "no assignee"),
        ("Bridges", "single inventor"),
    ]:
        assert cause in open_page("landscape", run=run, view=view).info[0].value
    assert "never filed together" in open_page("pair", run=run, a="p0", b="p1").info[0].value


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("topics", {"topic": 99}),
        ("topics", {"topic": -1}),
        ("topics", {"theme": "x"}),
        ("pair", {"a": "p0", "b": "gone"}),
        ("inventor", {"inventor": "gone"}),
        ("patent", {"patent": "gone"}),
    ],
)
def test_a_dead_link_says_so(open_page, page, link):
    assert "no such" in open_page(page, run=run_of(small_corpus()).id, **link).warning[0].value


def test_editing_and_undoing(open_page):
    run = run_of(small_corpus())
    app = open_page("topics", run=run.id, topic=2)

    def press(label):
        next(button for button in app.button if button.label == label).click().run()
        assert not app.exception
        return [edit.action for edit in load_edits(run)]

    app.text_input[0].set_value("")
    assert press("Rename") == [] and "label" in app.error[0].value
    app.text_input[0].set_value("Probes")
    assert press("Rename") == ["rename"]
    assert press("Hide this topic") == ["rename", "hide"]
    for page, link in [
        ("inventor", {"inventor": "p5"}),
        ("patent", {"patent": "US9000005"}),
        ("topics", {"topic": 2}),
    ]:
        visit_tabs(open_page(page, run=run.id, **link))
    assert press("Undo hide") == ["rename"]
    next(box for box in app.selectbox if box.label == "Merge into").set_value(0)
    assert press("Merge") == ["rename", "merge"]
