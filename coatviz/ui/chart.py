"""The one chart widget. `st.plotly_chart` would compile plotly anew in every tab, which takes a second."""

import html

import plotly.graph_objects as go

from coatviz.ui.components import component
from coatviz.ui.links import address
from coatviz.ui.text import file_stem

_chart = component(
    "chart",
    """<div class="coatviz-chart">
        <div role="img"></div>
        <button value="png" aria-label="Save this chart as PNG">PNG</button>
        <button value="svg" aria-label="Save this chart as SVG">SVG</button>
    </div>""",
    isolated=False,  # plotly keeps its styles in the page's head
)


def show_chart(figure: go.Figure, key: str, *, opens_topics: bool = False) -> None:
    """The buttons under it save a picture sharp enough for a slide.

    With `opens_topics`, a click on a mark opens the topic whose number comes first in its `customdata`.
    """
    title = html.unescape(figure.layout.title.text or key)
    data = {
        "figure": figure.to_json(validate=False),
        "height": figure.layout.height,
        "title": title,
        "name": file_stem(title),
        "topicAddress": address("topics", topic="") if opens_topics else None,
    }
    _chart(data=data, key=f"chart-{key}")
