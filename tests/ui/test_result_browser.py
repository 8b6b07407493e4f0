"""What only a browser shows: links, tables, downloads, and users' text staying text."""

import csv
import re
from pathlib import Path

import pytest

from coatviz.analysis import editing
from coatviz.analysis.stored import open_analysis, save_edit
from tests.analysis.results import small_corpus
from tests.stand_ins import run_of

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

NAME = "=A1 <b>x</b> ![i](http://example.invalid/i) :smile: $a$ www.a.org a@b.org -> *y*"
LABEL = "@<i>z</i> <a href='//example.invalid'>l</a> %{x} **b**"


def test_names_lead_from_page_to_page_in_one_session(page, dashboard):
    page.goto(f"/topics?run={dashboard.run.id}")
    page.evaluate("window.sameSession = true")
    page.locator("td a").first.click()
    pair = page.locator("td a[href^=pair]").first
    names = pair.inner_text()
    pair.click()
    expect(page.locator(".panel h2")).to_have_text(names)
    page.locator("td a[href^=patent]").first.click()
    page.locator(".facts a[href^=inventor]").first.click()
    expect(page.get_by_role("tab", name="Collaborators")).to_be_visible()
    page.go_back()
    expect(page.locator("mark").first).to_be_visible()
    assert page.evaluate("window.sameSession")


def test_back_undoes_a_jump_to_a_topic(page, dashboard):
    page.goto(f"/topics?run={dashboard.run.id}")
    page.get_by_role("combobox", name="Go to a topic").fill("piston")
    page.get_by_role("option").first.click()
    expect(page.get_by_role("tab", name="Who leads")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("tab", name="Themes")).to_be_visible()


def test_a_chart_follows_the_window_and_a_bar_opens_its_topic(page, dashboard):
    page.goto(f"/landscape?run={dashboard.run.id}")
    expect(page.locator("[aria-current=page]")).to_contain_text("Landscape")
    chart = page.get_by_role("img", name="grown most")
    bar = chart.locator(".point path").first
    bar.wait_for()
    page.set_viewport_size({"width": 1100, "height": 768})
    page.wait_for_function(
        "chart => chart.clientWidth < 900 && chart._fullLayout.width === chart.clientWidth",
        arg=chart.element_handle(),
    )
    label = chart.locator(".ytick").first.text_content()
    bar.click(force=True)
    expect(page.locator(".panel h2")).to_contain_text(label.split()[0])
    expect(page.locator("[aria-current=page]")).to_contain_text("Topics")


def test_a_table_sorts_and_turns_pages(page, dashboard):
    names = sorted(dashboard.run.corpus().inventors["name"], key=str.lower)
    page.goto(f"/inventor?run={dashboard.run.id}")
    page.locator("th button[name=inventor]").click()
    expect(page.locator("td").first).to_have_text(names[0])
    page.get_by_role("button", name="Next").click()
    expect(page.locator("td").first).to_have_text(names[15])
    page.get_by_label("Search by name").fill(names[3])
    expect(page.locator("tbody tr")).to_have_count(1)


def test_the_tutorials_four_questions_each_end_in_a_picture(page, dashboard):
    def go(name):
        page.get_by_test_id("stSidebar").get_by_role("link", name=name).click()

    def enter(label, text):
        page.get_by_role("textbox", name=label).fill(text)
        page.keyboard.press("Enter")

    def save(title):
        expect(page.locator(".js-plotly-plot .gtitle")).to_have_text([re.compile(title)])
        with page.expect_download() as download:
            page.get_by_role("button", name="Save this chart as SVG").click()
        assert title in Path(download.value.path()).read_text("utf-8")

    page.goto(f"/find?run={dashboard.run.id}")
    enter("Type words", "fuel cell")
    page.get_by_role("tab", name="Who leads").click()
    save("The pairs who lead “fuel cell”")
    go("Inventor")
    page.locator("td a[href^=inventor]").first.click()
    save("works on, and with whom")
    go("Landscape")
    page.get_by_role("combobox", name="Since").click()
    page.get_by_role("option", name="2018").click()
    save("grown most since 2018")
    page.get_by_role("tab", name="Bridges").click()
    enter("Who links", "battery")
    enter("to the people", "engine")
    save("Who links “battery” to “engine”")


def test_users_text_stays_text(page, dashboard):
    corpus = small_corpus(title=NAME, abstract=f"battery {NAME}", link="javascript:void(0)")
    corpus.inventors.loc[0, "name"] = NAME
    run = run_of(corpus, dashboard.home / "runs" / "odd-text")
    try:
        save_edit(run, editing.rename(open_analysis(run), 0, LABEL))
        page.goto("/pair?run=odd-text&a=p0&b=p1")
        expect(page.locator(".panel h2")).to_have_text(f"{NAME} & Bob")
        expect(page.locator(".gtitle")).to_have_text(f"What {NAME} & Bob work on")
        expect(page.locator(".ytick").first).to_contain_text("<i>z</i>")
        with page.expect_download() as download:
            page.get_by_role("button", name="CSV").first.click()
        row = next(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
        assert (row["title"], row["label"]) == (f"'{NAME}", f"'{LABEL}")

        main = page.get_by_test_id("stMain")
        foreign = main.locator(
            "img, em, .katex, a[href*='//'], a[href^=mailto], a[href^=javascript], td b, td i"
        )
        expect(foreign).to_have_count(0)
        page.get_by_role("tab", name="With others").click()
        title = main.locator("strong", has_text="other patents").first
        assert title.inner_text().replace("\u2060", "") == f"{NAME}'s other patents (1)"
        expect(foreign).to_have_count(0)
        page.get_by_role("tab", name="Abstracts").click()
        expect(page.locator("article p").first).to_have_text(f"battery {NAME}")
    finally:
        run.delete()
