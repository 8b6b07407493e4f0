"""The map's filters. They are kept in the address, so a view can be bookmarked."""

import re
from collections.abc import Callable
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
_CONFIDENCES = [percent / 100 for percent in range(0, 101, 5)]
_COUNT = re.compile("[1-9][0-9]{0,5}")


def link_to(**changes: object) -> str:
    """This view's address, with some parts changed. None drops one."""
    query = {name: st.query_params.get_all(name) for name in st.query_params} | changes
    return address("network", **{name: value for name, value in query.items() if value is not None})


def move_to(**changes: object) -> None:
    """As `link_to`, for a callback."""
    for name, value in changes.items():
        if value is None:
            st.query_params.pop(name, None)
        else:
            st.query_params[name] = value if isinstance(value, list) else str(value)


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


def draw_filters(analysis: Analysis) -> Filters:
    linked = linked_filters(analysis)
    filters = replace(linked, **_linked_limits(analysis))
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
            _draw_more(analysis, filters)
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
        st.segmented_control(
            "Steps from this inventor",
            DEPTHS,
            help="1 shows their co-inventors, 2 adds those people’s co-inventors, and so on.",
            **_bound("depth", filters.depth, lambda depth: depth),
        )


def linked_filters(analysis: Analysis) -> Filters:
    """The subject and the people that the address asks for."""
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
    found = _read(readers)
    if "topic" in found and found.get("theme") != analysis.topic_themes[found["topic"]]:
        found.pop("theme", None)
    return Filters(**found)


def _linked_limits(analysis: Analysis) -> dict[str, Any]:
    """What the address asks of "More filters"."""
    query = st.query_params

    def years() -> tuple[int, int] | None:
        first, _, last = query["years"].partition("-")
        calendar = analysis.calendar
        known = {str(year) for year in range(calendar[0], calendar[-1] + 1)} if len(calendar) else set()
        return (int(first), int(last)) if {first, last} <= known and first <= last else None

    def owners() -> tuple[str, ...] | None:
        named = tuple(query.get_all("assignees"))
        return named if all(name in assignees(analysis.corpus).names for name in named) else None

    return _read(
        {
            "years": years,
            "assignees": owners,
            "min_patents": lambda: (
                int(query["min_patents"]) if _COUNT.fullmatch(query["min_patents"]) else None
            ),
            "min_confidence": lambda: {str(step): step for step in _CONFIDENCES}.get(query["min_confidence"]),
            "only_chosen": lambda: True,
        }
    )


def _read(readers: dict[str, Callable[[], Any]]) -> dict[str, Any]:
    """Each part of the address that has a reader. One that reads as None is dropped, with a word of why."""
    found = {name: read() for name, read in readers.items() if name in st.query_params}
    for name in [name for name, value in found.items() if value is None]:
        st.warning(f"This link’s “{name}” is hidden or not in this run, so the map leaves it out.")
        del found[name], st.query_params[name]
    return found


def _bound(name: str, current: object, as_text: Callable[[Any], object]) -> dict[str, Any]:
    """A widget's arguments, so that it shows `current` and writes a change to the address."""
    key = f"map_{name}"
    st.session_state[key] = current
    return {"key": key, "on_change": lambda: move_to(**{name: as_text(st.session_state[key]) or None})}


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


def _draw_more(analysis: Analysis, filters: Filters) -> None:
    if len(calendar := analysis.calendar) > 1:
        span = int(calendar[0]), int(calendar[-1])
        st.slider(
            "Years",
            *span,
            help="Only patents of these years count towards a line’s width and colour.",
            width=340,
            **_bound(
                "years", filters.years or span, lambda years: years != span and f"{years[0]}-{years[1]}"
            ),
        )
    owners = assignees(analysis.corpus)
    if len(owners.names) > 1:
        listed = owners.names[largest(np.diff(owners.documents.indptr), ASSIGNEES_LISTED)].tolist()
        st.multiselect(
            "Assignees",
            list(dict.fromkeys([*listed, *filters.assignees])),
            placeholder="All assignees",
            accept_new_options=len(listed) < len(owners.names),
            width=340,
            **_bound("assignees", list(filters.assignees), list),
        )
    st.number_input(
        "Joint patents, at least",
        1,
        999_999,
        width=340,
        **_bound("min_patents", filters.min_patents, lambda count: count > 1 and count),
    )
    st.select_slider(
        "Confidence, at least",
        _CONFIDENCES,
        format_func="{:.0%}".format,
        help="How likely another run is to give the line the same topic.",
        width=340,
        **_bound("min_confidence", filters.min_confidence, float),
    )
    st.toggle("Hide the grey lines of other topics", **_bound("only_chosen", filters.only_chosen, int))
