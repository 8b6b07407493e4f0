"""The Network and Export pages."""

import re
import xml.etree.ElementTree as ET

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

from coatviz.figures.map import coinventors
from tests.exports.hostile import IMAGE, NAMES, hostile_run
from tests.mapping import click_edge, drawn_map, find_spot
from tests.stand_ins import ODD, run_of

CAMERA = "(root) => root.view.projection.camera"
PATIENCE = 60_000


def download(page, button):
    with page.expect_download() as pending:
        page.get_by_role("button", name=button).click()
    return pending.value.path()


@pytest.mark.parametrize("corpus", ["ordinary", "one patent", "a huge team and abstract"])
def test_every_view_opens(open_page, corpus):
    run = run_of(ODD[corpus]())
    for link in ({}, {"theme": 0, "team": 1}, {"topic": 0, "inventor": "p0", "depth": 2}):
        app = open_page("network", run=run.id, **link)
        assert not (app.exception or app.error or app.warning)
    for listed in ("Pairs", "Inventors", "Teams"):
        assert not app.button_group(key="map_list").set_value(listed).run().exception
    assert not app.number_input[0].set_value(999).run().exception


def test_the_overview_opens(open_page, finished_run, monkeypatch):
    monkeypatch.setattr(coinventors, "MOST_PEOPLE", 20)
    for link in ({}, {"team": 1}, {"topic": 0}):
        app = open_page("network", run=finished_run.id, **link)
        assert not (app.exception or app.error)


def test_solo_inventors_leave_an_empty_network_that_says_why(open_page):
    run = run_of(ODD["solo and undated"]())
    assert "single inventor" in open_page("network", run=run.id).main.markdown[0].value
    assert (
        "no dates"
        in open_page("export", run=run.id).main.selectbox[0].set_value("rising").run().error[0].value
    )


def test_a_link_to_something_gone_still_opens_the_map(open_page, finished_run):
    link = {"topic": 999, "theme": "x", "team": "²", "inventor": "gone", "years": "2015-2010"}
    link |= {"assignees": "gone", "min_patents": 0, "min_confidence": "nan"}
    app = open_page("network", run=finished_run.id, **link)
    assert not app.exception
    assert len(app.warning) == len(link)


def test_a_bookmark_keeps_the_filters(open_page, finished_run):
    def values(app):
        widgets = (app.slider, app.multiselect, app.number_input, app.select_slider, app.toggle)
        return [kind[0].value for kind in widgets]

    app = open_page("network", run=finished_run.id)
    app.slider[0].set_value((2010, 2015)).run()
    app.multiselect[0].set_value(["Altair Labs", "Cygnus Motors"]).run()
    app.number_input[0].set_value(2).run()
    app.select_slider[0].set_value(0.35).run()
    app.toggle[0].set_value(True).run()
    again = open_page("network", run=finished_run.id)
    again.query_params.update(app.query_params)
    assert values(again.run()) == [(2010, 2015), ["Altair Labs", "Cygnus Motors"], 2, 0.35, True]


def test_clicks_and_filters_keep_the_zoom(page, dashboard):
    page.goto(f"/network?run={dashboard.run.id}")
    root = drawn_map(page)
    whole = root.evaluate(CAMERA)
    root.locator(".stage").press("+")
    page.wait_for_function(
        "([root, s]) => root.view.projection.camera.scale > s", arg=[root.element_handle(), whole["scale"]]
    )
    zoomed = root.evaluate(CAMERA)

    names = click_edge(page)
    for name in names:
        expect(page.locator(".st-key-map_detail").get_by_role("link", name=name, exact=True)).to_be_visible()
    node = find_spot(page, "node")
    page.mouse.click(node["x"], node["y"])
    page.get_by_text("Closest co-inventors").wait_for()
    root.locator(".legend button").first.press("Enter")
    root.get_by_text("Other topics").wait_for()
    assert "theme=" in page.url
    assert root.evaluate(CAMERA) == zoomed

    page.get_by_placeholder("Find an inventor").fill(names[0])
    page.get_by_text("Choose an inventor").wait_for()
    page.locator(".st-key-map_detail").get_by_role("link", name=names[0], exact=True).press("Enter")
    expect(root.locator(".stage")).to_have_attribute(
        "aria-label", re.compile(f"Around {names[0]}"), timeout=PATIENCE
    )


def test_text_stays_text_on_the_map_and_in_what_is_saved(page, dashboard):
    run = hostile_run(dashboard.home / "runs" / "hostile-map")
    try:
        page.goto(f"/network?run={run.path.name}&topic=0")
        assert click_edge(page) == NAMES[:2]
        assert NAMES[0] in drawn_map(page).locator(".tip").text_content()
        assert NAMES[0] in page.locator(".st-key-map_detail .panel").text_content()
        assert not page.locator("img[src=x]").count()
        assert any(IMAGE in text for text in ET.parse(download(page, "as SVG")).getroot().itertext())
        assert Image.open(download(page, "as PNG")).size == (3200, 1800)

        page.get_by_role("link", name="Export").click()
        with download(page, "Excel workbook").open("rb") as file:
            assert openpyxl.load_workbook(file)["about"]["B2"].value == run.name
        page.get_by_role("combobox", name="Chart").click()
        page.get_by_role("option", name="Themes by year").click()
        page.locator(".js-plotly-plot .main-svg").first.wait_for()
        assert any(
            "theme" in text.lower() for text in ET.parse(download(page, "as SVG")).getroot().itertext()
        )
    finally:
        run.delete()
