"""Work year by year."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import Analysis, palette
from coatviz.analysis.focus import Focus
from coatviz.analysis.matrices import largest
from coatviz.analysis.naming import names_of
from coatviz.figures.style import figure, ink, named_rows, paper, plain, rows_height

STACKED = 7
_SHARE_AXIS = {"title": "Share of the year's patents", "tickformat": ".0%"}


def trend(table: pd.DataFrame, name: str, colour: str, dark: bool = False) -> go.Figure:
    """A subject's patents each year, and their share of all that year's."""
    bars = {
        "type": "bar",
        "name": "Patents",
        "x": table["year"],
        "y": table["weighted_patents"],
        "marker": {"color": colour},
        "hovertemplate": "%{y:,.1f}",
    }
    line = {
        "type": "scatter",
        "name": "Share of the year's patents (right)",
        "x": table["year"],
        "y": table["share"],
        "yaxis": "y2",
        "mode": "lines+markers",
        "line": {"color": ink(dark), "width": 1.5},
        "hovertemplate": "%{y:.1%}",
    }
    right = {
        "overlaying": "y",
        "side": "right",
        "tickformat": ".1~%",
        "rangemode": "tozero",
        "tickmode": "auto",
    }
    return figure(
        [bars, line],
        f"{name}, by year",
        dark,
        hovermode="x unified",
        legend={"orientation": "h"},
        xaxis=_years(table["year"].to_numpy()),
        yaxis={"title": "Patents"},
        yaxis2=right | {"showgrid": False},
    )


def leading_pairs(focus: Focus, name: str, colour: str, dark: bool = False, count: int = 10) -> go.Figure:
    """A row for each leading pair, with a dot for each year in which they filed on the subject."""
    analysis, pairs = focus.analysis, focus.pairs(count)
    activity = focus.activity(analysis.pair_documents[pairs.index.to_numpy()])
    names = names_of(analysis, "inventor", pairs["a"]) + " & " + names_of(analysis, "inventor", pairs["b"])
    rows, columns = activity.to_numpy().nonzero()
    counts, years = activity.to_numpy()[rows, columns], activity.columns[columns].to_numpy()
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "x": years,
        "y": rows,
        "text": counts,
        "textfont": {"size": 11, "color": ink(dark)},
        "marker": {
            "size": 15 + 16 * np.sqrt((counts - 1) / max(counts.max(initial=0) - 1, 4)),
            "color": colour,
            "opacity": 0.45,
        },
        "customdata": [plain(names[row]) for row in rows],
        "hovertemplate": "%{customdata}<br>%{text} in %{x}<extra></extra>",
    }
    since = [f"since {year:.0f}" if year > 0 else "" for year in pairs["first_year"]]
    return figure(
        [dots, {"type": "scatter", "x": [None], "y": [None], "yaxis": "y2"}],
        f"The pairs who lead “{name}”",
        dark,
        rows_height(len(pairs), 34),
        note="Joint patents on the subject each year. The leading pair is at the top.",
        showlegend=False,
        xaxis=_years(years) | {"showgrid": False},
        yaxis=named_rows(names, 48) | {"showgrid": True},
        yaxis2=named_rows(since) | {"overlaying": "y", "side": "right"},
    )


def profile(
    analysis: Analysis, weights: pd.DataFrame, title: str, dark: bool = False, *, as_shares: bool = False
) -> go.Figure:
    """Topics × years as stacked bars: the main topics, then all others in grey."""
    weights = weights.loc[:, weights.sum() > 0]
    amount, measure = "%{y:.1f}", {"title": "Patents"}
    if as_shares:
        weights, amount, measure = weights / weights.sum(), "%{y:.0%}", _SHARE_AXIS
    main = largest(weights.sum(axis=1).to_numpy() * analysis.allowed, STACKED)
    series = {topic: weights.loc[topic] for topic in main.tolist()} | {-1: weights.drop(index=main).sum()}
    colours = analysis.colours(dark)
    names = {topic: analysis.labels[topic] for topic in main} | {-1: "Other topics"}
    traces = [_layer(values, names[topic], colours[topic], amount, dark) for topic, values in series.items()]
    return _stack(traces, weights, title, measure, dark)


def themes(analysis: Analysis, shares: pd.DataFrame, dark: bool = False) -> go.Figure:
    """Themes × years as stacked shares."""
    colours, labels = palette.theme_colours(dark), analysis.themes["label"]
    traces = [
        _layer(values, labels[theme], colours[theme], "%{y:.0%}", dark) for theme, values in shares.iterrows()
    ]
    return _stack(traces, shares, "Themes by year", _SHARE_AXIS, dark)


def _layer(values: pd.Series, name: str, colour: str, amount: str, dark: bool) -> dict[str, Any]:
    return {
        "type": "bar",
        "name": plain(name, 40),
        "x": values.index,
        "y": values.to_numpy(),
        "width": 0.85,
        "marker": {"color": colour, "line": {"color": paper(dark), "width": 0.5}},
        "hovertext": plain(name),
        "hovertemplate": f"%{{hovertext}}<br>{amount} in %{{x}}<extra></extra>",
    }


def _stack(
    traces: list[Any], table: pd.DataFrame, title: str, measure: dict[str, str], dark: bool
) -> go.Figure:
    years = _years(table.columns.to_numpy())
    return figure(traces, title, dark, 440, barmode="stack", showlegend=True, xaxis=years, yaxis=measure)


def _years(years: np.ndarray) -> dict[str, Any]:
    """An axis with whole years only, however few there are."""
    if not len(years):
        return {"visible": False}
    first, last = years.min(), years.max()
    step = 1 if last - first < 14 else 2 if last - first < 30 else None
    return {"tickformat": "d", "dtick": step, "range": [first - 0.8, last + 0.8], "showgrid": False}
