"""The exports that hold a whole run, by name."""

from collections.abc import Callable
from typing import IO, NamedTuple

from coatviz.exports.source import Source
lazy from coatviz.exports.gexf import write_gexf
lazy from coatviz.exports.report import write_report
lazy from coatviz.exports.vosviewer import write_vosviewer
lazy from coatviz.exports.workbook import write_workbook


class File(NamedTuple):
    title: str
    about: str
    suffix: str
    mime: str
    write: Callable[[Source, IO[bytes]], None]


# The lambdas put off each writer's import until it is used.
FILES = {
    "report": File(
        "Report",
        "One web page with the map, topics, settings and method. It opens offline, so it can be emailed.",
        ".html",
        "text/html",
        lambda source, stream: write_report(source, stream),
    ),
    "workbook": File(
        "Excel workbook",
        "Every table on a sheet of its own, with the run's settings on the first.",
        ".xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        lambda source, stream: write_workbook(source, stream),
    ),
    "gexf": File(
        "Gephi network",
        "The whole network as GEXF, with the map's colours and positions, and each line's topic.",
        ".gexf",
        "application/gexf+xml",
        lambda source, stream: write_gexf(source, stream),
    ),
    "vosviewer": File(
        "VOSviewer map",
        "The whole network as VOSviewer's JSON, with the map's positions and the themes as clusters.",
        ".json",
        "application/json",
        lambda source, stream: write_vosviewer(source, stream),
    ),
}
