"""Each command and export, with a column for each run."""

import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from coatviz.analysis.csv import to_csv
from coatviz.analysis.network import positions
from coatviz.exports.charts import CHARTS
from coatviz.exports.choosing import chosen_chart
from coatviz.exports.files import FILES
from coatviz.exports.source import Source
from coatviz.exports.tables import tables_of
from coatviz.runs import Run

SHORT_FIT = ("--sweeps", "4", "--chains", "2", "--quiet")


class Cost(NamedTuple):
    seconds: float
    peak: int = 0
    """Resident bytes, where the work had a process of its own."""

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s" + (f", {self.peak / 1e6:,.0f} MB" if self.peak else "")


type Costs = Iterator[tuple[str, Cost]]


def write_patents(run: Run, path: Path) -> Path:
    """A run's patents as a file to import, with the names as they were written."""
    corpus = run.corpus()
    teams = corpus.mentions.groupby("patent_id")["name"].agg(" | ".join).rename("inventors")
    patents = corpus.patents[["patent_id", "date", "title", "abstract", "assignee", "cpc"]]
    patents.join(teams, on="patent_id").to_parquet(path)
    return path


def measure_command(*words: object) -> Cost:
    """The peak is of the process with its children."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "coatviz", *map(str, words)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - start, peak)


def time_commands(runs: list[Run], folder: Path) -> Iterator[str]:
    measure_command(
        "fit", write_patents(runs[0], folder / "first.parquet"), *SHORT_FIT
    )  # compiles, if need be
    return _table(runs, lambda run: _commands(run, folder))


def time_exports(runs: list[Run]) -> Iterator[str]:
    return _table(runs, _exports)


def _commands(run: Run, folder: Path) -> Costs:
    file = write_patents(run, folder / f"{run.id}.parquet")
    short, packed = folder / f"{run.id}-short", folder / f"{run.id}.coatviz"
    commands = {
        "`inspect`": ["inspect", file],
        "`fit`, 4 sweeps": ["fit", file, "--out", short, *SHORT_FIT],
        "`resume`, 2 more": ["resume", short, "--more-sweeps", 2, "--quiet"],
        "`compare`, 2 such fits": ["compare", file, "--topics", 20, *SHORT_FIT],
        "`diff`": ["diff", run.path, run.path],
        "`runs`": ["runs"],
        "`pack`": ["pack", run.path, packed],
        "`unpack`": ["unpack", packed],
    }
    return ((name, measure_command(*words)) for name, words in commands.items())


def _exports(run: Run) -> Costs:
    """Whichever export first needs the map's layout pays for it, so that has a row of its own."""
    source = Source(run)
    analysis = source.analysis
    yield (
        "Every table as CSV, run open",
        _timed(lambda: [to_csv(t.make(source)) for t in tables_of(source).values()]),
    )
    pair = analysis.pairs.loc[analysis.pairs["patents"].idxmax(), ["a", "b"]].astype(int)
    inventor, partner = analysis.corpus.inventors["inventor"].iloc[pair]
    options = {
        "": {},
        "subject": {"topic": "0"},
        "inventor": {"inventor": inventor},
        "pair": {"inventor": inventor, "partner": partner},
    }
    charts = {name: options[one.needs] for name, one in CHARTS.items() if source.has(one.only_with)}
    yield "Laying out everyone, once", _timed(lambda: positions(analysis.corpus))
    yield (
        "Every chart, run open",
        _timed(lambda: [chosen_chart(source, name, **charts[name]) for name in charts]),
    )
    with TemporaryDirectory() as folder:
        for what in ("pairs", "map", *FILES):
            yield f"`export {what}`", measure_command("export", run.path, what, "--out", Path(folder, what))


def _timed(work: Callable[[], object]) -> Cost:
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start)


def _table(runs: list[Run], measure: Callable[[Run], Costs]) -> Iterator[str]:
    """The last column is the steepest step between two runs, as a power law: 10× is linear."""
    by_size = {run.manifest["corpus"]["patents"]: run for run in runs}
    sizes = sorted(by_size)
    costs = [dict(measure(by_size[size])) for size in sizes]
    yield f"| Distinct patents | {' | '.join(f'{size:,}' for size in sizes)} | Ten times the patents |"
    yield f"|---|{'--:|' * (len(sizes) + 1)}"
    for name in costs[0]:
        row = [column[name] for column in costs]
        growth = [_growth(sizes, figures) for figures in zip(*row, strict=True) if all(figures) and sizes[1:]]
        yield f"| {name} | {' | '.join(map(str, row))} | {', '.join(f'{times:.1f}×' for times in growth)} |"


def _growth(sizes: list[int], figures: tuple[float, ...]) -> float:
    steps = pairwise(zip(sizes, figures, strict=True))
    return max(10 ** math.log(after / before, large / small) for (small, before), (large, after) in steps)
