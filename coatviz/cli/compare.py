"""`coatviz compare`: finite coAT over a range of topic counts beside infinite coAT."""

import argparse
import sys
import time
from dataclasses import replace

from coatviz.analysis.csv import write_csv
from coatviz.cli import sources
from coatviz.cli.watching import Watch, watch
from coatviz.errors import CoatvizError
from coatviz.model import DETAILS, Settings
from coatviz.runs import Run, State, comparison
from coatviz.runs.library import name_for_files

_SHARED = ("detail", "chains", "sweeps", "seed", "beta", "alpha")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_arguments(parser)
    parser.add_argument("--background", action="store_true", help="print the runs' ids and return at once")
    add_run_arguments(parser, comparison.TESTS[:1])


def add_run_arguments(parser: argparse.ArgumentParser, tests: tuple[str, ...]) -> None:
    parser.add_argument("--quiet", action="store_true", help="show no progress")
    add = parser.add_argument_group("the runs").add_argument
    counts = " ".join(map(str, comparison.COUNTS))
    add("--topics", type=int, nargs="+", default=comparison.COUNTS, metavar="K", help=f"default: {counts}")
    add(
        "--hold-out",
        nargs="+",
        choices=comparison.TESTS,
        default=tests,
        help=f"one test or both (default: {' '.join(tests)})",
    )
    add("--detail", choices=DETAILS, help=f"sets beta for every run (default: {Settings.detail})")
    add("--chains", type=int, metavar="N", help=f"default: {comparison.CHAINS}")
    add("--sweeps", type=int, metavar="N", help="stop each run after N (default: when its chains agree)")
    add("--seed", type=int, metavar="S", help=f"default: {Settings.seed}")
    add("--beta", type=float, help="the topics' smoothing, in place of the one that --detail gives")
    add("--alpha", type=float, help="hold alpha at this value (default: resample it)")


def shared_settings(arguments: argparse.Namespace) -> Settings:
    given = {name: value for name in _SHARED if (value := getattr(arguments, name)) is not None}
    return replace(Settings(chains=comparison.CHAINS), **given)


def wait_for(runs: list[Run], progress: Watch) -> None:
    try:
        for number, run in enumerate(runs):
            while (status := run.status()).state.active:
                step = f"Run {number + 1} of {len(runs)}"
                progress.step(step, (number + status.fraction) / len(runs), status.detail)
                time.sleep(0.2)
            if status.state is not State.FINISHED:
                raise CoatvizError(
                    f"The run {run.id} is {status.state}. {status.message} The Compare page shows the others."
                )
    except KeyboardInterrupt:
        for run in reversed(runs):
            run.pause()
        raise KeyboardInterrupt("The runs are paused. Resume them on the Compare page.") from None


def main(arguments: argparse.Namespace) -> None:
    shared = shared_settings(arguments)
    with watch(arguments.quiet) as progress:
        corpus, name = sources.load(arguments, progress.step), name_for_files(arguments.files)
        runs = comparison.start_comparison(corpus, name, shared, arguments.topics, arguments.hold_out)
        if not arguments.background:
            wait_for(runs, progress)
    if arguments.background:
        print(*(run.id for run in runs), sep="\n")
    else:
        write_csv(comparison.scores(runs), sys.stdout.buffer, mark=False)
