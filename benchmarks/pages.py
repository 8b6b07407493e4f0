"""Every page, command and export, on finished runs.

    coatviz fit patents.parquet --out large --sweeps 60 --chains 2
    python -m benchmarks.pages small large --parts first sampling

Parts:
  first     each page's first visit since the server started, and its commonest click
  again     the same, once the server has seen every page
  sampling  the same again, while a run on the first corpus is sampling
  cold      pages with a chart, each in a new browser profile
  import    loading the patents on the Corpus page, and one decision on the People page
  exports   every table, chart and file
  commands  every command that takes patents or a run, with its peak memory
  memory    a new server's memory over five tabs and 500 page changes, on the last run

A load is in a new tab. Except under `cold`, the browser has each side's scripts in its cache. A time ends at
the frame after the page's script has finished and its tables and charts are drawn. The runs are copied, and
never changed.
"""

import argparse
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.chromium import open_browser, serve_plain
from benchmarks.commands import time_commands, time_exports
from benchmarks.tabs import time_import, watch_memory
from benchmarks.visits import EMPTY, VISITS, time_cold, time_pages, visit
from coatviz.model import Settings
from coatviz.runs import Run, State, layout
from coatviz.runs.launch import start_run
from tests.browsing import serve, wait_until

PAGE_PARTS = ("first", "again", "sampling")
CACHING_VISITS = 3  # Chromium keeps a script compiled from its third use
PARTS = (*PAGE_PARTS, "cold", "import", "exports", "commands", "memory")


def show(title: str, rows: Iterable[str]) -> None:
    print(f"\n### {title}\n", flush=True)
    for row in rows:
        print(row, flush=True)


def copy_of(folder: Path) -> Run:
    """In the library, without the checkpoint, which no page reads."""
    left = shutil.ignore_patterns(layout.CHECKPOINT)
    return Run(shutil.copytree(folder, layout.library() / folder.resolve().name, ignore=left))


@contextmanager
def sampling(beside: Run) -> Iterator[None]:
    run = start_run(beside.corpus(), Settings(sweeps=100_000))
    try:
        wait_until(lambda: run.status().state is State.RUNNING)
        yield
        assert run.status().state is State.RUNNING, "the run stopped before the pages were timed"
    finally:
        run.delete()


def time_dashboard(runs: list[Run], home: Path, parts: list[str], names: list[str]) -> None:
    with serve(home) as dashboard, serve_plain("empty_page.py", home) as empty:
        with open_browser() as context:
            for url, steps in ((empty.url, EMPTY), (dashboard.url, VISITS["Corpus"])):
                for _ in range(CACHING_VISITS):
                    visit(context, url, steps)
            where = context, dashboard.url, empty.url, runs, names
            if "first" in parts:
                show("First visits", time_pages(*where))
            elif {"again", "sampling"} & set(parts):
                time_pages(*where)
            if "again" in parts:
                show("Later visits", time_pages(*where))
            if "sampling" in parts:
                with sampling(runs[0]):
                    show("Later visits, while a run is sampling", time_pages(*where))
            if "import" in parts:
                show("Importing", time_import(context, dashboard.url, runs, home))
        if "cold" in parts:
            show("In a new browser profile", time_cold(dashboard.url, empty.url, runs[0]))
        print(f"\nThe server's peak: {peak_megabytes(dashboard.process.pid):,.0f} MB")


def peak_megabytes(pid: int) -> float:
    """The resident high-water mark, as Linux keeps it."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=["first"], help="default: first")
    parser.add_argument("--pages", nargs="+", choices=VISITS, default=list(VISITS), metavar="PAGE")
    arguments = parser.parse_args()
    parts = arguments.parts
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COATVIZ_HOME"] = folder
        home, runs = Path(folder), [copy_of(path) for path in arguments.runs]
        if {*PAGE_PARTS, "cold", "import"} & set(parts):
            time_dashboard(runs, home, parts, arguments.pages)
        if "memory" in parts:
            with serve(home) as dashboard:
                show("Memory", watch_memory(dashboard, runs[-1]))
        if "exports" in parts:
            show("Exports", time_exports(runs))
        if "commands" in parts:
            show("Commands", time_commands(runs, home))


if __name__ == "__main__":
    main()
