"""The whole corpus: what rises and fades, who owns what, the teams, and the people between them."""

import pandas as pd
import streamlit as st

from coatviz.analysis import landscape, lookup
from coatviz.figures import bars, timeline
from coatviz.figures.landscape import heatmap
from coatviz.figures.style import span
from coatviz.ui import subject
from coatviz.ui.chart import show_chart
from coatviz.ui.frame import set_up_page
from coatviz.ui.session import current_analysis
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark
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
        timeline.themes(analysis, shares, dark) if stacked else heatmap(analysis, shares, level, title, dark),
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
    choices = lookup.subject_choices(analysis)
    sides = [
        column.multiselect(
            label,
            choices,
            format_func=choices.__getitem__,
            key=label,
            placeholder="Type a word; pick topics or themes",
            filter_mode="contains",
            persist_state="session",
        )
        for column, label in zip(st.columns(2), ("Who links the people in", "to the people in"), strict=True)
    ]
    if all(sides):
        show_links(*sides)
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


def show_links(first: list[str], second: list[str]) -> None:
    topics = [lookup.topics_of(analysis, side) for side in (first, second)]
    table = landscape.with_row_numbers(linking(analysis, *topics))
    if table.empty:
        st.info(
            "Nobody has partners on both sides. Try themes, which are wider than topics, and that differ."
        )
        return
    names = lookup.subjects_name(analysis, first), lookup.subjects_name(analysis, second)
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
