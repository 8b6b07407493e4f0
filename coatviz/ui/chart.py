"""The one chart widget."""

import re

import plotly.graph_objects as go
import streamlit as st

from coatviz.ui.links import go_to


def show_chart(figure: go.Figure, key: str, *, opens_topics: bool = False) -> None:
    """Its camera button saves a picture sharp enough for a slide.

    With `opens_topics`, a click on a mark opens the topic whose number comes first in its `customdata`.
    """
    title = figure.layout.title.text or key
    config = {
        "displaylogo": False,
        "displayModeBar": True,
        "modeBarButtons": [["toImage"]],
        "showTips": False,
        "toImageButtonOptions": {"filename": re.sub(r"\W+", "-", title.lower())[:80], "scale": 3},
    }
    if not opens_topics:
        st.plotly_chart(figure, key=key, theme=None, config=config, alt=title)
        return
    event = st.plotly_chart(
        figure, key=key, theme=None, config=config, alt=title, on_select="rerun", selection_mode="points"
    )
    for point in event.selection.points:
        if (topic := point.get("customdata", [-1])[0]) >= 0:
            del st.session_state[key]
            go_to("topics", topic=topic)
