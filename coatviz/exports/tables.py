"""Every table that can be exported, by name."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from coatviz.analysis import Analysis, landscape, network
from coatviz.analysis.naming import with_names
from coatviz.analysis.tables import TABLES as RESULT_TABLES
from coatviz.exports import by_model
from coatviz.exports.source import Source
lazy from coatviz.runs.comparison import comparison_of, scores


class Table(NamedTuple):
    about: str
    make: Callable[[Source], pd.DataFrame]
    only_with: str = ""
    """What the run must have: see `Source.has`."""


def tables_of(source: Source) -> dict[str, Table]:
    return {name: table for name, table in TABLES.items() if source.has(table.only_with)}


def _teams(analysis: Analysis) -> pd.DataFrame:
    """Every team: a group of people who mostly file with each other."""
    table = network.teams(analysis).drop(columns="name")
    table.insert(0, "team", table.index)
    return with_names(analysis, table)


def _bridges(analysis: Analysis) -> pd.DataFrame:
    """People with ties to several teams or themes."""
    return with_names(analysis, landscape.with_row_numbers(network.bridges(analysis)))


def _of_analysis(make: Callable[[Analysis], pd.DataFrame], only_with: str = "") -> Table:
    return Table(
        (make.__doc__ or "").strip().partition("\n")[0], lambda source: make(source.analysis), only_with
    )


TABLES = {
    **{
        name: _of_analysis(make)
        for name, make in (RESULT_TABLES | {"teams": _teams, "bridges": _bridges}).items()
    },
    **{name: _of_analysis(make, "dates") for name, make in by_model.TIME_TABLES.items()},
    **{name: _of_analysis(make, "influence") for name, make in by_model.INFLUENCE_TABLES.items()},
    "comparison": Table(
        "The perplexity of each run in this run's comparison.",
        lambda source: scores(comparison_of(source.run)),
        "comparison",
    ),
    "trace": Table(
        "Each chain's topic count and perplexity, sweep by sweep.", lambda source: source.run.trace()
    ),
}
