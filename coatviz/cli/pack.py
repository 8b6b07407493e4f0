"""`coatviz pack`: a run as one file."""

import argparse
from pathlib import Path

from coatviz.runs import find_run
from coatviz.runs.archive import SUFFIX, pack_to


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run's folder, or its id")
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help=f"default: the run's id and {SUFFIX}"
    )


def main(arguments: argparse.Namespace) -> None:
    run = find_run(arguments.run)
    file = arguments.file or Path(run.id + SUFFIX)
    pack_to(run, file)
    print(file)
