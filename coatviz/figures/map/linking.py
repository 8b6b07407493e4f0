"""Who links two subjects."""

import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import palette
from coatviz.figures.style import figure, plain


def linking_figure(links: pd.DataFrame, first: str, second: str, dark: bool = False) -> go.Figure:
    """The leading rows of `network.linking`: ties on one subject to the left, and on the other to the right."""
    people = links.head(12)
    rows = list(range(len(people)))
    colours = palette.theme_colours(dark)
    bars = [
        go.Bar(
            x=sign * people[side],
            y=rows,
            orientation="h",
            name=plain(name, 50),
            marker_color=colour,
            text=people[side].map("{:.1f}".format),
            textposition="outside",
            cliponaxis=False,
            hoverinfo="skip",
        )
        for sign, side, name, colour in ((-1, "first", first, colours[0]), (1, "second", second, colours[1]))
    ]
    reach = 1.15 * people[["first", "second"]].to_numpy().max(initial=0)
    return figure(
        bars,
        "Who links the two subjects",
        dark,
        170 + 26 * len(people),
        barmode="relative",
        legend={"orientation": "h", "y": 0, "yref": "container", "yanchor": "bottom"},
        xaxis={"showticklabels": False, "range": [-reach, reach], "title": "Joint work, in patents’ worth"},
        yaxis={
            "tickvals": rows,
            "ticktext": [plain(name, 32) for name in people["name"]],
            "autorange": "reversed",
        },
    )
