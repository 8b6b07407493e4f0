"""When each topic lived, how pairs' interests moved, and the network period by period."""

from dataclasses import replace

import streamlit as st

from coatviz.analysis import lifetimes, lookup, shifts
from coatviz.analysis.naming import names_of
from coatviz.analysis.portfolio import Portfolio
from coatviz.figures.lifetimes import pair_shift, ridges
from coatviz.figures.style import span
from coatviz.ui import subject
from coatviz.ui.chart import show_chart
from coatviz.ui.frame import set_up_page
from coatviz.ui.network.controls import draw_subject, linked_filters
from coatviz.ui.network.explorer import draw_explorer
from coatviz.ui.session import current_analysis, empty_state
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark

set_up_page("Time", heading=True)
analysis = current_analysis()
if lack := lifetimes.lack_of_years(analysis):
    empty_state("Nothing to show over time", lack, "pages/corpus.py", "Load other patents")
filters = linked_filters(analysis)


def show_lives() -> None:
    with st.container(horizontal=True):
        draw_subject(analysis, filters)
    show_chart(ridges(analysis, filters.chosen_topics(analysis), is_dark()), "lifetimes")
    if analysis.result.topic_dates is None:
        st.caption("To tell apart like topics of different eras, train the model “Infinite coAT over time”.")
    columns = {
        "first_year": ("From", "A tenth of the topic had appeared by this year."),
        "middle_year": ("Middle", "Half of the topic had appeared by this year."),
        "last_year": ("To", "Nine tenths of the topic had appeared by this year."),
        "peak_year": ("Peak", "The year with most of it."),
    }
    show_table(lifetimes.lives(analysis), "Each topic's years", analysis, columns=columns)


def show_shifts() -> None:
    table = shifts.shifts(analysis)
    if table.empty:
        st.info("No pair has filed together in two different years.")
        return
    left, right = st.columns(2)
    if search := left.text_input("Search by one name, or both", type="search", live=True, max_chars=200):
        table = table[lookup.pairs_named(analysis, search)[table.index]]
    offered = table.head(lookup.FOUND)
    both = names_of(analysis, "inventor", offered["a"]) + " & " + names_of(analysis, "inventor", offered["b"])
    names = dict(zip(offered.index, both, strict=True))
    if (pair := right.selectbox("Pair", names, format_func=names.__getitem__)) is not None:
        show_chart(pair_shift(Portfolio.of_pair(analysis, pair), names[pair], is_dark()), "shift")
    columns = {
        "early_topic": ("At first", "The main topic in the earlier half of their years."),
        "late_topic": ("Later", "The main topic in the later half of their years."),
        "moved_share": (
            "Moved",
            "How much of their mix of topics changed. Pairs with few patents rank lower.",
        ),
    }
    empty = "No pair of that name has filed together in two different years."
    show_table(table, "Pairs whose shared interest moved most", analysis, columns=columns, empty=empty)


def show_periods() -> None:
    if not len(analysis.corpus.pairs):
        st.info(subject.NO_PAIRS)
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        usual = shifts.PERIOD_LENGTHS.index(shifts.usual_length(analysis))
        length = st.selectbox("Years in a period", shifts.PERIOD_LENGTHS, usual, width=130)
        periods = {span(years): years for years in shifts.periods(analysis, length)}
        period = next(reversed(periods))
        if len(periods) > 1:
            period = st.select_slider("Period", list(periods), period, help="Each person keeps one place.")
    draw_explorer(analysis, replace(filters, years=periods[period]))
    columns = {"new_pairs": ("New pairs", "Pairs whose first joint patent is of this period.")}
    show_table(shifts.network_periods(analysis, length), "The network by period", analysis, columns=columns)


subject.show_tabs(
    {"When topics lived": show_lives, "How pairs moved": show_shifts, "Network by period": show_periods}
)
