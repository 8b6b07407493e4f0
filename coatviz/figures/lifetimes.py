"""When each topic lived, and how a pair moved between them."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from coatviz.analysis import Analysis, lifetimes
from coatviz.analysis.portfolio import Portfolio
from coatviz.figures import timeline
from coatviz.figures.style import figure, ink, named_rows, paper, plain, rows_height

SHOWN = 25


def pair_shift(joint: Portfolio, names: str, dark: bool = False) -> go.Figure:
    return timeline.profile(joint.analysis, joint.by_year(), f"How {names} moved", dark, as_shares=True)


def ridges(analysis: Analysis, topics: np.ndarray | None = None, dark: bool = False) -> go.Figure:
    """A ridge for each of the largest of `topics`, or of all. Each is scaled to its own peak."""
    lives, shares = lifetimes.lives(analysis), lifetimes.year_shares(analysis)
    lives = lives if topics is None else lives[lives["topic"].isin(topics)]
    shown = lives[lives["share"].rank(method="first", ascending=False) <= SHOWN]
    years = np.arange(shares.columns[0], shares.columns[-1] + 1)
    shares, colours = shares.reindex(columns=years, fill_value=0), analysis.colours(dark)
    traces: list[dict[str, Any]] = []
    for row, topic in enumerate(shown["topic"]):
        own, floor = shares.loc[topic].to_numpy(), row + 0.4
        line = {"type": "scatter", "mode": "lines", "line": {"color": colours[topic], "width": 1}}
        traces.append(line | {"x": years[[0, -1]], "y": [floor, floor], "hoverinfo": "skip"})
        traces.append(
            line
            | {
                "x": years,
                "y": floor - 0.85 * own / own.max(),
                "fill": "tonexty",
                "fillcolor": colours[topic],
                "customdata": own,
                "hovertext": plain(analysis.labels[topic]),
                "hovertemplate": "<b>%{hovertext}</b><br>%{customdata:.1%} of it in %{x}<extra></extra>",
            }
        )
    middles = {
        "type": "scatter",
        "mode": "markers",
        "x": shown["middle_year"],
        "y": np.arange(len(shown)) + 0.25,
        "cliponaxis": False,
        "marker": {"size": 7, "color": paper(dark), "line": {"width": 1.5, "color": ink(dark)}},
        "hoverinfo": "skip",
    }
    return figure(
        [*traces, middles],
        "When each topic lived" if len(shown) == len(lives) else f"When the {SHOWN} largest topics lived",
        dark,
        rows_height(len(shown), 24),
        note=f"{lifetimes.dating(analysis)} The ring is the year by which half had appeared.",
        showlegend=False,
        xaxis={"tickformat": "d", "dtick": 1 if len(years) < 14 else None, "range": years[[0, -1]]}
        | {"side": "top"},  # the foot of a tall chart is off the screen
        margin={"l": 10, "r": 10, "t": 92, "b": 10},
        yaxis=named_rows(analysis.labels[shown["topic"]], 60),
    )
