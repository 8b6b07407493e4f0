"""`coatviz unpack`: open a colleague's run."""

import argparse

from coatviz.runs.archive import unpack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file made by `coatviz pack` or on the Train page")


def main(arguments: argparse.Namespace) -> None:
    print(unpack(arguments.file, arguments.file).path)
