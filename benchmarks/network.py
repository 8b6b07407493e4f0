"""The map's first draw and click beside a plain Scattergl figure, in one Chromium.

    python -m benchmarks.network nvidia.csv.gz us-patents.parquet:22000

FILE:N takes a Parquet file's first N rows. Both draw the same stored layout, from a warm server.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from playwright.sync_api import BrowserContext, Page

from benchmarks.chromium import load, open_browser, seconds_until, serve_plain
from coatviz.analysis.network.graph import edge_table, node_table
from coatviz.analysis.stored import open_analysis
from coatviz.corpus import load_corpus
from coatviz.model import Settings
from coatviz.runs.launch import fit_here
from tests.browsing import serve
from tests.mapping import find_spot

SETTINGS = Settings(sweeps=20, chains=2)
PAUSE = 0.5  # seconds for a page to come to rest before the next step is timed
MEASURES = ("first draw, in a new tab", "first draw, from another page", "click on an edge")
_PEER_SPOT = """(plot) => {
    const { xaxis, yaxis, _size } = plot._fullLayout, { x, y } = plot._fullData.at(-2);
    const { left, top } = plot.getBoundingClientRect();
    return { x: left + _size.l + xaxis.l2p(x[0]), y: top + _size.t + yaxis.l2p(y[0]) };
}"""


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
        "shows('[data-drawn]')",
        find_spot,
        "shows('a', 'Open this pair')",
    )


def peer(url: str, run: str) -> Chart:
    return Chart(
        f"{url}/?run={run}",
        f"{url}/?next={run}",
        "document.querySelector('.js-plotly-plot')?._fullLayout?._plots?.xy?._scene?.scatter2d",
        lambda page: page.locator(".js-plotly-plot").evaluate(_PEER_SPOT),
        "document.body.textContent.includes('Clicked')",
    )


def load_anew(context: BrowserContext, chart: Chart) -> float:
    with context.new_page() as page:
        return load(page, chart.address, chart.drawn)


def measure(context: BrowserContext, chart: Chart) -> tuple[float, float, float]:
    """Seconds for each of `MEASURES`."""
    with context.new_page() as page:
        page.goto(chart.start)
        way = page.get_by_role("link", name="Network", exact=True).or_(
            page.get_by_role("button", name="Network", exact=True)
        )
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
    return load_anew(context, chart), opened, clicked


def compare(
    context: BrowserContext, dashboard: str, plain: str, runs: dict[str, str], repeats: int
) -> Iterator[str]:
    yield "| corpus | edges | measure | map (s) | Scattergl (s) | times quicker |"
    yield "|---|--:|---|--:|--:|--:|"
    # Unmeasured visits fill the browser's cache and the servers'. The peer's start page builds its figure.
    for chart in [*(ours(dashboard, run) for run in runs), peer(plain, next(iter(runs)))]:
        load_anew(context, chart)
    for run, start in runs.items():
        own, other = (
            np.median([measure(context, chart) for _ in range(repeats)], axis=0)
            for chart in (ours(dashboard, run), peer(plain, run))
        )
        for what, mine, theirs in zip(MEASURES, own, other, strict=True):
            yield f"{start} | {what} | {mine:.2f} | {theirs:.2f} | {theirs / mine:.1f} |"


def prepare(source: str, folder: Path) -> tuple[str, str]:
    """A short run on the source, and its graph saved for the peer. Returns the run's id and a row's start."""
    file, _, rows = source.rpartition(":")
    path = Path(file if rows.isdecimal() else source)
    name = path.name
    if rows.isdecimal():
        pd.read_parquet(path).head(int(rows)).to_parquet(path := folder / "first-rows.parquet")
    run = fit_here(load_corpus([path]), SETTINGS)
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
    with tempfile.TemporaryDirectory() as home, open_browser() as context:
        os.environ["COATVIZ_HOME"] = home
        runs = dict(prepare(source, Path(home)) for source in arguments.sources)
        with serve(home) as dashboard, serve_plain("scattergl_page.py", home) as plain:
            for line in compare(context, dashboard.url, plain.url, runs, arguments.repeats):
                print(line, flush=True)


if __name__ == "__main__":
    main()
