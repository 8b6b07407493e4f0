"""A run's progress: topic count and perplexity by sweep, a line for each chain."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import palette
from coatviz.figures.style import figure

_POINTS = 300  # a line's worth: more would only slow a chart that is redrawn every second


def topic_count(trace: pd.DataFrame, dark: bool = False, until: int = 0) -> go.Figure:
    """`until` leaves room for the sweeps still to come."""
    lines = _lines(trace, "major_topics", "major topics", dark)
    for number, line in enumerate(_lines(trace, "topics", "topics in all", dark)):
        line["line"] |= {"dash": "dot", "width": 1}
        shown = {"name": "All topics", "showlegend": number == 0, "visible": "legendonly"}
        lines.append(line | shown | {"legendgroup": "all"})
    return _chart(trace, lines, "Major topics", dark, until, {"rangemode": "tozero"})


def perplexity(trace: pd.DataFrame, dark: bool = False, until: int = 0) -> go.Figure:
    # The first sweeps are so far off that they would flatten all the rest.
    settled = trace.loc[trace["sweep"] >= trace["sweep"].max() // 30, "perplexity"].dropna()
    axis: dict[str, Any] = {"tickformat": ",.0f"}
    if len(settled):
        axis["range"] = [settled.min() * 0.95, settled.max() * 1.05]
    return _chart(
        trace,
        _lines(trace, "perplexity", "perplexity", dark),
        "Perplexity (lower is better)",
        dark,
        until,
        axis,
    )


def _lines(trace: pd.DataFrame, column: str, unit: str, dark: bool) -> list[dict[str, Any]]:
    colours = palette.theme_colours(dark)
    lines = []
    for number, (_, chain) in enumerate(trace.dropna(subset=column).groupby("chain")):
        rows = chain.iloc[np.unique(np.linspace(0, len(chain) - 1, _POINTS).round().astype(int))]
        lines.append(
            {
                "x": rows["sweep"].to_numpy(),
                "y": rows[column].to_numpy(),
                "mode": "lines",
                "name": f"Chain {number + 1}",
                "line": {"color": colours[number % len(colours)], "width": 2},
                "hovertemplate": f"Sweep %{{x:,}}: %{{y:,.0f}} {unit}",
            }
        )
    return lines


def _chart(
    trace: pd.DataFrame,
    lines: list[dict[str, Any]],
    title: str,
    dark: bool,
    until: int,
    y_axis: dict[str, Any],
) -> go.Figure:
    return figure(
        lines,
        title,
        dark,
        height=310,
        xaxis={
            "title": {"text": "Sweep", "font": {"size": 13}, "standoff": 4},
            "range": [0, max(until, trace["sweep"].max(), 5)],
            "tickformat": ",d",
            "showgrid": False,
        },
        uirevision=title,  # a redraw keeps what was switched on in the legend
        yaxis=y_axis,
        legend={
            "orientation": "h",
            "yref": "container",
            "y": 0,
            "yanchor": "bottom",
            "traceorder": "normal",
            "font": {"size": 12},
        },
        shapes=_warm_up_bands(trace),
    )


def _warm_up_bands(trace: pd.DataFrame) -> list[dict[str, Any]]:
    """Shade each stretch whose draws are not kept."""
    kept = (trace["phase"] == "sampling").groupby(trace["sweep"]).all()
    sweeps = kept.index.to_series()
    stretches = sweeps[~kept].groupby(kept.cumsum()[~kept]).agg(["min", "max"])
    band = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "layer": "below", "line": {"width": 0}}
    label = {"text": "Warm-up", "textposition": "top right", "font": {"size": 12}}
    return [
        band | {"x0": first, "x1": last, "fillcolor": "rgba(128, 140, 155, 0.15)", "label": label}
        for first, last in stretches.itertuples(index=False)
    ]
