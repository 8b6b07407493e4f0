"""Every chart that can be exported, by name."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd
lazy import plotly.graph_objects as go

from coatviz.analysis import influence, landscape, palette, people
from coatviz.analysis.focus import Focus
from coatviz.analysis.network import Filters
from coatviz.analysis.portfolio import Portfolio
from coatviz.errors import CoatvizError
from coatviz.exports.source import Source
lazy from coatviz.figures import bars, timeline, trace
lazy from coatviz.figures.comparison import perplexity_by_topics
lazy from coatviz.figures.influence import arrow_scene, influencers, leanings
lazy from coatviz.figures.landscape import heatmap
lazy from coatviz.figures.lifetimes import pair_shift, ridges
lazy from coatviz.figures.map import map_figure, network_figure
lazy from coatviz.figures.topic_map import topic_map
lazy from coatviz.runs.comparison import comparison_of, scores


@dataclass(frozen=True)
class Choice:
    """What a chart is about, and how it looks."""

    filters: Filters = field(default_factory=Filters)
    """All of them shape the map. Other charts read the topic, theme or inventor."""
    partner: int | None = None
    """With the inventor, a pair."""
    since: int | None = None
    dark: bool = False


type Maker = Callable[[Source, Choice], go.Figure]

_SUBJECT = ("topic", "theme")
_NEEDED = {"": (), "subject": _SUBJECT, "inventor": ("inventor",), "pair": ("inventor", "partner")}
_MAP = (
    *_SUBJECT,
    "team",
    "inventor",
    "depth",
    "spread",
    "years",
    "assignee",
    "min_patents",
    "min_confidence",
)


class Chart(NamedTuple):
    about: str
    make: Maker
    needs: str = ""
    """What must be chosen: "subject" (a topic or a theme), "inventor" or "pair"."""
    only_with: str = ""
    """What the run must have: see `Source.has`."""
    allows: tuple[str, ...] = ()
    """What else may be chosen."""

    @property
    def options(self) -> tuple[str, ...]:
        """The options of `choose` that it reads."""
        return (*_NEEDED[self.needs], *self.allows, "dark")


def named_chart(name: str) -> Chart:
    if name not in CHARTS:
        raise CoatvizError(f"There is no chart named {name!r}. Choose from: {', '.join(CHARTS)}.")
    return CHARTS[name]


def chart(source: Source, name: str, choice: Choice | None = None) -> go.Figure:
    return named_chart(name).make(source, choice or Choice())


def _need(present: object, lack: str) -> None:
    if not present:
        raise CoatvizError(f"This chart cannot be drawn: {lack}.")


def _need_pairs(source: Source) -> None:
    _need(len(source.analysis.corpus.pairs), "every patent has a single inventor, so there are no pairs")


def _need_dates(source: Source, years: int = 1) -> None:
    _need(len(source.analysis.calendar), "the patents have no dates")
    _need(len(source.analysis.calendar) >= years, "the patents are all of one year")


def _map(source: Source, choice: Choice) -> go.Figure:
    _need_pairs(source)
    return network_figure(source.analysis, choice.filters, choice.dark)


def _themes_by_year(source: Source, choice: Choice) -> go.Figure:
    _need_dates(source)
    analysis = source.analysis
    return timeline.themes(
        analysis, landscape.column_shares(analysis, landscape.by_year(analysis), "theme"), choice.dark
    )


def _topics_by(column: str, lack: str) -> Maker:
    weigh = {"year": landscape.by_year, "assignee": landscape.by_assignee, "team": landscape.by_team}

    def make(source: Source, choice: Choice) -> go.Figure:
        weights: pd.DataFrame = weigh[column](source.analysis)  # type: ignore[operator]
        _need(not weights.empty, lack)
        shares = landscape.column_shares(source.analysis, weights, "topic")
        return heatmap(source.analysis, shares, "topic", f"Topics by {column}", choice.dark)

    return make


def _changes(source: Source, choice: Choice, rising: bool) -> go.Figure:
    _need_dates(source, 2)
    analysis, years = source.analysis, source.analysis.calendar
    start = choice.since or landscape.usual_start(analysis)
    _need(
        years[0] < start <= years[-1], f"the first year of the change must be from {years[1]} to {years[-1]}"
    )
    trends, periods = landscape.trends(analysis, start), landscape.periods(analysis, start)
    return bars.changes(analysis, trends, periods, rising, choice.dark)


def _subject(source: Source, choice: Choice) -> tuple[Focus, str, str]:
    """The chosen topic's or theme's patents, name and colour."""
    _need_dates(source)
    analysis, topic, theme = source.analysis, choice.filters.topic, choice.filters.theme
    if topic is not None:
        return (
            Focus.of_topics(analysis, [topic]),
            analysis.labels[topic],
            analysis.colours(choice.dark)[topic],
        )
    if theme is None:
        raise CoatvizError("This chart needs a topic or a theme.")
    focus = Focus.of_topics(analysis, np.asarray(choice.filters.chosen_topics(analysis)).tolist())
    return focus, analysis.themes["label"][theme], palette.theme_colours(choice.dark)[theme]


def _trend(source: Source, choice: Choice) -> go.Figure:
    focus, name, colour = _subject(source, choice)
    return timeline.trend(focus.by_year(), name, colour, choice.dark)


def _leading_pairs(source: Source, choice: Choice) -> go.Figure:
    focus, name, colour = _subject(source, choice)
    _need(focus.pairs()["first_year"].notna().any(), "no pair has a dated patent on this subject")
    return timeline.leading_pairs(focus, name, colour, choice.dark)


def _person(source: Source, inventor: int | None, lack: str = "an inventor") -> tuple[int, str]:
    if inventor is None:
        raise CoatvizError(f"This chart needs {lack}.")
    return inventor, source.analysis.corpus.inventors["name"].iat[inventor]


def _inventor_topics(source: Source, choice: Choice) -> go.Figure:
    inventor, name = _person(source, choice.filters.inventor)
    return bars.subjects(source.analysis, people.subjects(source.analysis, inventor), name, choice.dark)


def _inventor_years(source: Source, choice: Choice) -> go.Figure:
    inventor, name = _person(source, choice.filters.inventor)
    weights = Portfolio.of_inventor(source.analysis, inventor).by_year()
    _need(weights.to_numpy().any(), "this inventor's patents have no dates")
    return timeline.profile(source.analysis, weights, f"{name}: topics by year", choice.dark)


def _pair(source: Source, choice: Choice) -> tuple[Portfolio, str]:
    (a, first), (b, second) = (
        _person(source, one, "an inventor and a partner") for one in (choice.filters.inventor, choice.partner)
    )
    joint = people.joint_work(source.analysis, a, b)
    _need(a != b and len(joint), "these two have no joint patent")
    return joint, f"{first} & {second}"


def _pair_topics(source: Source, choice: Choice) -> go.Figure:
    joint, names = _pair(source, choice)
    return bars.mixture(source.analysis, joint.mixture, f"What {names} work on", choice.dark)


def _pair_shift(source: Source, choice: Choice) -> go.Figure:
    joint, names = _pair(source, choice)
    _need(joint.by_year().to_numpy().any(), "this pair's patents have no dates")
    return pair_shift(joint, names, choice.dark)


def _lifetimes(source: Source, choice: Choice) -> go.Figure:
    _need_dates(source, 2)
    return ridges(source.analysis, choice.filters.chosen_topics(source.analysis), choice.dark)


def _comparison(source: Source, choice: Choice) -> go.Figure:
    return perplexity_by_topics(scores(comparison_of(source.run)), source.run.settings.hold_out, choice.dark)


def _trace(source: Source) -> pd.DataFrame:
    table = source.run.trace()
    _need(len(table), "the run has no sweeps yet")
    return table


CHARTS = {
    "map": Chart("The co-inventor map", _map, allows=_MAP),
    "topic-map": Chart("Topics, placed by likeness", lambda s, c: topic_map(s.analysis, c.dark)),
    "themes-by-year": Chart("Themes by year", _themes_by_year),
    "topics-by-year": Chart("Topics by year", _topics_by("year", "the patents have no dates")),
    "topics-by-assignee": Chart("Topics by assignee", _topics_by("assignee", "no patent names an assignee")),
    "topics-by-team": Chart("Topics by team", _topics_by("team", "every patent has a single inventor")),
    "rising": Chart("Rising topics", lambda s, c: _changes(s, c, rising=True), allows=("since",)),
    "fading": Chart("Fading topics", lambda s, c: _changes(s, c, rising=False), allows=("since",)),
    "trend": Chart("A subject by year", _trend, "subject"),
    "leading-pairs": Chart("A subject's leading pairs", _leading_pairs, "subject"),
    "inventor-topics": Chart("An inventor's topics and partners", _inventor_topics, "inventor"),
    "inventor-years": Chart("An inventor's topics by year", _inventor_years, "inventor"),
    "pair-topics": Chart("A pair's topics", _pair_topics, "pair"),
    "pair-shift": Chart("How a pair's shared interest moved", _pair_shift, "pair"),
    "lifetimes": Chart("When each topic lived", _lifetimes, only_with="dates", allows=_SUBJECT),
    "influence-leaders": Chart(
        "Who influences others most",
        lambda s, c: influencers(s.analysis, c.filters, c.dark),
        only_with="influence",
        allows=_SUBJECT,
    ),
    "influence-mix": Chart(
        "Collaborators or cited work",
        lambda s, c: leanings(s.analysis, influence.leanings(s.analysis), c.dark),
        only_with="influence",
    ),
    "influence-map": Chart(
        "The map of influence",
        lambda s, c: map_figure(arrow_scene(s.analysis, c.filters), c.dark),
        only_with="influence",
        allows=(*_SUBJECT, "inventor"),
    ),
    "perplexity-by-k": Chart("Perplexity against the number of topics", _comparison, only_with="comparison"),
    "topic-count": Chart("Topic count by sweep", lambda s, c: trace.topic_count(_trace(s), c.dark)),
    "perplexity": Chart("Perplexity by sweep", lambda s, c: trace.perplexity(_trace(s), c.dark)),
}
