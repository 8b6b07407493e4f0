"""Each command in a process of its own, and each export as the dashboard makes it."""

import io
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from coatviz.analysis.csv import to_csv
from coatviz.exports.charts import CHARTS, chart
from coatviz.exports.choosing import choose
from coatviz.exports.files import FILES
from coatviz.exports.source import Source
from coatviz.exports.tables import tables_of
from coatviz.runs import Run

SHORT_FIT = ("--sweeps", "10", "--chains", "2", "--quiet")


def write_patents(run: Run, path: Path) -> Path:
    """A run's patents as a file to import, with the names as they were written."""
    corpus = run.corpus()
    teams = corpus.mentions.groupby("patent_id")["name"].agg(" | ".join).rename("inventors")
    patents = corpus.patents[["patent_id", "date", "title", "abstract", "assignee", "cpc"]]
    patents.join(teams, on="patent_id").to_parquet(path)
    return path


def measure_command(*words: object) -> tuple[float, int]:
    """Seconds, and the peak resident bytes of the process with its children."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "coatviz", *map(str, words)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return time.perf_counter() - start, peak


def time_commands(runs: list[Run], folder: Path) -> Iterator[str]:
    yield "| patents | command | seconds | peak MB |"
    yield "|--:|---|--:|--:|"
    for run in runs:
        file = write_patents(run, folder / f"{run.id}.parquet")
        short, packed = folder / f"{run.id}-short", folder / f"{run.id}.coatviz"
        commands = {
            "inspect": ["inspect", file],
            "fit, 10 sweeps": ["fit", file, "--out", short, *SHORT_FIT],
            "resume, 2 sweeps": ["resume", short, "--more-sweeps", 2, "--quiet"],
            "export pairs": ["export", run.path, "pairs"],
            "export map": ["export", run.path, "map"],
            "diff": ["diff", run.path, run.path],
            "runs": ["runs"],
            "pack": ["pack", run.path, packed],
            "unpack": ["unpack", packed],
            "compare, 2 runs": ["compare", file, "--topics", 20, *SHORT_FIT],
        }
        for name, words in commands.items():
            seconds, peak = measure_command(*words)
            yield f"| {run.manifest['corpus']['patents']:,} | {name} | {seconds:.1f} | {peak / 1e6:,.0f} |"


def _exports(source: Source) -> Iterator[tuple[str, Callable[[], object]]]:
    for name, table in tables_of(source).items():
        yield f"table {name}", lambda table=table: to_csv(table.make(source))
    analysis = source.analysis
    pair = analysis.pairs.loc[analysis.pairs["patents"].idxmax(), ["a", "b"]].astype(int)
    inventor, partner = analysis.corpus.inventors["inventor"].iloc[pair]
    options = {
        "": {},
        "subject": {"topic": "0"},
        "inventor": {"inventor": inventor},
        "pair": {"inventor": inventor, "partner": partner},
    }
    for name, one in CHARTS.items():
        if source.has(one.only_with):
            yield f"chart {name}", partial(chart, source, name, choose(source, **options[one.needs]))
    for name, file in FILES.items():
        yield name, partial(file.write, source, io.BytesIO())


def time_exports(runs: list[Run]) -> Iterator[str]:
    """In one process, in order, so work that two exports share counts towards the first."""
    yield "| patents | export | seconds |"
    yield "|--:|---|--:|"
    for run in runs:
        for name, make in _exports(Source(run)):
            start = time.perf_counter()
            make()
            yield f"| {run.manifest['corpus']['patents']:,} | {name} | {time.perf_counter() - start:.2f} |"
