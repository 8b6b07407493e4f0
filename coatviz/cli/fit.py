"""`coatviz fit`: from files to a finished run."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path

from coatviz.cli import reading_aside, sources
from coatviz.cli.watching import report, watch
from coatviz.model import DETAILS, MODELS, Settings
from coatviz.runs.launch import fit_here, start_run
from coatviz.runs.library import check_unused, name_for_files
lazy from coatviz.corpus import Corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_arguments(parser)
    add = parser.add_argument
    add("--out", type=Path, metavar="RUN", help="a new folder for the run (default: one in COATVIZ_HOME)")
    add("--name", help="the run's name in the dashboard")
    add("--background", action="store_true", help="print the run's folder and return at once")
    add("--quiet", action="store_true", help="show no progress")
    add = parser.add_argument_group("model").add_argument
    add("--model", choices=MODELS, help=f"default: {Settings.model}")
    add("--detail", choices=DETAILS, help=f"how finely topics are split (default: {Settings.detail})")
    add("--topics", type=int, metavar="K", help="a fixed topic count, for the finite and influence models")
    add("--start-topics", type=int, metavar="K", help="start every chain at K topics (default: far apart)")
    add("--chains", type=int, metavar="N", help=f"independent chains (default: {Settings.chains})")
    add("--sweeps", type=int, metavar="N", help="stop after N, warm-up included (default: when chains agree)")
    add("--seed", type=int, metavar="S", help=f"default: {Settings.seed}")
    add("--beta", type=float, help="the topics' smoothing, in place of the one that --detail gives")
    add("--alpha", type=float, help="hold alpha at this value (default: resample it)")
    add("--gamma", type=float, help="hold gamma at this value (default: resample it)")
    add("--hold-out", choices=("words", "patents"), help="what perplexity is scored on (default: words)")


def main(arguments: argparse.Namespace) -> None:
    given = {field.name: getattr(arguments, field.name, None) for field in fields(Settings)}
    settings = Settings(**{name: value for name, value in given.items() if value is not None})
    if arguments.out:
        check_unused(arguments.out)  # before the files are read, which may take long
    source, name, path = name_for_files(arguments.files), arguments.name, arguments.out
    with watch(arguments.quiet) as progress:

        def load() -> Corpus:
            corpus = (sources if arguments.background else reading_aside).load(arguments, progress.step)
            for note in () if arguments.quiet else corpus.notes:
                print(note, file=sys.stderr)
            return corpus

        if arguments.background:
            run = start_run(load(), settings, corpus_name=source, name=name, path=path)
        else:  # no variable here holds the corpus, so that the worker can free it
            run = fit_here(
                load(), settings, corpus_name=source, name=name, path=path, listener=progress.status
            )
    if arguments.background:
        print(run.path)
    else:
        report(run)
