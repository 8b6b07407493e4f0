"""What tabs do to a server: its memory as they open and change page, and an import with a decision."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import psutil
from playwright.sync_api import BrowserContext
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.chromium import load, seconds_until
from benchmarks.commands import write_patents
from benchmarks.visits import VISITS, press, shows
from coatviz.runs import Run

TABS, CHANGES = 5, 500
TOUR = ("topics", "network", "landscape", "find", "time", "pair", "export", "inventor", "train", "patent")


def _change_page(tab: ClientConnection, page: str, run: Run) -> None:
    """Send what a browser sends, and read the page to its end."""
    request = BackMsg(rerun_script={"page_name": page, "query_string": f"run={run.id}"})
    tab.send(request.SerializeToString())
    titles = []
    while (message := ForwardMsg.FromString(tab.recv())).WhichOneof("type") != "script_finished":
        assert not message.delta.new_element.HasField("exception"), message
        titles.append(message.page_config_changed.title)
    assert f"{page.capitalize()} · coatviz" in titles, f"the {page} page did not open"


def watch_memory(dashboard: SimpleNamespace, run: Run) -> Iterator[str]:
    """Each tab is a session on the server's socket, since drawing would only make this slower."""
    server, tabs = psutil.Process(dashboard.process.pid), []
    address = f"ws://127.0.0.1:{dashboard.port}/_stcore/stream"

    def row(moment: str) -> str:
        return f"| {run.manifest['corpus']['patents']:,} | {moment} | {server.memory_info().rss / 1e6:,.0f} |"

    yield "| patents | after | server's resident MB |"
    yield "|--:|---|--:|"
    yield row("no tab")
    with ExitStack() as closing:
        for count in range(1, TABS + 1):
            tabs.append(
                closing.enter_context(
                    connect(address, proxy=None, max_size=None, ping_interval=None, open_timeout=None)
                )
            )
            for page in TOUR:
                _change_page(tabs[-1], page, run)
            yield row(f"tab {count} has seen {len(TOUR)} pages")
        for count in range(CHANGES):
            _change_page(tabs[count // len(TOUR) % TABS], TOUR[count % len(TOUR)], run)
            if (count + 1) % 100 == 0:
                yield row(f"{count + 1} more page changes")


def time_import(context: BrowserContext, url: str, runs: list[Run], folder: Path) -> Iterator[str]:
    yield "| patents | load on Corpus (s) | open People (s) | merge two people (s) |"
    yield "|--:|--:|--:|--:|"
    for run in runs:
        with context.new_page() as page:
            load(page, f"{url}/corpus", VISITS["Corpus"].loaded)
            page.get_by_role("textbox").fill(str(write_patents(run, folder / f"{run.id}.parquet")))
            page.get_by_role("heading", name="Corpus").click()
            loading = seconds_until(page, shows("button", "Train on these"), since_click=True)
            page.get_by_test_id("stSidebar").get_by_role("link", name="People").click()
            opening = seconds_until(page, shows("button", "Merge into"), since_click=True)
            first = page.get_by_role("button", name="Merge into").text_content()
            press("button", "Merge into")(page)
            merged = f"{shows('button', 'Merge into')} && !shows('button', {first!r})"
            merging = seconds_until(page, merged, since_click=True)
        yield f"| {run.manifest['corpus']['patents']:,} | {loading:.1f} | {opening:.2f} | {merging:.2f} |"
