"""The whole corpus: what rises and fades, who owns what, the teams, and the people between them."""

import pandas as pd
import streamlit as st

from coatviz.analysis import landscape
from coatviz.analysis.find import topics_about
from coatviz.figures import bars, timeline
from coatviz.figures.landscape import heatmap
from coatviz.figures.style import span
from coatviz.ui import subject
from coatviz.ui.chart import show_chart
from coatviz.ui.frame import set_up_page
from coatviz.ui.session import current_analysis
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark, plain
lazy from coatviz.analysis.network import bridges, linking

TEAMS = "A team files mostly within itself, and is named after its most prolific member."

set_up_page("Landscape", heading=True)
analysis = current_analysis()
dark = is_dark()


def show_trends() -> None:
    years = analysis.calendar.tolist()
    if len(years) < 2:
        st.info(
            f"All these patents date from {years[0]}, so there is no trend." if years else subject.NO_DATES
        )
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        usual = years[::-1].index(landscape.usual_start(analysis))
        start = st.selectbox("Since", years[:0:-1], usual, key="since", bind="query-params", width=120)
        way = st.segmented_control("Show", ["Rising", "Fading"], default="Rising", required=True)
    table, periods = landscape.trends(analysis, start), landscape.periods(analysis, start)
    show_chart(bars.changes(analysis, table, periods, way == "Rising", dark), "changes", opens_topics=True)
    columns = {
        "before_share": (span(periods.before), "The topic's share of the patents of those years."),
        "since_share": (span(periods.since), "The topic's share of the patents of those years."),
        "change": ("Change", "In percentage points."),
        "weighted_patents": (f"Patents since {start}", "Each counts by the topic's share of its words."),
        "teams": ("Driven by", TEAMS),
    }
    show_table(table if way == "Rising" else table[::-1], "Change in each topic", analysis, columns=columns)


def show_breakdown(weights: pd.DataFrame, column: str, empty: str) -> None:
    if weights.empty:
        st.info(empty)
        return
    level = st.segmented_control(
        "Detail",
        ["theme", "topic"],
        default="theme",
        required=True,
        format_func=lambda name: f"{name.title()}s",
    )
    shares, title = landscape.column_shares(analysis, weights, level), f"{level.title()}s by {column}"
    stacked = (level, column) == ("theme", "year")
    show_chart(
        timeline.themes(analysis, shares, dark)
        if stacked
        else heatmap(analysis, shares, level, title, dark, weights.sum()),
        column,
    )
    if column != "team":
        columns = {"share": ("Share", f"Of the {column}'s patents.")}
        show_table(landscape.long_form(analysis, weights, level, column), title, analysis, columns=columns)


def show_teams() -> None:
    st.caption(f"{TEAMS} Its name opens it on the network.")
    weights = landscape.by_team(analysis)
    show_breakdown(weights, "team", subject.NO_PAIRS)
    if not weights.empty:
        columns = {"topics": ("Works on", ""), "inventors": ("Leading people", "")}
        show_table(landscape.team_profiles(analysis), "The most prolific teams", analysis, columns=columns)


def show_bridges() -> None:
    if not len(analysis.corpus.pairs):
        st.info(subject.NO_PAIRS)
        return
    left, right = st.columns(2, gap="medium")
    with left:
        first = choose_side("Who links the people in", "first", "A subject, such as a technology")
    with right:
        second = choose_side("to the people in", "second", "Another subject")
    if first[1] and second[1]:
        show_links(*zip(first, second, strict=True))
        return
    columns = {
        "teams": ("Teams", TEAMS),
        "outside_team": (
            "Beyond main team",
            "Joint patents' worth of ties to people outside their main team.",
        ),
        "themes": ("Themes", "The themes of this person's pairs."),
        "outside_theme": ("Beyond main theme", "Joint patents' worth of ties outside their main theme."),
    }
    table = landscape.with_row_numbers(bridges(analysis))
    show_table(table, "People who bridge teams or themes", analysis, columns=columns, bars="outside_team")


def choose_side(label: str, key: str, hint: str) -> tuple[str, list[int]]:
    """A side's name, and its topics: those that have its words, until the analyst picks others."""
    name = st.text_input(label, max_chars=60, key=key, bind="query-params", placeholder=hint) or ""
    if not name.strip():
        return name, []
    return name, st.multiselect(
        f"Topics that count as “{plain(name)}”",
        analysis.shown_topics.index,
        topics_about(analysis, name),
        lambda topic: analysis.labels[topic],
        key=f"{key}-{name}",
        wrap=True,
        help="A topic that is on both sides counts for neither.",
        placeholder="No topic has these words. Pick some here",
    )


def show_links(names: tuple, topics: tuple) -> None:
    table = landscape.with_row_numbers(linking(analysis, *topics))
    if table.empty:
        st.info("Nobody has partners on both sides. Add topics to each that the other lacks.")
        return
    show_chart(bars.links(analysis, table, names, dark), "links")
    worth = "Joint patents' worth of ties to partners with whom this is the main topic."
    columns = {"first": (names[0], worth), "second": (names[1], worth)}
    show_table(table.drop(columns="link"), "People with partners on both sides", analysis, columns=columns)


subject.show_tabs(
    {
        "Rising and fading": show_trends,
        "By year": lambda: show_breakdown(landscape.by_year(analysis), "year", subject.NO_DATES),
        "By assignee": lambda: show_breakdown(
            landscape.by_assignee(analysis), "assignee", subject.NO_ASSIGNEES
        ),
        "Teams": show_teams,
        "Bridges": show_bridges,
    }
)
