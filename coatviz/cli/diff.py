"""`coatviz diff`: two runs on one corpus, side by side."""

import argparse
import sys

from coatviz.analysis.csv import write_csv
from coatviz.analysis.side_by_side import SideBySide, check_same_corpus
from coatviz.analysis.stored import open_analysis
from coatviz.runs import find_run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run's folder, or its id")
    parser.add_argument("other", metavar="OTHER", help="another run on the same corpus")
    parser.add_argument(
        "table",
        nargs="?",
        choices=("topics", "edges"),
        help="as CSV: topics matched or found by one run only, or edges that change colour (default: counts)",
    )


def main(arguments: argparse.Namespace) -> None:
    runs = find_run(arguments.run), find_run(arguments.other)
    check_same_corpus(*runs)
    two = SideBySide(*map(open_analysis, runs))
    if arguments.table:
        write_csv(two.table(arguments.table), sys.stdout.buffer, mark=False)
    else:
        print(*(f"{name}: {value}" for name, value in two.facts().items()), sep="\n")
