"""The map with its panel. A click reruns the panel alone."""

from typing import NamedTuple

import pandas as pd
import streamlit as st

from coatviz.analysis import Analysis
from coatviz.analysis.network import Filters, select
from coatviz.figures.map import Scene, coinventor_scene
from coatviz.once import once
from coatviz.ui.map import Pick, show_map
from coatviz.ui.network.controls import SEARCH, draw_close_up, follow_legend, move_to
from coatviz.ui.network.detail import Detail
from coatviz.ui.session import chosen_run_id

VIEWS_KEPT = 4
_PICK, _PANEL = "map_pick", "map_panel"


class View(NamedTuple):
    filters: Filters
    pairs: pd.DataFrame
    scene: Scene


@once
def _recent(analysis: Analysis) -> list[View]:
    return []


def view_of(analysis: Analysis, filters: Filters) -> View:
    """Shared by all tabs, for the last few filters."""
    recent = _recent(analysis)
    if view := next((view for view in recent.copy() if view.filters == filters), None):
        return view
    with st.spinner("Drawing the map. A large one is laid out once, which can take a while.", show_time=True):
        pairs = select(analysis, filters)
        view = View(filters, pairs, coinventor_scene(analysis, filters, pairs))
    recent[:] = [view, *recent[: VIEWS_KEPT - 1]]
    return view


def draw_explorer(analysis: Analysis, filters: Filters) -> View:
    scope = str(chosen_run_id()).encode().hex()  # A component's key cannot hold every character of an id.
    chart, panel = st.columns([11, 4])
    with panel.container():
        view = view_of(analysis, filters)
    with chart:
        _draw_map(view, scope)
    with panel:
        draw_close_up(analysis, filters)
        _draw_panel(analysis, view, scope)
    return view


def _draw_map(view: View, scope: str) -> None:
    def on_pick(pick: Pick) -> None:
        if pick.kind == "team":
            move_to(team=pick.key + 1)
        elif not follow_legend(pick, view.filters):
            st.session_state[_PICK] = (_setting(view, scope), pick)
            st.rerun(_PANEL)

    show_map(view.scene, f"map_canvas_{scope}", on_pick)


@st.fragment(key=_PANEL)
def _draw_panel(analysis: Analysis, view: View, scope: str) -> None:
    setting, pick = st.session_state.get(_PICK, (None, None))
    if setting != _setting(view, scope):
        pick = None
        st.session_state.pop(_PICK, None)
    Detail(analysis, view.filters, view.pairs).draw(
        pick, st.session_state.get(SEARCH, ""), is_overview=view.scene.node_kind == "team"
    )


def _setting(view: View, scope: str) -> tuple[str, str, str]:
    """A click holds until one of these changes."""
    return scope, view.scene.frame, st.session_state.get(SEARCH, "")
