"""`coatviz runs`: list runs, or pause, cancel, rename or delete one."""

import argparse

from coatviz.runs import Run, find_run, list_runs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    for name in ("pause", "cancel", "delete"):
        action.add_argument(f"--{name}", metavar="RUN", help=f"{name} a run, given by folder or id")
    action.add_argument("--rename", nargs=2, metavar=("RUN", "NAME"), help="rename a run")


def main(arguments: argparse.Namespace) -> None:
    if arguments.pause:
        find_run(arguments.pause).pause()
    elif arguments.cancel:
        find_run(arguments.cancel).cancel()
    elif arguments.delete:
        find_run(arguments.delete).delete()
    elif arguments.rename:
        find_run(arguments.rename[0]).rename(arguments.rename[1])
    else:
        _print(list_runs())


def _print(runs: list[Run]) -> None:
    width = max((len(run.id) for run in runs), default=0)
    for run in runs:
        print(f"{run.id:{width}}  {run.status().label:24}  {run.name}")
