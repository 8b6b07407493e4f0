"""`coatviz resume`: go on from a run's last save."""

import argparse

from coatviz.cli.watching import report, watch
from coatviz.runs import find_run
from coatviz.runs.launch import extend, resume


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run's folder, or its id")
    parser.add_argument("--longer", action="store_true", help="go on past the end, until the chains agree")
    parser.add_argument("--more-sweeps", type=int, metavar="N", help="go on past the end, for N sweeps")
    parser.add_argument("--quiet", action="store_true", help="show no progress")


def main(arguments: argparse.Namespace) -> None:
    run = find_run(arguments.run)
    with watch(arguments.quiet) as progress:
        if arguments.longer or arguments.more_sweeps is not None:
            extend(run, arguments.more_sweeps, progress.status)
        else:
            resume(run, progress.status)
    report(run)
