"""Counts of patents: by year, by team size."""

import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis.palette import theme_colours
from coatviz.figures.style import figure


def patent_counts(counts: pd.Series, title: str, dark: bool = False) -> go.Figure:
    bars = {
        "type": "bar",
        "x": counts.index.tolist(),
        "y": counts.to_numpy(),
        "marker": {"color": theme_colours(dark)[0]},
        "hovertemplate": "%{x}: %{y:,}<extra></extra>",
    }
    # A few years are named one by one, or the axis would tick at half years.
    continuous = pd.api.types.is_numeric_dtype(counts.index) and len(counts) > 6
    xaxis = {"type": "linear" if continuous else "category", "showgrid": False, "tickformat": "d"}
    yaxis = {"tickformat": ",d"} | ({"dtick": 1} if counts.max() < 6 else {})
    return figure([bars], title, dark, 250, xaxis=xaxis, yaxis=yaxis)
