"""Fixtures for every test: a throwaway home, a finished run, a served dashboard and a browser."""

import os
import shutil
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from coatviz.model import Settings
from coatviz.paths import ROOT
from coatviz.runs import Run, layout
from coatviz.runs.launch import fit_here
from tests.browsing import CHROMIUM_FLAGS, is_local, serve
from tests.corpora import planted_corpus


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own runs."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("COATVIZ_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real files."""
    if not os.environ.get("COATVIZ_TEST_DATA"):
        pytest.skip("COATVIZ_TEST_DATA does not name a folder of real files")
    return Path(os.environ["COATVIZ_TEST_DATA"])


@pytest.fixture(scope="session")
def _fitted(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COATVIZ_HOME", str(tmp_path_factory.mktemp("fitted")))
        return fit_here(planted_corpus(), Settings(sweeps=80), corpus_name="Planted")


@pytest.fixture
def finished_run(_fitted, home):
    """A finished run on `planted_corpus()`, in this test's home. The test may change it."""
    return Run(shutil.copytree(_fitted.path, layout.library() / _fitted.id))


@pytest.fixture
def open_page():
    """Run a page without a browser: `open_page("topics", run=run.id, topic=1)`."""

    def open_page(name="home", **link):
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        if name != "home":
            app.switch_page(f"pages/{name}.py")
        app.query_params.update({key: str(value) for key, value in link.items()})
        return app.run()

    return open_page


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def dashboard(browser, _fitted, tmp_path_factory):
    """One server for all browser tests: `.url`, `.home`, and `.run`, a finished run to leave unchanged."""
    folder = tmp_path_factory.mktemp("served")
    with serve(folder) as server:
        server.run = Run(shutil.copytree(_fitted.path, folder / "runs" / _fitted.id))
        yield server


@pytest.fixture
def page(browser, dashboard):
    """A laptop-sized tab on the dashboard. The test fails if the tab asks for anything from elsewhere."""
    context = browser.new_context(base_url=dashboard.url, viewport={"width": 1366, "height": 768})
    context.set_default_timeout(60_000)
    outside = []
    context.route(
        lambda url: not is_local(url), lambda route: (outside.append(route.request.url), route.abort())
    )
    context.on("console", lambda line: "Content Security Policy" in line.text and outside.append(line.text))
    yield context.new_page()
    context.close()
    assert not outside


@pytest.fixture(scope="session")
def patent_file(tmp_path_factory):
    """`planted_corpus()` as an analyst's CSV, citations included."""
    corpus = planted_corpus()
    table = corpus.patents[["patent_id", "title", "abstract", "date", "assignee"]].copy()
    names = corpus.inventors["name"].to_numpy()
    table["inventors"] = ["; ".join(names[team]) for team in corpus.teams.toarray().astype(bool)]
    citing, cited = corpus.citations.T
    table.loc[citing, "cites"] = table["patent_id"].to_numpy()[cited]
    path = tmp_path_factory.mktemp("files") / "made-up.csv"
    table.to_csv(path, index=False)
    return path
