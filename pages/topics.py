"""All topics, one theme, or one topic: the paper's Table 2."""

import streamlit as st
from markupsafe import Markup

from coatviz.analysis import editing, lookup, palette
from coatviz.analysis.focus import Focus
from coatviz.analysis.topic import USUAL_WEIGHT, overview, theme_contents, top_pairs, top_words
from coatviz.figures import timeline
from coatviz.figures.topic_map import topic_map
from coatviz.runs import Run
from coatviz.ui import subject
from coatviz.ui.chart import show_chart
from coatviz.ui.editor import show_editor, show_undo
from coatviz.ui.frame import set_up_page
from coatviz.ui.glossary import THETA
from coatviz.ui.links import Links, dot, go_to, link, one_use_key
from coatviz.ui.session import current_analysis, current_run
from coatviz.ui.table import show_table
from coatviz.ui.text import show_html

set_up_page("Topics")
analysis, run = current_analysis(), current_run()
assert run
links = Links(analysis)
topic = lookup.topic_row(analysis, st.query_params.get("topic", ""))
theme = lookup.theme_row(analysis, st.query_params.get("theme", ""))


def show_toolbar(run: Run) -> None:
    choices = lookup.subject_choices(analysis)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Topics", anchor=False, width="content")
        chosen = st.selectbox(
            "Go to a topic or theme",
            choices,
            None,
            choices.__getitem__,
            key=one_use_key("go-to"),
            placeholder="Go to a topic or theme: type any of its words",
            label_visibility="collapsed",
            filter_mode="contains",
        )
        if topic is not None:
            show_editor(run, analysis, topic)
        show_undo(run, analysis)
    if chosen:
        go_to("topics", **dict([chosen.split("=")]))


def show_list() -> None:
    table = overview(analysis, analysis.shown_topics)
    show_table(table, "Topics, largest first", analysis, rows=20, bars="share")


def show_map() -> None:
    show_chart(topic_map(analysis, links.dark), "topic-map", opens_topics=True)
    show_html(
        Markup('<p class="key">Themes: {}</p>').format(links.several("theme", analysis.themes.index)), "key"
    )


def show_themes() -> None:
    st.caption("Topics that share words, patents and people form a theme. The network is coloured by theme.")
    show_table(theme_contents(analysis), "Themes", analysis, rows=palette.THEME_COUNT, bars="share")


def show_edits() -> None:
    hidden = overview(analysis, analysis.topics[analysis.topics["hidden"]])
    advice = "None yet. Open a topic and choose Edit topic to rename, merge or hide it."
    show_table(editing.history(analysis), "Your edits", empty=advice)
    show_table(hidden, "Hidden topics", analysis)


def show_overview() -> None:
    if "topic" in st.query_params or "theme" in st.query_params:
        st.warning("This run has no such topic or theme. Here are the ones that it has.")
    shown = analysis.shown_topics
    st.caption(
        f"A topic is a set of words that go together. This run has {shown['major'].sum()} major and "
        f"{(~shown['major']).sum()} small, in {len(analysis.themes)} themes."
    )
    subject.show_tabs({"List": show_list, "Map": show_map, "Themes": show_themes, "Edits": show_edits})


@st.fragment
def show_words(topic: int) -> None:
    weight = st.slider(
        "Word order: distinctive ↔ frequent",
        0.0,
        1.0,
        USUAL_WEIGHT,
        0.1,
        format="%.1f",
        key="relevance",
        help="Relevance. At 1, the topic's most probable words come first. At 0, those most its own.",
    )
    columns = {"probability": ("Probability", "The chance of this word, among the topic's words.")}
    show_table(top_words(analysis, topic, 50, weight), "Top words", columns=columns, bars="probability")


def show_table_two(topic: int, focus: Focus) -> None:
    words, pairs = st.columns([2, 3], gap="medium")
    with words:
        show_words(topic)
    with pairs:
        table = top_pairs(analysis, topic).drop(columns="last_year")
        columns = subject.LEADER_COLUMNS | THETA
        show_table(table, "Top pairs", analysis, columns=columns, empty="No pair works on this topic.")
    show_table(focus.patents(), "Typical patents", analysis, rows=5)


def show_trend(focus: Focus, name: str, colour: str) -> None:
    years = focus.by_year()
    if years.empty:
        st.info(subject.NO_DATES)
        return
    show_chart(timeline.trend(years, name, colour, links.dark), "trend")
    show_table(years[::-1], "By year", columns={"share": ("Share of the year's patents", "")})


def show_topic(topic: int) -> None:
    row, focus, colour = analysis.topics.loc[topic], Focus.of_topics(analysis, [topic]), links.colours[topic]
    subject.show_heading(
        subject.trail(link("All topics", "topics"), subject.on_the_network(topic=topic)),
        dot(colour) + row["label"] + (" (hidden)" if row["hidden"] else ""),
        {
            "Share": f"{row['share']:.1%}" if row["major"] else f"{row['share']:.2%}",
            "Weighted patents": f"{row['patents']:,.0f}",
            "Recurrence": f"{row['recurrence']:.0%}" if row["recurrence"] >= 0 else "",
            "Theme": links.theme(row["theme"]),
        },
    )
    subject.show_tabs(
        {
            "Words and pairs": lambda: show_table_two(topic, focus),
            "Who leads": lambda: subject.show_leaders(focus, row["label"], colour),
            "Trend": lambda: show_trend(focus, row["label"], colour),
        }
    )


def show_theme(theme: int) -> None:
    row, colour = analysis.themes.loc[theme], palette.theme_colours(links.dark)[theme]
    topics = analysis.shown_topics.groupby("theme").groups[theme].tolist()
    focus, table = Focus.of_topics(analysis, topics), overview(analysis, analysis.topics.loc[topics])
    subject.show_heading(
        subject.trail(link("All themes", "topics", view="Themes"), subject.on_the_network(theme=theme)),
        dot(colour) + f"Theme: {row['label']}",
        {"Share": f"{row['share']:.1%}", "Topics": len(topics)},
    )
    subject.show_tabs(
        {
            "Topics": lambda: show_table(table, "Topics in this theme", analysis, rows=20, bars="share"),
            "Who leads": lambda: subject.show_leaders(focus, row["label"], colour),
            "Trend": lambda: show_trend(focus, row["label"], colour),
        }
    )


show_toolbar(run)
if topic is not None:
    show_topic(topic)
elif theme is not None:
    show_theme(theme)
else:
    show_overview()
