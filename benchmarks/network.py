"""The map's first draw and click beside a plain Scattergl figure, in one Chromium.

    python -m benchmarks.network nvidia.csv.gz us-patents.parquet:22000

FILE:N takes a Parquet file's first N rows. Both draw the same stored layout, from a warm server.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from playwright.sync_api import BrowserContext, Page, sync_playwright

from coatviz.analysis.network.graph import edge_table, node_table
from coatviz.analysis.stored import open_analysis
from coatviz.corpus import load_corpus
from coatviz.model import Settings
from coatviz.runs.launch import fit_here
from tests.browsing import CHROMIUM_FLAGS, serve
from tests.mapping import find_spot

SWEEPS = 20
PAUSE = 1.0  # seconds for a page to come to rest before the next step is timed
MEASURES = ("first draw, in a new tab", "first draw, from another page", "click on an edge")
_UNTIL = """async ([condition, since]) => {
    const test = new Function(`return ${condition}`);
    const deadline = performance.now() + 200_000;
    while (!test()) {
        if (performance.now() > deadline) throw new Error(`Never true: ${condition}`);
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return (performance.now() - (since ? window.clicked : 0)) / 1000;
}"""
_NOTE_CLICK = "addEventListener('pointerup', (event) => { window.clicked = event.timeStamp; }, true)"
_SHADOW = "document.querySelector('{} [data-testid=stBidiComponentIsolated]')?.shadowRoot"
_PEER_SPOT = """(plot) => {
    const { xaxis, yaxis, _size } = plot._fullLayout, { x, y } = plot._fullData.at(-2);
    const { left, top } = plot.getBoundingClientRect();
    return { x: left + _size.l + xaxis.l2p(x[0]), y: top + _size.t + yaxis.l2p(y[0]) };
}"""
# Run by `serve`, which adds "--port N --no-browser".
_PEER_SERVER = """
import sys
from streamlit.web import cli
cli.main(["run", sys.argv[1], "--server.port", sys.argv[4], "--server.address", "127.0.0.1",
          "--server.headless", "true", "--browser.gatherUsageStats", "false", "--", sys.argv[2]])
"""


class Chart(NamedTuple):
    """Where a chart is, and JavaScript for when it is drawn and when it has answered a click."""

    address: str
    start: str
    """A page with no chart, and a way to it named "Network"."""
    drawn: str
    aim: Callable[[Page], dict[str, float]]
    answered: str


def ours(url: str, run: str) -> Chart:
    return Chart(
        f"{url}/network?run={run}",
        f"{url}/export?run={run}",
        f"{_SHADOW.format('[class*=st-key-map_canvas]')}?.querySelector('[data-drawn]')",
        find_spot,
        f"{_SHADOW.format('.st-key-map_detail')}?.textContent.includes('Open this pair')",
    )


def peer(url: str, run: str) -> Chart:
    return Chart(
        f"{url}/?run={run}",
        f"{url}/?next={run}",
        "document.querySelector('.js-plotly-plot')?._fullLayout?._plots?.xy?._scene?.scatter2d",
        lambda page: page.locator(".js-plotly-plot").evaluate(_PEER_SPOT),
        "document.body.textContent.includes('Clicked')",
    )


def seconds_until(page: Page, condition: str, *, since_click: bool = False) -> float:
    """By the page's own clock, to the frame after the condition holds."""
    return page.evaluate(_UNTIL, [condition, since_click])


def load(context: BrowserContext, address: str, condition: str) -> float:
    with context.new_page() as page:
        page.goto(address, wait_until="commit")
        return seconds_until(page, condition)


def measure(context: BrowserContext, chart: Chart) -> tuple[float, float, float]:
    """Seconds for each of `MEASURES`."""
    with context.new_page() as page:
        page.goto(chart.start)
        way = page.get_by_text("Network", exact=True)
        way.wait_for()
        time.sleep(PAUSE)
        way.click()
        opened = seconds_until(page, chart.drawn, since_click=True)
        time.sleep(PAUSE)
        spot = chart.aim(page)
        page.mouse.move(spot["x"], spot["y"])
        page.locator(".hovertext, .tip:not([hidden])").wait_for()
        time.sleep(PAUSE)
        page.mouse.click(spot["x"], spot["y"])
        clicked = seconds_until(page, chart.answered, since_click=True)
    return load(context, chart.address, chart.drawn), opened, clicked


def compare(
    context: BrowserContext, dashboard: str, plain: str, runs: dict[str, str], repeats: int
) -> Iterator[str]:
    yield "| corpus | edges | measure | map (s) | Scattergl (s) | times quicker |"
    yield "|---|--:|---|--:|--:|--:|"
    # Unmeasured visits fill the browser's cache and the servers'. The peer's start page builds its figure.
    for chart in [*(ours(dashboard, run) for run in runs), peer(plain, next(iter(runs)))]:
        load(context, chart.address, chart.drawn)
    for run, start in runs.items():
        own, other = (
            np.median([measure(context, chart) for _ in range(repeats)], axis=0)
            for chart in (ours(dashboard, run), peer(plain, run))
        )
        for what, mine, theirs in zip(MEASURES, own, other, strict=True):
            yield f"{start} | {what} | {mine:.2f} | {theirs:.2f} | {theirs / mine:.1f} |"
    floor = load(context, plain, "document.body?.textContent.includes('Empty')")
    yield f"\nAn empty Streamlit page loads in a new tab in {floor:.2f} s."


def prepare(source: str, folder: Path) -> tuple[str, str]:
    """A short run on the source, and its graph saved for the peer. Returns the run's id and a row's start."""
    file, _, rows = source.rpartition(":")
    path = Path(file if rows.isdecimal() else source)
    name = path.name
    if rows.isdecimal():
        pd.read_parquet(path).head(int(rows)).to_parquet(path := folder / "first-rows.parquet")
    run = fit_here(load_corpus([path]), Settings(sweeps=SWEEPS))
    analysis = open_analysis(run)
    nodes, edges = node_table(analysis), edge_table(analysis)
    nodes.to_parquet(folder / f"{run.id}-nodes.parquet")
    edges.to_parquet(folder / f"{run.id}-edges.parquet")
    return run.id, f"| {name} | {len(edges):,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", nargs="+", metavar="FILE[:N]")
    parser.add_argument("--repeats", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["COATVIZ_HOME"] = home
        runs = dict(prepare(source, Path(home)) for source in arguments.sources)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        command = sys.executable, "-c", _PEER_SERVER, str(Path(__file__).with_name("scattergl_page.py")), home
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.set_default_timeout(200_000)
        context.add_init_script(_NOTE_CLICK)
        with serve(home) as dashboard, serve(home, command, home) as plain:
            for line in compare(context, dashboard.url, plain.url, runs, arguments.repeats):
                print(line, flush=True)


if __name__ == "__main__":
    main()
