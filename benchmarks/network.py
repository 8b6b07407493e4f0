"""The map's first draw and click beside a plain Scattergl figure, in one Chromium.

    python -m benchmarks.network nvidia.csv.gz us-patents.parquet:22000

FILE:N takes a Parquet file's first N rows. Both servers have shown the graph once before timing starts.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from playwright.sync_api import Browser, Page, sync_playwright

from coatviz.analysis.network.graph import edge_table, node_table
from coatviz.analysis.stored import open_analysis
from coatviz.corpus import load_corpus
from coatviz.model import Settings
from coatviz.runs.launch import fit_here
from tests.browsing import CHROMIUM_FLAGS, serve
from tests.mapping import find_spot

SWEEPS = 20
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
_PLOT = "document.querySelector('.js-plotly-plot')"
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


def seconds_until(page: Page, condition: str, *, since_click: bool = False) -> float:
    """By the page's own clock, to the frame after the condition holds."""
    return page.evaluate(_UNTIL, [condition, since_click])


def ours(page: Page, click: bool) -> tuple[float, float]:
    drawn = seconds_until(
        page, f"{_SHADOW.format('[class*=st-key-map_canvas]')}?.querySelector('[data-drawn]')"
    )
    if not click:
        return drawn, 0
    page.get_by_text("Pairs that pass the filters").wait_for()
    spot = find_spot(page)
    page.mouse.move(spot["x"], spot["y"])
    time.sleep(0.5)
    page.mouse.click(spot["x"], spot["y"])
    shown = f"{_SHADOW.format('.st-key-map_detail')}?.textContent.includes('Open this pair')"
    return drawn, seconds_until(page, shown, since_click=True)


def peer(page: Page, click: bool) -> tuple[float, float]:
    drawn = seconds_until(page, f"{_PLOT}?._fullLayout?._plots?.xy?._scene?.scatter2d")
    if not click:
        return drawn, 0
    spot = page.locator(".js-plotly-plot").evaluate(_PEER_SPOT)
    page.mouse.move(spot["x"], spot["y"])
    page.locator(".hovertext").wait_for()
    time.sleep(0.5)
    page.mouse.click(spot["x"], spot["y"])
    return drawn, seconds_until(page, "document.body?.textContent.includes('Clicked')", since_click=True)


def empty(page: Page, click: bool) -> tuple[float, float]:
    return seconds_until(page, "document.body?.textContent.includes('Empty')"), 0


def measure(
    browser: Browser, url: str, visit: Callable[[Page, bool], tuple[float, float]], repeats: int
) -> list[float]:
    """Median seconds to the first draw, from the start of navigation in a new tab, and for a click."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(300_000)
        context.add_init_script(_NOTE_CLICK)
        times = []
        for repeat in range(repeats + 1):
            with context.new_page() as page:
                page.goto(url, wait_until="commit")
                times.append(visit(page, repeat > 0))
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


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
        with serve(home) as dashboard, serve(home, command, home) as plain:
            floor = measure(browser, plain.url, empty, 3)[0]
            lines = [
                "| corpus | edges | measure | map (s) | Scattergl (s) | times quicker |",
                "|---|--:|---|--:|--:|--:|",
            ]
            for run, start in runs.items():
                own = measure(browser, f"{dashboard.url}/network?run={run}", ours, max(3, arguments.repeats))
                other = measure(browser, f"{plain.url}/?run={run}", peer, arguments.repeats)
                for what, mine, theirs in zip(("first draw", "click"), own, other, strict=True):
                    lines.append(f"{start} | {what} | {mine:.2f} | {theirs:.2f} | {theirs / mine:.1f} |")
        print(*lines, f"\nAn empty Streamlit page loads in {floor:.2f} s.", sep="\n")


if __name__ == "__main__":
    main()
