"""From what a user types to what a chart is about."""

from collections.abc import Callable, Sequence
from typing import Any

lazy import plotly.graph_objects as go

from coatviz.analysis import Analysis, lookup
from coatviz.analysis.assignees import assignees
from coatviz.analysis.network import Filters
from coatviz.analysis.network.teams import team_row
from coatviz.errors import CoatvizError
from coatviz.exports.charts import Choice, named_chart
from coatviz.exports.source import Source


def chosen_chart(source: Source, name: str, **options: Any) -> go.Figure:
    """An option that the chart would ignore is refused, or the whole corpus would pass for a part of it."""
    chart = named_chart(name)
    if unread := [option for option in options if option not in chart.options]:
        raise CoatvizError(f"The chart {name} takes no {unread[0]}. It takes: {', '.join(chart.options)}.")
    if {"topic", "theme"} <= {option for option, value in options.items() if value is not None}:
        raise CoatvizError("Choose a topic or a theme, not both.")
    return chart.make(source, choose(source, **options))


def choose(
    source: Source,
    *,
    topic: int | str | None = None,
    theme: int | str | None = None,
    team: int | str | None = None,
    inventor: str | None = None,
    partner: str | None = None,
    depth: int = 1,
    spread: bool = False,
    years: Sequence[int] = (),
    assignee: str | Sequence[str] = (),
    min_patents: int = 1,
    min_confidence: float = 0,
    since: int | None = None,
    dark: bool = False,
) -> Choice:
    """Topics, themes and teams are numbered as in the exported tables. People are given by id or by name."""
    if not 0 <= min_confidence <= 1:
        raise CoatvizError(f"The least confidence must be from 0 to 1, not {min_confidence}.")
    if years and not len(source.analysis.calendar):
        raise CoatvizError("The patents have no dates, so years cannot be chosen.")
    owners = (assignee,) if isinstance(assignee, str) else tuple(assignee)
    for name in owners:
        if name not in assignees(source.analysis.corpus).names:
            raise CoatvizError(f"No patent's assignee is {name!r}. Spell it as the patents table does.")
    filters = Filters(
        topic=_numbered(source, "topic", topic, lookup.topic_row),
        theme=_numbered(source, "theme", theme, lookup.theme_row),
        team=_numbered(source, "team", team, team_row),
        inventor=_inventor(source, inventor),
        depth=depth,
        spread=spread,
        years=(min(years), max(years)) if years else None,
        assignees=owners,
        min_patents=min_patents,
        min_confidence=min_confidence,
    )
    return Choice(filters, _inventor(source, partner), since, dark)


def _numbered(
    source: Source, kind: str, number: int | str | None, find: Callable[[Analysis, str], int | None]
) -> int | None:
    if number is None:
        return None
    if (row := find(source.analysis, str(number))) is None:
        table = "teams" if kind == "team" else "topics"
        raise CoatvizError(f"This run has no {kind} {number}. The {table} table lists them.")
    return row


def _inventor(source: Source, who: str | None) -> int | None:
    if who is None:
        return None
    analysis = source.analysis
    if (row := lookup.inventor_row(analysis.corpus, who)) is not None:
        return row
    rows = lookup.named_inventors(analysis, who, whole_words=True)
    if len(rows) == 1:
        return int(rows[0])
    if not len(rows):
        raise CoatvizError(f"No inventor has the id or name {who!r}. The inventors table lists them.")
    some = analysis.corpus.inventors.iloc[rows[:5]]
    listed = ", ".join(f"{person.inventor} ({person.name})" for person in some.itertuples())
    raise CoatvizError(f"Several inventors match {who!r}. Give an id, such as: {listed}.")
