"""Each page's load in a new tab and its commonest click, as multiples of an empty Streamlit page's."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from playwright.sync_api import BrowserContext, Page

from benchmarks.chromium import load, open_browser, seconds_until
from coatviz.runs import Run
from tests.mapping import drawn_map, find_spot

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
    """An edge or, in an overview of teams that have no links, a team."""
    has_edges = drawn_map(page).evaluate("root => root.view.scene.edges.key.length")
    spot = find_spot(page, "edge" if has_edges else "node")
    page.mouse.click(spot["x"], spot["y"])


def _open_run(page: Page) -> None:
    page.get_by_test_id("stMain").locator(f"a[href$='run={page.url.partition('run=')[2]}']").click()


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
        " || ".join(shows(".panel", text) for text in ("Open this pair", "linking pair", "Most prolific")),
    ),
    "Landscape": Visit("landscape", _CHART, "by year", press("tab", "By year"), shows("strong", "by year")),
    "Time": Visit("time", _CHART, "how pairs moved", press("tab", "How pairs"), shows("th", "At first")),
    "Influence": Visit("influence", shows("h3, td a"), "map", press("tab", "Map"), shows("[data-drawn]")),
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
    """A column for each run. The empty page is visited before each run's pages and after the last."""
    floors, columns = [], []
    for run in [*runs, None]:
        floors += [visit(context, empty, EMPTY) for _ in range(EMPTY_VISITS)]
        if run:
            columns.append([visit(context, dashboard, _steps(name, run), run.id) for name in names])
    sizes = [f"{run.manifest['corpus']['patents']:,}" for run in runs]
    return _table(sizes, names, np.array(columns), np.median(floors, axis=0))


def _steps(name: str, run: Run) -> Visit:
    is_empty = name == "Influence" and run.settings.model != "influence"
    return VISITS[name]._replace(click=None) if is_empty else VISITS[name]


def time_cold(dashboard: str, empty: str, run: Run) -> Iterator[str]:
    def first_visit(url: str, steps: Visit) -> tuple[float, float]:
        with open_browser() as context:
            return visit(context, url, steps, run.id)

    names = ["Train", "Landscape", "Pair"]
    floor = np.median([first_visit(empty, EMPTY) for _ in range(EMPTY_VISITS)], axis=0)
    seconds = np.array([[first_visit(dashboard, VISITS[name]) for name in names]])
    return _table([f"{run.manifest['corpus']['patents']:,}"], names, seconds, floor)


def _table(sizes: list[str], names: list[str], seconds: np.ndarray, floor: np.ndarray) -> Iterator[str]:
    """`seconds` is runs × pages × (load, click)."""
    yield f"As multiples of the empty page's {floor[0]:.2f} s to load and {floor[1]:.2f} s a click.\n"
    loads, clicks = (" | ".join(f"{kind}, {size}" for size in sizes) for kind in ("Load", "Click"))
    yield f"| Page: click | {loads} | {clicks} |"
    yield f"|---|{'--:|' * 2 * len(sizes)}"
    for name, ratios in zip(names, (seconds / floor).transpose(1, 2, 0), strict=True):
        cells = " | ".join("" if np.isnan(ratio) else f"{ratio:.1f}" for ratio in ratios.ravel())
        yield f"| {': '.join(filter(None, [name, VISITS[name].click_name]))} | {cells} |"
