"""The map's filters. The theme, topic, team and inventor are in the address, so a view can be bookmarked."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from coatviz.analysis import Analysis
from coatviz.analysis.assignees import assignees
from coatviz.analysis.lookup import inventor_row, theme_row, topic_row
from coatviz.analysis.matrices import largest
from coatviz.analysis.network import Filters
from coatviz.analysis.network.teams import team_row
from coatviz.figures.map.coinventors import is_large
from coatviz.ui.links import address
from coatviz.ui.map import Pick

SEARCH = "map_search"
ASSIGNEES_LISTED = 2000
DEPTHS = (1, 2, 3, 4)
_SPREAD = "map_spread"


def link_to(**changes: object) -> str:
    """This view's address, with some parts changed. None drops one."""
    query = st.query_params.to_dict() | changes
    return address("network", **{name: value for name, value in query.items() if value is not None})


def move_to(**changes: object) -> None:
    """As `link_to`, for a callback."""
    for name, value in changes.items():
        if value is None:
            st.query_params.pop(name, None)
        else:
            st.query_params[name] = str(value)


def follow_legend(pick: Pick, filters: Filters) -> bool:
    """Act on a click if it was on the legend, and say whether it was."""
    match pick:
        case ("theme", theme):
            move_to(theme=theme, topic=None)
        case ("topic", topic):
            move_to(topic=None if topic == filters.topic else topic)
        case ("all", _):
            move_to(theme=None, topic=None)
        case _:
            return False
    return True


def draw_filters(analysis: Analysis, scope: str) -> Filters:
    """`scope` keeps one run's choices from another's."""
    linked = linked_filters(analysis)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.title("Network", anchor=False, width="content")
        draw_subject(analysis, linked)
        if st.session_state.get("map_searched_from") != linked.inventor:
            st.session_state.update({"map_searched_from": linked.inventor, SEARCH: ""})
        st.text_input(
            "Find an inventor",
            key=SEARCH,
            placeholder="Find an inventor",
            label_visibility="collapsed",
            icon=":material/search:",
            live=True,
        )
        with st.popover("More filters", icon=":material/tune:", wrap=False):
            filters = _draw_more(analysis, linked, scope)
    return replace(filters, spread=st.session_state.get(_SPREAD, False)) if filters.close_up else filters


def draw_subject(analysis: Analysis, linked: Filters) -> None:
    """The choice of a theme, and of a topic in it."""
    topics = analysis.shown_topics
    if linked.theme is not None:
        topics = topics[topics["theme"] == linked.theme]
    _choose("theme", linked.theme, analysis.themes["label"].to_dict(), topic=None)
    _choose("topic", linked.topic, topics["label"].to_dict())


def draw_close_up(analysis: Analysis, filters: Filters) -> None:
    """While the map shows one neighbourhood or team: the way back, and the depth."""
    if not filters.close_up:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Whole map",
            icon=":material/arrow_back:",
            on_click=lambda: move_to(inventor=None, team=None, depth=None),
        )
        if not is_large(analysis):
            st.toggle("Spread out", key=_SPREAD)
    if filters.inventor is not None:
        st.session_state["map_depth"] = filters.depth
        st.segmented_control(
            "Steps from this inventor",
            DEPTHS,
            key="map_depth",
            help="1 shows their co-inventors, 2 adds those people’s co-inventors, and so on.",
            on_change=lambda: move_to(depth=st.session_state["map_depth"]),
        )


def linked_filters(analysis: Analysis) -> Filters:
    """What the address asks for. A part that this run lacks is dropped, with a word of why."""
    query = st.query_params

    def shown_topic() -> int | None:
        topic = topic_row(analysis, query["topic"])
        return topic if topic is not None and analysis.allowed[topic] else None

    readers = {
        "theme": lambda: theme_row(analysis, query["theme"]),
        "topic": shown_topic,
        "team": lambda: team_row(analysis, query["team"]),
        "inventor": lambda: inventor_row(analysis.corpus, query["inventor"]),
        "depth": lambda: {str(depth): depth for depth in DEPTHS}.get(query["depth"]),
    }
    found: dict[str, Any] = {name: read() for name, read in readers.items() if name in query}
    for name in [name for name, value in found.items() if value is None]:
        st.warning(f"The {name} in this link is hidden or not in this run, so the map leaves it out.")
        del found[name], query[name]
    if "topic" in found and found.get("theme") != analysis.topic_themes[found["topic"]]:
        found.pop("theme", None)
    return Filters(**found)


def _choose(name: str, current: int | None, labels: dict[int, str], **also: None) -> None:
    key = f"map_{name}"
    st.session_state[key] = current
    st.selectbox(
        name.capitalize(),
        labels,
        index=None,
        format_func=lambda number: labels[number],
        key=key,
        placeholder=f"All {name}s",
        filter_mode="contains",
        label_visibility="collapsed",
        on_change=lambda: move_to(**{name: st.session_state[key]}, **also),
    )


def _draw_more(analysis: Analysis, linked: Filters, scope: str) -> Filters:
    chosen: dict[str, Any] = {}
    if len(calendar := analysis.calendar) > 1:
        span = int(calendar[0]), int(calendar[-1])
        explanation = "Only patents of these years count towards a line’s width and colour."
        years = st.slider("Years", *span, span, key=f"map_years_{scope}", help=explanation, width=340)
        chosen["years"] = None if years == span else years
    owners = assignees(analysis.corpus)
    if len(owners.names) > 1:
        listed = owners.names[largest(np.diff(owners.documents.indptr), ASSIGNEES_LISTED)].tolist()
        named = st.multiselect(
            "Assignees",
            listed,
            key=f"map_assignees_{scope}",
            placeholder="All assignees",
            accept_new_options=len(listed) < len(owners.names),
            width=340,
        )
        chosen["assignees"] = tuple(named)
    chosen["min_patents"] = st.number_input("Joint patents, at least", 1, key=f"map_joint_{scope}", width=340)
    explanation = "How likely another run is to give the line the same topic."
    percent = st.slider(
        "Confidence, at least", 0, 100, 0, 5, "%d%%", key=f"map_sure_{scope}", help=explanation, width=340
    )
    chosen["only_chosen"] = st.toggle("Hide the grey lines of other topics", key=f"map_only_{scope}")
    return replace(linked, min_confidence=percent / 100, **chosen)
