"""Who influences whom."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import Analysis, influence, palette
from coatviz.analysis.naming import names_of
from coatviz.analysis.network import Filters
from coatviz.analysis.network.positions import node_radii, positions_of_ties
from coatviz.figures.map import Scene, inventor_scene
from coatviz.figures.style import figure, named_rows, rows_height

SHOWN = 15
ARROW_COUNTS = (25, 60, 150, 500, 2000)
USUAL_ARROWS = 60
ARROW_ROOM = 3
"""Kept clear around each person, so that an arrow is longer than its head."""


def influencers(analysis: Analysis, filters: Filters, dark: bool = False) -> go.Figure:
    """Those who influence the topic or theme of `filters` most, or the whole corpus."""
    table = influence.influencers(analysis, filters.chosen_topics(analysis), SHOWN)
    colour = palette.theme_colours(dark)[filters.theme or 0]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": table["share"],
        "y": np.arange(len(table)),
        "marker": {"color": colour if filters.topic is None else analysis.colours(dark)[filters.topic]},
        "hovertemplate": "%{x:.1%}<extra></extra>",
    }
    subject = _subject(analysis, filters)
    return figure(
        [bars],
        f"Who influences “{subject}”" if subject else "Who influences others most",
        dark,
        rows_height(len(table), 24),
        note="Of other people's words that come from cited work, the share that each person's work explains.",
        xaxis={"tickformat": ".1~%"},
        yaxis=named_rows(names_of(analysis, "inventor", table["inventor"])),
    )


def leanings(analysis: Analysis, table: pd.DataFrame, dark: bool = False) -> go.Figure:
    """The first rows of `influence.leanings`, from the most collaborative person to the least."""
    table = table.head(SHOWN).sort_values("cited_share")
    sides = {"collaborator_share": "Collaborators", "cited_share": "Cited work"}
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": table[column],
            "y": np.arange(len(table)),
            "marker": {"color": colour},
            "texttemplate": "%{x:.0%}",
            "textposition": "inside",
            "textangle": 0,
            "hoverinfo": "skip",
        }
        for (column, name), colour in zip(sides.items(), palette.theme_colours(dark), strict=False)
    ]
    return figure(
        traces,
        "Collaborators or cited work",
        dark,
        rows_height(len(table), 24),
        note="What each person's words draw on, where they had both. The prolific tend to collaborators.",
        barmode="stack",
        uniformtext={"minsize": 11, "mode": "hide"},
        legend={"orientation": "h", "y": -0.02, "yanchor": "top", "traceorder": "normal"},
        xaxis={"visible": False, "range": [0, 1]},
        yaxis=named_rows(names_of(analysis, "inventor", table["inventor"])),
    )


def arrow_scene(analysis: Analysis, filters: Filters, count: int = USUAL_ARROWS) -> Scene:
    """The strongest arrows, laid out alone: on the co-inventor map they would all cross the page."""
    chosen = filters.chosen_topics(analysis)
    arrows = influence.strongest_arrows(analysis, count, chosen, filters.inventor)
    edges = arrows.rename(
        columns={"cited_inventor": "source", "citing_inventor": "target", "topic": "subject"}
    )
    edges = edges.assign(weight=arrows["words"].round().clip(lower=1), confidence=np.nan)
    ends = edges[["source", "target"]].to_numpy()
    around = [] if filters.inventor is None else names_of(analysis, "inventor", [filters.inventor])
    return inventor_scene(
        analysis,
        edges,
        " · ".join(filter(None, ["Influence", *around, _subject(analysis, filters)])),
        chosen,
        positions_of_ties(ends, np.ones(len(ends)), node_radii(analysis.corpus) + ARROW_ROOM),
        summary=f"The {len(edges):,} strongest of {len(influence.arrows(analysis)):,} arrows, each from the "
        "cited person to the one who cites.",
        directed=True,
        edge_kind="arrow",
        edge_unit="word",
        bounds=[],
        frame=f"{filters} {count}",
        marked=filters.inventor,
    )


def _subject(analysis: Analysis, filters: Filters) -> str:
    if filters.topic is not None:
        return analysis.labels[filters.topic]
    return "" if filters.theme is None else analysis.themes["label"][filters.theme]
