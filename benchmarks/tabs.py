"""What tabs do to a server: its memory as they open and change page, and an import with a decision."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import psutil
from playwright.sync_api import BrowserContext, Page

from benchmarks.chromium import load, seconds_until
from benchmarks.commands import write_patents
from benchmarks.visits import VISITS, press, shows
from coatviz.runs import Run

TABS, CHANGES = 5, 500
TOUR = ("Topics", "Network", "Landscape", "Find", "Time", "Pair", "Export", "Inventor", "Train", "Patent")


def _go_to(page: Page, name: str, condition: str) -> float:
    page.get_by_test_id("stSidebar").get_by_role("link", name=name).click()
    return seconds_until(page, f"document.title.startsWith({name!r}) && {condition}", since_click=True)


def watch_memory(context: BrowserContext, dashboard: SimpleNamespace, run: Run) -> Iterator[str]:
    server = psutil.Process(dashboard.process.pid)

    def row(moment: str) -> str:
        return f"| {run.manifest['corpus']['patents']:,} | {moment} | {server.memory_info().rss / 1e6:,.0f} |"

    yield "| patents | after | server's resident MB |"
    yield "|--:|---|--:|"
    yield row("no tab")
    with ExitStack() as tabs:
        for count in range(1, TABS + 1):
            page = tabs.enter_context(context.new_page())
            load(page, f"{dashboard.url}/patent?run={run.id}", VISITS["Patent"].loaded)
            for name in TOUR:
                _go_to(page, name, VISITS[name].loaded)
            yield row(f"tab {count} has seen {len(TOUR)} pages")
        for count, name in zip(range(1, CHANGES + 1), cycle(TOUR)):
            _go_to(page, name, VISITS[name].loaded)
            if count % 100 == 0:
                yield row(f"{count} more page changes")


def time_import(context: BrowserContext, url: str, runs: list[Run], folder: Path) -> Iterator[str]:
    yield "| patents | load on Corpus (s) | open People (s) | merge two people (s) |"
    yield "|--:|--:|--:|--:|"
    for run in runs:
        with context.new_page() as page:
            load(page, f"{url}/corpus", VISITS["Corpus"].loaded)
            page.get_by_role("textbox").fill(str(write_patents(run, folder / f"{run.id}.parquet")))
            page.get_by_role("heading", name="Corpus").click()
            loading = seconds_until(page, shows("button", "Train on these"), since_click=True)
            opening = _go_to(page, "People", shows("button", "Merge into"))
            first = page.get_by_role("button", name="Merge into").text_content()
            press("button", "Merge into")(page)
            merged = f"{shows('button', 'Merge into')} && !shows('button', {first!r})"
            merging = seconds_until(page, merged, since_click=True)
        yield f"| {run.manifest['corpus']['patents']:,} | {loading:.1f} | {opening:.2f} | {merging:.2f} |"
