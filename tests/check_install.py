"""Installed away from the checkout, `coatviz` serves the same dashboard. Run by `make install-check`."""

import os
import subprocess
import sys
import tomllib
import venv

import pytest

from coatviz.paths import ROOT
from tests.browsing import serve


def pip(*arguments, folder):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], cwd=folder, check=True)


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The scripts folder of an empty environment."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    return folder / ("Scripts" if os.name == "nt" else "bin")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_dashboard_runs_the_sample(source, programs, browser, home, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # pip compiles nothing here, to save time
    if source == "wheel":
        pip("wheel", "--no-deps", ROOT, folder=tmp_path)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    pip("--python", programs.parent, "uninstall", "--yes", "coatviz", folder=tmp_path)
    pip("--python", programs.parent, "install", "--no-compile", package, folder=tmp_path)

    with serve(home, [programs / "coatviz"], tmp_path) as server, browser.new_context() as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        page.goto(server.url)
        button = page.get_by_role("button", name="Try the sample")
        theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["theme"]["light"]
        colour = button.evaluate("button => getComputedStyle(button).backgroundColor")
        assert colour == f"rgb{tuple(bytes.fromhex(theme['primaryColor'][1:]))}"
        pages = page.get_by_role("navigation", name="Pages").get_by_role("link")
        pages.first.wait_for()
        assert pages.count() == len(list(ROOT.glob("pages/*.py"))) + 1

        button.click()
        page.get_by_role("link", name="Browse the topics").click()
        page.get_by_role("button", name="CSV").first.wait_for()
        page.get_by_role("link", name="Train").click()
        page.locator(".main-svg").first.wait_for()
        assert page.get_by_test_id("stException").count() == 0
        page.get_by_role("button", name="Delete").click()
        page.get_by_role("button", name="Delete for good").click()
        page.get_by_role("button", name="Start training").wait_for()
