"""The map of topics."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import Analysis, palette
from coatviz.analysis.topic import keywords
from coatviz.analysis.topic_map import topic_positions
from coatviz.figures.style import figure, paper, plain, shortened

CANVAS = np.array([840, 480])
"""The plot's size in pixels on a small laptop. Labels that are apart here stay apart on anything larger."""
MARGIN = 0.06
LETTER = np.array([6.2, 15])
SIDES = {"top center": (0, 1), "bottom center": (0, -1), "middle right": (1, 0), "middle left": (-1, 0)}


def topic_map(analysis: Analysis, dark: bool = False) -> go.Figure:
    topics = topic_positions(analysis)
    sizes = 8 + 30 * np.sqrt(topics["share"] / topics["share"].max()).to_numpy()
    names = _short_names(topics["label"])
    sides = _label_sides(topics[["x", "y"]].to_numpy() * CANVAS, sizes / 2, names)
    words = keywords(analysis)
    bubbles = {
        "type": "scatter",
        "mode": "markers+text",
        "x": topics["x"],
        "y": topics["y"],
        "text": [plain(name) if side else "" for name, side in zip(names, sides, strict=True)],
        "textposition": [side or "top center" for side in sides],
        "textfont": {"size": 11.5},
        "cliponaxis": False,
        "marker": {
            "size": sizes,
            "color": analysis.colours(dark)[topics.index].tolist(),
            "opacity": 0.9,
            "line": {"color": paper(dark), "width": 1},
        },
        "customdata": [
            [row.topic, plain(row.label), row.share, plain(words[row.topic], 50)]
            for row in topics.itertuples()
        ],
        "hovertemplate": "<b>%{customdata[1]}</b><br>%{customdata[2]:.1%} of the words"
        "<br>%{customdata[3]}<extra></extra>",
    }
    halos = {
        "type": "scatter",
        "mode": "markers",
        "x": topics["x"],
        "y": topics["y"],
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {
            "size": sizes + 30,
            "color": np.array(palette.theme_colours(dark))[topics["theme"]].tolist(),
            "opacity": 0.16,
            "line": {"width": 0},
        },
    }
    return figure(
        [halos, bubbles],
        f"The {len(topics)} largest topics" if len(topics) > 1 else "The one topic",
        dark,
        height=620,
        note="Like topics lie close together. Size is a topic's share of the words, and the halo its theme.",
        showlegend=False,
        xaxis={"visible": False, "range": [-MARGIN, 1 + MARGIN]},
        yaxis={"visible": False, "range": [-MARGIN, 1 + MARGIN]},
    )


def _short_names(labels: pd.Series) -> list[str]:
    """Each label's opening, and its next part too where two open alike."""
    parts = labels.str.split(", ")
    names = parts.str[0].where(~parts.str[0].duplicated(keep=False), parts.str[:2].str.join(", "))
    return [shortened(name, 30) for name in names]


def _label_sides(centres: np.ndarray, radii: np.ndarray, names: list[str]) -> list[str | None]:
    """For each bubble, largest first, a side on which its label covers no label and no larger bubble.

    The side that covers fewest smaller bubbles is taken. None where there is no room.
    """
    placed: list[tuple[np.ndarray, np.ndarray]] = []
    sides: list[str | None] = []
    for rank, (centre, radius, name) in enumerate(zip(centres, radii, names, strict=True)):
        half, free = LETTER * [len(name), 1] / 2, []
        for side, direction in SIDES.items():
            middle = centre + direction * (half + radius + 1)
            covered = (abs(middle - centres) < half + 0.8 * radii[:, None]).all(axis=1)
            inside = abs(middle[0] - CANVAS[0] / 2) + half[0] < CANVAS[0] * (0.5 + MARGIN)
            clear = all((abs(middle - other) >= half + size).any() for other, size in placed)
            if inside and clear and not covered[:rank].any():
                free.append((covered.sum(), side, middle))
        sides.append(None)
        if free:
            _, sides[-1], middle = min(free, key=lambda choice: choice[0])
            placed.append((middle, half))
    return sides
