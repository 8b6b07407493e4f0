"""The co-inventor map, its filters, and the detail of whatever is clicked."""

import streamlit as st

from coatviz.ui.frame import set_up_page
from coatviz.ui.network.controls import draw_close_up, draw_filters
from coatviz.ui.network.explorer import draw_map, draw_panel, view_of
from coatviz.ui.network.lists import draw_lists
from coatviz.ui.session import chosen_run_id, current_analysis, empty_state

set_up_page("Network")
analysis = current_analysis()
if not len(analysis.corpus.pairs):
    empty_state(
        "The network is empty",
        "Every patent here names a single inventor, so there are no pairs to draw. If that is wrong, check "
        "the separator between names on the Corpus page. Topics and inventors can still be explored.",
        "pages/topics.py",
        "See the topics",
    )

scope = str(chosen_run_id()).encode().hex()  # A component's key cannot hold every character that an id can.
filters = draw_filters(analysis, scope)
chart, panel = st.columns([11, 4])
with panel.container():
    view = view_of(analysis, filters)
with chart:
    draw_map(view, scope)
with panel:
    draw_close_up(analysis, filters)
    draw_panel(analysis, view, scope)
draw_lists(analysis, view)
