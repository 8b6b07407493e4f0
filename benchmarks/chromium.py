"""Timing pages by Chromium's own clock, and serving the plain Streamlit pages that they are set against."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import BrowserContext, Page, sync_playwright

from tests.browsing import CHROMIUM_FLAGS, serve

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
_HELPERS = """
addEventListener("pointerup", (event) => { window.clicked = event.timeStamp; }, true);
window.shows = (selector, text = "") => {
    const main = document.querySelector("[data-testid=stMain]");
    if (!main) return false;
    const components = [...main.querySelectorAll("[data-testid=stBidiComponentIsolated]")];
    return [main, ...components.map((component) => component.shadowRoot)].some((root) =>
        [...(root?.querySelectorAll(selector) ?? [])].some((found) => found.textContent.includes(text)));
};
window.settled = () =>
    document.querySelector("[data-test-script-state=notRunning]") &&
    !document.querySelector(
        "[data-stale=true], [data-testid=stSkeleton], .coatviz-chart:not(:has(.main-svg))");
"""
# Run by `serve`, which adds "--port N --no-browser".
_PLAIN_SERVER = """
import sys
from streamlit.web import cli
cli.main(["run", sys.argv[1], "--server.port", sys.argv[4], "--server.address", "127.0.0.1",
          "--server.headless", "true", "--browser.gatherUsageStats", "false",
          "--logger.hideWelcomeMessage", "true", "--", sys.argv[2]])
"""


@contextmanager
def open_browser() -> Iterator[BrowserContext]:
    """At a laptop's size. Conditions in its pages may call `shows(selector, text)` and `settled()`."""
    # A profile on disk, as users have: a private window keeps no compiled scripts between tabs.
    with tempfile.TemporaryDirectory() as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=CHROMIUM_FLAGS,
            viewport={"width": 1366, "height": 768},
        )
        context.set_default_timeout(200_000)
        context.add_init_script(_HELPERS)
        with context:
            yield context


def serve_plain(script: str, folder: str | Path) -> AbstractContextManager[SimpleNamespace]:
    """One of this folder's scripts, under Streamlit's default settings. `folder` is its argument."""
    command = sys.executable, "-c", _PLAIN_SERVER, str(Path(__file__).with_name(script)), str(folder)
    return serve(folder, command, folder)


def seconds_until(page: Page, condition: str, *, since_click: bool = False) -> float:
    """From the start of the load, or from the last click, to the frame after the condition holds."""
    return page.evaluate(_UNTIL, [condition, since_click])


def load(page: Page, address: str, condition: str) -> float:
    page.goto(address, wait_until="commit")
    return seconds_until(page, condition)
