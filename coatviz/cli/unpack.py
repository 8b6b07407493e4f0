"""`coatviz unpack`: open a colleague's run."""

import argparse
from pathlib import Path

from coatviz.errors import CoatvizError
from coatviz.runs.archive import unpack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file made by `coatviz pack` or on the Train page")


def main(arguments: argparse.Namespace) -> None:
    if not (file := Path(arguments.file).expanduser()).is_file():
        raise CoatvizError(f"There is no file at {file}.")
    print(unpack(file, arguments.file).path)
