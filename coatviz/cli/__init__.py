"""The command line. Each command is a module with `add_arguments(parser)` and `main(arguments)`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from coatviz.cli import serve
from coatviz.errors import CoatvizError
from coatviz.version import __version__
lazy from coatviz.runs import batch

COMMANDS = {
    "inspect": "show what is read from files, what is left out, and why",
    "fit": "find the topics in patent files, and save the run",
    "resume": "go on with a run that was paused or interrupted, or run it longer",
    "export": "write a run's tables, network, charts or report",
    "compare": "fit finite coAT over a range of topic counts beside infinite coAT",
    "diff": "lay two runs on one corpus side by side",
    "paper": "repeat the paper's experiment on the sample",
    "runs": "list runs, or pause, cancel, rename or delete one",
    "pack": "save a run as one file, to send to a colleague",
    "unpack": "add a packed run to the dashboard",
}


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="coatviz", description="What inventors work on together. With no command, opens the dashboard."
    )
    parser.add_argument("--version", action="version", version=f"coatviz {__version__}")
    serve.add_arguments(parser)
    parser.set_defaults(main=serve.main)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in words[:1]:  # the other commands' imports would only slow this one down
            module = importlib.import_module(f"coatviz.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(main=module.main)
    return parser


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    arguments = _parser(words).parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would otherwise pipe in a legacy code page
    try:
        code = arguments.main(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (CoatvizError, OSError) as error:
        print(f"coatviz: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print(
            "coatviz: The computer ran out of memory. Close other programs, and try again.", file=sys.stderr
        )
        return 1
    except KeyboardInterrupt as interrupt:
        print(interrupt, file=sys.stderr)
        return 130
    return code or 0


def run() -> int:
    """`main`, as a process of its own."""
    if sys.argv[1:] and sys.argv[1] in COMMANDS:
        batch.collect_garbage_rarely()
        batch.leave(main())
    return main()
