"""A newcomer's whole path, in Chromium. The `page` fixture fails on any outside request."""

import pandas as pd
from playwright.sync_api import expect

from coatviz.paths import ROOT
from tests.mapping import click_edge


def test_from_upload_to_a_pairs_csv(page, patent_file):
    page.goto("/")
    page.get_by_role("button", name="Load patents").click()
    page.wait_for_url("**/corpus*")
    page.locator("input[type=file][multiple]").set_input_files(patent_file)
    page.get_by_role("button", name="Continue to Train").click()
    page.get_by_role("button", name="Start training").click()
    page.get_by_role("button", name="Rename").wait_for()

    page.reload()
    page.get_by_role("button", name="Run longer").wait_for()
    page.get_by_text("Warm-up").first.wait_for()
    page.get_by_role("link", name="Explore the network").click()
    names = click_edge(page)
    page.get_by_role("link", name="Open this pair").click()
    page.wait_for_url("**/pair?*")
    with page.expect_download() as download:
        page.locator(".st-key-table-joint-patents-csv").get_by_role("button").click()

    uploaded = pd.read_csv(patent_file)
    joint = uploaded[[set(names) <= set(team.split("; ")) for team in uploaded["inventors"]]]
    listed = pd.read_csv(download.value.path())
    assert len(joint)
    assert sorted(listed["patent_id"]) == sorted(joint["patent_id"])


def test_every_page_opens_from_the_navigation(page, dashboard):
    page.goto(f"/train?run={dashboard.run.id}")
    navigation = page.locator(".st-key-navigation")
    for name in sorted(path.stem.capitalize() for path in (ROOT / "pages").glob("*.py")):
        navigation.get_by_role("link", name=name).click()
        page.wait_for_url(f"**/{name.lower()}?run={dashboard.run.id}*")
        expect(page).to_have_title(f"{name} · coatviz", timeout=60_000)
        page.locator('[data-test-script-state="notRunning"]').wait_for()
        assert page.get_by_test_id("stException").count() == 0, name


def test_home_opens_a_finished_run_on_its_topics(page, dashboard):
    page.goto("/")
    page.get_by_test_id("stMain").locator(f"a[href$='run={dashboard.run.id}']", has_text="Open").click()
    page.get_by_text("Topics, largest first").wait_for()
    assert f"/topics?run={dashboard.run.id}" in page.url
