"""Each page's load in a new tab and its commonest click, as multiples of an empty Streamlit page's."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from playwright.sync_api import BrowserContext, Page

from benchmarks.chromium import load, seconds_until
from coatviz.runs import Run
from tests.mapping import find_spot

PAUSE = 0.3  # seconds between a load and its click
EMPTY_VISITS = 3


class Visit(NamedTuple):
    """`loaded` and `answered` are JavaScript conditions."""

    path: str
    loaded: str
    click_name: str = ""
    click: Callable[[Page], object] | None = None
    answered: str = ""


def shows(selector: str, text: str = "") -> str:
    return f"settled() && shows({selector!r}, {text!r})"


def press(role: str, name: str) -> Callable[[Page], None]:
    return lambda page: page.get_by_test_id("stMain").get_by_role(role, name=name).first.click()


def _follow_row(page: Page) -> None:
    page.locator("td a").first.click()


def _click_map(page: Page) -> None:
    spot = find_spot(page)
    page.mouse.click(spot["x"], spot["y"])


def _open_run(page: Page) -> None:
    page.locator(f".st-key-open-{page.url.partition('run=')[2]} button").click()


def _find(page: Page) -> None:
    page.get_by_role("textbox").fill(page.locator("td a[href^=topics]").first.inner_text())
    press("button", "Find")(page)


def _choose_chart(page: Page) -> None:
    page.get_by_role("combobox", name="Chart").click()
    page.get_by_role("option").first.click()


_ROWS, _CHART, _TOPICS = shows("td a"), shows(".main-svg"), shows("td a[href^=topics]")
EMPTY = Visit("", shows("button", "Click"), "", press("button", "Click"), shows("p", "Clicked"))
VISITS = {
    "Home": Visit("", shows("button", "Manage"), "open a run", _open_run, _TOPICS),
    "Corpus": Visit("corpus", shows("td", "Lens")),
    "People": Visit("people", shows("a", "Load patents")),
    "Train": Visit("train", _CHART, "browse the topics", press("link", "Browse the topics"), _TOPICS),
    "Topics": Visit("topics", _TOPICS, "a topic", _follow_row, shows("td a[href^=patent]")),
    "Network": Visit(
        "network",
        shows("[data-drawn]"),
        "an edge",
        _click_map,
        f"{shows('a', 'Open this pair')} || {shows('.panel', 'linking pair')}",
    ),
    "Landscape": Visit("landscape", _CHART, "by year", press("tab", "By year"), shows("strong", "by year")),
    "Time": Visit("time", _CHART, "how pairs moved", press("tab", "How pairs"), shows("th", "At first")),
    "Influence": Visit("influence", shows("h3, td a")),
    "Find": Visit("find", _ROWS, "find", _find, shows("td a[href^=patent]")),
    "Pair": Visit("pair", _ROWS, "a pair", _follow_row, _CHART),
    "Inventor": Visit("inventor", _ROWS, "an inventor", _follow_row, _CHART),
    "Patent": Visit("patent", _ROWS, "a patent", _follow_row, shows("article")),
    "Compare": Visit(
        "compare",
        shows("p", "inferring"),
        "two runs",
        press("tab", "Two runs"),
        f"location.search.includes('view=Two') && !shows('p', 'inferring') && {shows('p')}",
    ),
    "Export": Visit("export", shows("button", "Trace"), "a chart", _choose_chart, _CHART),
}


def visit(context: BrowserContext, url: str, steps: Visit, run: str = "") -> tuple[float, float]:
    """Seconds for the load and for the click, which is NaN if there is none."""
    with context.new_page() as page:
        loading = load(page, f"{url}/{steps.path}?run={run}", steps.loaded)
        if not steps.click:
            return loading, np.nan
        time.sleep(PAUSE)
        steps.click(page)
        return loading, seconds_until(page, steps.answered, since_click=True)


def time_pages(
    context: BrowserContext, dashboard: str, empty: str, runs: list[Run], names: list[str]
) -> Iterator[str]:
    yield "| patents | page | load (s) | × empty | click | click (s) | × empty |"
    yield "|--:|---|--:|--:|---|--:|--:|"
    floor = np.median([visit(context, empty, EMPTY) for _ in range(EMPTY_VISITS)], axis=0)

    def row(size: str, name: str, steps: Visit, seconds: tuple[float, float]) -> str:
        loaded, clicked = (
            f"{own:.2f} | {own / least:.1f}" if own > 0 else " | "
            for own, least in zip(seconds, floor, strict=True)
        )
        return f"| {size} | {name} | {loaded} | {steps.click_name} | {clicked} |"

    yield row("", "empty page", EMPTY, floor)
    for run in runs:
        for name in names:
            seconds = visit(context, dashboard, VISITS[name], run.id)
            yield row(f"{run.manifest['corpus']['patents']:,}", name, VISITS[name], seconds)
