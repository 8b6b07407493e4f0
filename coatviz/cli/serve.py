"""`coatviz`: the dashboard."""

import argparse

lazy from streamlit.web import cli as streamlit_cli

from coatviz.paths import ROOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, metavar="N", help="serve on this port (default: 8501 or the next free)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser tab")


def main(arguments: argparse.Namespace) -> None:
    options = ["--server.port", str(arguments.port)] if arguments.port else []
    if arguments.no_browser:
        options += ["--server.headless", "true"]
    streamlit_cli.main(["run", str(ROOT / "app.py"), *options], prog_name="streamlit")
