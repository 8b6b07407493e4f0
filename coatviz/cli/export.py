"""`coatviz export`: a run's tables, files and charts."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

from coatviz.analysis.csv import write_csv
from coatviz.errors import CoatvizError
from coatviz.exports.charts import CHARTS
from coatviz.exports.choosing import choose, chosen_chart
from coatviz.exports.files import FILES
from coatviz.exports.source import Source
from coatviz.exports.tables import TABLES
from coatviz.files import saving
from coatviz.runs import State, find_run
lazy from coatviz.exports.pictures import render

_SUFFIXES = {name: [".csv"] for name in TABLES}
_SUFFIXES |= {name: [file.suffix] for name, file in FILES.items()}
_SUFFIXES |= {name: [".svg", ".png"] for name in CHARTS}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "\n\n".join(
        f"{heading}:\n" + "\n".join(f"  {name:<20}{thing.about}" for name, thing in things.items())
        for heading, things in (("tables (CSV)", TABLES), ("files", FILES), ("charts (SVG or PNG)", CHARTS))
    )
    parser.add_argument("run", metavar="RUN", help="a run's folder, or its id")
    parser.add_argument("what", metavar="WHAT", choices=_SUFFIXES, help="a table, file or chart named below")
    parser.add_argument(
        "-o",
        "--out",
        type=Path,
        metavar="FILE",
        help="default: standard output. A chart is SVG, or PNG if so named",
    )
    charts = parser.add_argument_group("charts")
    subject = charts.add_mutually_exclusive_group()
    subject.add_argument("--topic", metavar="N", help="as numbered in the topics table")
    subject.add_argument("--theme", metavar="N")
    charts.add_argument("--inventor", metavar="WHO", help="an id or a name; on the map, their neighbourhood")
    charts.add_argument("--partner", metavar="WHO", help="the other half of a pair")
    charts.add_argument("--since", type=int, metavar="YEAR", help="where rising and fading begin")
    charts.add_argument("--dark", action="store_true", default=None, help="for a dark slide")
    on_map = parser.add_argument_group("the map")
    on_map.add_argument("--team", type=int, metavar="N", help="as numbered in the teams table")
    on_map.add_argument("--depth", type=int, choices=range(1, 5), help="steps from the inventor (default: 1)")
    on_map.add_argument("--spread", action="store_true", default=None, help="lay those people out alone")
    on_map.add_argument("--years", type=int, nargs=2, metavar=("FIRST", "LAST"))
    on_map.add_argument("--assignee", action="append", metavar="NAME", help="may be repeated")
    on_map.add_argument("--min-patents", type=int, metavar="N", help="joint patents, at least")
    on_map.add_argument("--min-confidence", type=float, metavar="SHARE", help="from 0 to 1")


def main(arguments: argparse.Namespace) -> None:
    what, out = arguments.what, arguments.out
    if out and out.suffix and out.suffix.lower() not in _SUFFIXES[what]:
        raise CoatvizError(
            f"{what} is written as {' or '.join(_SUFFIXES[what])}, but the file is {out.name}."
        )
    if (given := list(_chosen(arguments))) and what not in CHARTS:
        raise CoatvizError(f"--{given[0].replace('_', '-')} is for charts. {what} is always written whole.")
    if not out and what == "workbook" and sys.stdout.isatty():
        raise CoatvizError("A workbook cannot be shown in a terminal. Name a file: --out tables.xlsx")
    run = find_run(arguments.run)
    state = run.status().state
    with saving(out) if out else nullcontext(sys.stdout.buffer) as stream:
        _write(Source(run), arguments, stream)
    if state is not State.FINISHED:
        print(f"These are early results: the run is {state}, not finished.", file=sys.stderr)


def _write(source: Source, arguments: argparse.Namespace, stream: IO[bytes]) -> None:
    what, out = arguments.what, arguments.out
    if what in FILES:
        FILES[what].write(source, stream)
    elif what in TABLES:
        write_csv(TABLES[what].make(source), stream, mark=bool(out))
    else:
        form = "png" if out and out.suffix.lower() == ".png" else "svg"
        stream.write(render(chosen_chart(source, what, **_chosen(arguments)), form))


def _chosen(arguments: argparse.Namespace) -> dict[str, Any]:
    """The chart options that were given."""
    options = {name: getattr(arguments, name) for name in choose.__kwdefaults__ or ()}
    return {name: value for name, value in options.items() if value is not None}
