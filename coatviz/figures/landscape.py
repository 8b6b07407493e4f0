"""Topics or themes against years, assignees or teams."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import Analysis
from coatviz.analysis.naming import names_of
from coatviz.figures.style import figure, named_rows, paper, plain, rows_height, shortened

SHOWN = 30


def heatmap(
    analysis: Analysis,
    shares: pd.DataFrame,
    level: str,
    title: str,
    dark: bool = False,
    patents: pd.Series | None = None,
) -> go.Figure:
    """`shares` has a row for each "topic" or "theme". The largest are shown, in the order of their peaks.

    With each column's `patents`, a reader can tell a large share of very few.
    """
    shares = shares.loc[shares.sum(axis=1).nlargest(SHOWN).index]
    shares = shares.iloc[np.argsort(shares.to_numpy().argmax(axis=1), kind="stable")]
    rows, columns = names_of(analysis, level, shares.index), [str(name) for name in shares.columns]
    cells = {
        "type": "heatmap",
        "z": shares.to_numpy(),
        "zmin": 0,
        # A column of one or two patents would otherwise wash out all the rest.
        "zmax": max(np.quantile(shares, 0.98), 0.01),
        "colorscale": [[0, paper(dark)], [1, "#8fd3ee" if dark else "#0d4f68"]],
        "colorbar": {
            "tickformat": ".0%",
            "thickness": 10,
            "outlinewidth": 0,
            "len": 220,
            "lenmode": "pixels",
        },
        "xgap": 1,
        "ygap": 1,
        "text": [[f"<b>{plain(row)}</b><br>{plain(column)}" for column in columns] for row in rows],
        "hovertemplate": "%{text}: %{z:.1%}<extra></extra>",
    }
    ticks = [plain(shortened(name, 30)) for name in columns]
    counted = ""
    if patents is not None:
        counted = ", counted in brackets"
        ticks = [f"{tick} ({count:,.0f})" for tick, count in zip(ticks, patents, strict=True)]
    return figure(
        [cells],
        title,
        dark,
        rows_height(len(rows), 20 if len(rows) > 15 else 28) + 3 * max(map(len, ticks)),
        note=f"Each {level}'s share of the column's patents{counted}.",
        xaxis={"tickvals": np.arange(len(columns)), "ticktext": ticks, "showgrid": False},
        yaxis=named_rows(rows, 90),
    )
