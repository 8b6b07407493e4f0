"""The paper's Figure 2: perplexity against the number of topics."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import palette
from coatviz.figures.style import figure


def perplexity_by_topics(scores: pd.DataFrame, test: str, dark: bool = False) -> go.Figure:
    """One test's rows of `runs.comparison.scores`. Runs that have not finished leave their place empty."""
    scores = scores[scores["held_out"] == test]
    counts = scores["topics"].dropna().tolist()
    done = scores.dropna(subset="perplexity")
    finite, infinite = (done[done["model"] == model] for model in ("finite", "infinite"))
    finite_colour, infinite_colour = palette.theme_colours(dark)[0], palette.theme_colours(dark)[5]
    reach = [0, 1.04 * max([*counts, *infinite["most_major"], 1])]
    traces: list[dict[str, Any]] = [
        {
            "name": "Finite coAT",
            "mode": "lines+markers",
            "x": finite["topics"].tolist(),
            "y": finite["perplexity"].tolist(),
            "line": {"color": finite_colour, "width": 2},
            "marker": {"size": 8},
            "hovertemplate": "K = %{x}: %{y:,.1f}<extra></extra>",
        }
    ]
    bands = []
    for run in infinite.itertuples():
        traces.append(
            {
                "name": "Infinite coAT",
                "mode": "lines",
                "x": reach,
                "y": [run.perplexity] * 2,
                "line": {"color": infinite_colour, "width": 2, "dash": "dash"},
                "hovertemplate": "%{y:,.1f}<extra></extra>",
            }
        )
        band = {"type": "rect", "x0": run.fewest_major - 0.5, "x1": run.most_major + 0.5, "y0": 0, "y1": 1}
        look = {"fillcolor": infinite_colour, "opacity": 0.25, "line": {"width": 0}, "layer": "below"}
        bands.append(band | look | {"yref": "paper", "name": "Its inferred count", "showlegend": True})
    return figure(
        traces,
        f"Perplexity of held-out {test}",
        dark,
        400,
        note="No run has finished yet." if done.empty else "Lower is better. The band counts major topics.",
        showlegend=True,
        legend={"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
        xaxis={"title": "Number of topics, K", "range": reach, "showgrid": False},
        yaxis={"tickformat": ",.4~r", "visible": not done.empty},
        shapes=bands,
    )
