"""The one chart widget."""

import html

import plotly.graph_objects as go
import streamlit as st

from coatviz.ui.chart_saver import show_chart_saver
from coatviz.ui.links import go_to, one_use_key


def show_chart(figure: go.Figure, key: str, *, opens_topics: bool = False) -> None:
    """The buttons under it save a picture sharp enough for a slide.

    With `opens_topics`, a click on a mark opens the topic whose number comes first in its `customdata`.
    """
    title = html.unescape(figure.layout.title.text or key)
    key = one_use_key(key) if opens_topics else key
    config = {"displayModeBar": False, "displayNotifier": False}
    with st.container(gap=None):
        st.plotly_chart(
            figure,
            key=key,
            theme=None,
            config=config,
            alt=title,
            on_select="rerun" if opens_topics else "ignore",
            selection_mode="points",
        )
        show_chart_saver(key, title)
    for point in st.session_state[key].selection.points if opens_topics else ():
        if (topic := point.get("customdata", [-1])[0]) >= 0:
            go_to("topics", topic=topic)
