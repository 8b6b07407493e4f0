"""A bar for each topic or person."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import Analysis, palette
from coatviz.analysis.landscape import Periods
from coatviz.analysis.naming import names_of
from coatviz.figures.style import figure, ink, named_rows, paper, plain, rows_height, span

SHOWN = 8


def mixture(analysis: Analysis, table: pd.DataFrame, title: str, dark: bool = False) -> go.Figure:
    """Topic shares with their range, and the paper's θ where the table has it."""
    table = table.head(min(SHOWN, max(3, (table["share"] >= 0.04).sum())))
    traces, note = [_topic_bars(analysis, table, "share", "%{x:.0%}", dark)], ""
    if len(analysis.views) > 1:
        traces[0]["marker"]["opacity"] = 0.7  # so that a whisker shows on a dark bar
        traces[0]["error_x"] = {
            "array": table["high_share"] - table["share"],
            "arrayminus": table["share"] - table["low_share"],
            "color": ink(dark),
            "thickness": 1.2,
        }
        note = "Whiskers: the range over the run's independent tries."
    if "probability" in table:
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": table["probability"],
                "y": np.arange(len(table)),
                "marker": {
                    "symbol": "diamond",
                    "size": 8,
                    "color": paper(dark),
                    "line": {"width": 1.5, "color": ink(dark)},
                },
                "cliponaxis": False,
                "hovertemplate": "θ = %{x:.3f}<extra></extra>",
            }
        )
        note += " ◇ θ, the pair's own weight on the topic."
    return figure(
        traces,
        title,
        dark,
        rows_height(len(table)),
        note=note.strip(),
        showlegend=False,
        xaxis={"tickformat": ".0%", "title": "Share", "rangemode": "tozero"},
        yaxis=named_rows(analysis.labels[table["topic"]]) | {"ticklabelstandoff": 12},  # clear of a θ at 0
    )


def subjects(analysis: Analysis, table: pd.DataFrame, name: str, dark: bool = False) -> go.Figure:
    """An inventor's topics, with the closest partners beside each."""
    table = table.head(SHOWN)
    partners = [", ".join(names_of(analysis, "inventor", people)) or "alone" for people in table["inventors"]]
    bars = _topic_bars(analysis, table, "weighted_patents", "%{x:.1f} patents", dark)
    return _with_remarks(
        analysis,
        table,
        bars,
        partners,
        f"What {name} works on, and with whom",
        "Each patent counts by the topic's share of its words. On the right, the closest partners on it.",
        "Patents",
        dark,
    )


def changes(
    analysis: Analysis, trends: pd.DataFrame, periods: Periods, rising: bool, dark: bool = False
) -> go.Figure:
    """The topics that gained or lost most, with the teams that work on them now."""
    table = (trends[trends["change"] > 0] if rising else trends[trends["change"] < 0].iloc[::-1]).head(SHOWN)
    teams = [", ".join(names_of(analysis, "team", numbers[:2])) for numbers in table["teams"]]
    bars = _topic_bars(analysis, table, "change", "%{x:+.1f} points", dark)
    bars["text"] = [f"{row.before_share:.1%} → {row.since_share:.1%}" for row in table.itertuples()]
    bars["insidetextfont"] = {"color": [palette.legible_on(colour) for colour in bars["marker"]["color"]]}
    return _with_remarks(
        analysis,
        table,
        bars | {"textposition": "auto", "textangle": 0, "textfont": {"size": 12}},
        teams,
        f"Topics that have {'grown' if rising else 'faded'} most since {periods.since[0]}",
        f"Share of patents in {span(periods.since)} against {span(periods.before)}. "
        "On the right, the teams with most of the recent work.",
        "Change in percentage points",
        dark,
    )


def links(analysis: Analysis, people: pd.DataFrame, sides: tuple[str, str], dark: bool = False) -> go.Figure:
    """People's joint work on each of two subjects, back to back."""
    people = people.head(12)
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": plain(name, 90),
            "x": sign * people[column],
            "y": np.arange(len(people)),
            "text": people[column].round(1),
            "textposition": "outside",
            "cliponaxis": False,
            "marker": {"color": colour},
            "hoverinfo": "skip",
        }
        for column, sign, name, colour in zip(
            ("first", "second"), (-1, 1), sides, palette.theme_colours(dark)[:2], strict=True
        )
    ]
    return figure(
        traces,
        f"Who links “{sides[0]}” to “{sides[1]}”",
        dark,
        rows_height(len(people)),
        note="Joint patents' worth of work with partners on each side. The weaker side sets the order.",
        barmode="relative",
        legend={"orientation": "h", "y": -0.02, "yanchor": "top"},
        xaxis={"visible": False},
        yaxis=named_rows(names_of(analysis, "inventor", people["inventor"])),
    )


def _topic_bars(
    analysis: Analysis, table: pd.DataFrame, column: str, hover: str, dark: bool
) -> dict[str, Any]:
    return {
        "type": "bar",
        "orientation": "h",
        "x": table[column],
        "y": np.arange(len(table)),
        "marker": {"color": analysis.colours(dark)[table["topic"]].tolist()},
        "customdata": [[topic, plain(analysis.labels[topic])] for topic in table["topic"]],
        "hovertemplate": f"<b>%{{customdata[1]}}</b><br>{hover}<extra></extra>",
    }


def _with_remarks(
    analysis: Analysis,
    table: pd.DataFrame,
    bars: dict[str, Any],
    remarks: Iterable[str],
    title: str,
    note: str,
    measure: str,
    dark: bool,
) -> go.Figure:
    # plotly draws an axis only if a trace uses it.
    anchor = {"type": "scatter", "x": [None], "y": [None], "yaxis": "y2", "hoverinfo": "skip"}
    return figure(
        [bars, anchor],
        title,
        dark,
        rows_height(len(table), 38),
        note=note.strip(),
        showlegend=False,
        xaxis={"title": measure},
        yaxis=named_rows(analysis.labels[table["topic"]]),
        yaxis2=named_rows(remarks, 56) | {"overlaying": "y", "side": "right"},
    )
