"""A scene as a plotly figure, for notebooks and for SVG and PNG files."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import Analysis
from coatviz.analysis.network import Filters
from coatviz.figures import style
from coatviz.figures.map.coinventors import coinventor_scene
from coatviz.figures.map.scene import UNCERTAIN, Scene

WIDTH, HEIGHT = 1280, 720
MARGIN = {"l": 24, "r": 320, "t": 64, "b": 36, "autoexpand": False}
LABELS = 36
LETTER = 6.2
"""About how many pixels a label's letter takes."""


def network_figure(analysis: Analysis, filters: Filters | None = None, dark: bool = False) -> go.Figure:
    """The co-inventor map, sized for a slide."""
    return map_figure(coinventor_scene(analysis, filters or Filters()), dark)


def map_figure(scene: Scene, dark: bool = False) -> go.Figure:
    left, bottom, right, top = scene.box
    room = np.array([WIDTH - MARGIN["l"] - MARGIN["r"], HEIGHT - MARGIN["t"] - MARGIN["b"]])
    scale = min((room[0] - 60) / (right - left), (room[1] - 30) / (top - bottom), 30)
    places = (
        scene.nodes[["x", "y"]].to_numpy() - [(left + right) / 2, (bottom + top) / 2]
    ) * scale + room / 2
    radii = np.maximum(0.6, 0.72 * scene.nodes["radius"].to_numpy() * min(scale, (3 * scale) ** 0.5))
    legend = [
        {
            "x": [None],
            "y": [None],
            "mode": "lines",
            "name": style.plain(entry.label, 40),
            "line": {"color": entry.colours[dark], "width": 5},
        }
        for entry in scene.legend
    ]
    marks = [
        *_lines(scene, places, np.clip(0.42 * scale, 0.45, 1.4), dark),
        *_dots(scene, places, radii, dark),
    ]
    footnote = {"text": style.plain(f"{scene.summary} {scene.key_line}"), "x": 0, "y": 0, "yanchor": "top"}
    return style.figure(
        [*(trace | {"showlegend": False} for trace in marks), *legend],
        scene.title,
        dark,
        HEIGHT,
        width=WIDTH,
        margin=MARGIN,
        showlegend=True,
        legend={"y": 0.5, "x": 1.01, "itemclick": False, "itemdoubleclick": False},
        xaxis={"visible": False, "range": [0, room[0]]},
        yaxis={"visible": False, "range": [0, room[1]]},
        annotations=[
            *_labels(scene, places, radii, room, dark),
            footnote | {"xref": "paper", "yref": "paper", "showarrow": False, "font": {"size": 11}},
        ],
    )


def _lines(scene: Scene, places: np.ndarray, thinnest: float, dark: bool) -> list[dict[str, Any]]:
    """A trace for each look that edges have. The order and the fading are those of paint.js."""
    subjects, weights = scene.edges["subject"].to_numpy(int), scene.edges["weight"].to_numpy(float)
    coloured = scene.coloured
    looks = pd.DataFrame(
        {
            "coloured": coloured,
            "short": np.hypot(*(places[scene.ends[0]] - places[scene.ends[1]]).T) < WIDTH / 19,
            "sure": ~(coloured & (scene.edges["confidence"].to_numpy(float) < UNCERTAIN)),
            "step": np.round(2 * np.log2(np.maximum(1, weights / max(1, weights.max(initial=0) / 100)))),
            "colour": np.array([subject.colours[dark] for subject in scene.subjects])[subjects],
        }
    )
    traces = []
    for (is_coloured, short, sure, step, colour), batch in looks.groupby(list(looks)):
        points = np.full((len(batch), 3, 2), np.nan, np.float32)  # A gap after each edge lifts the pen.
        points[:, :2] = places[scene.ends.T[batch.index]]
        width = max(thinnest, scene.thinnest * is_coloured) * 2 ** (0.26 * step)
        crowding = np.clip(np.log((coloured == is_coloured).sum() / 500) / np.log(30), 0, 1)
        dash = "solid" if sure else f"{3 + 2 * width:.1f}px,{2 + width:.1f}px"
        trace = {
            "x": points[..., 0].ravel(),
            "y": points[..., 1].ravel(),
            "mode": "lines",
            "line": {"color": colour, "width": width, "dash": dash},
            "opacity": (0.9 - crowding * (0.15 if short else 0.66)) * (1 if sure and is_coloured else 0.55),
            "hoverinfo": "skip",
        }
        if scene.directed:
            heads = {"symbol": "arrow", "angleref": "previous", "color": colour, "standoff": 3}
            trace |= {"mode": "lines+markers", "marker": heads | {"size": [0, 3 + 3 * width, 0] * len(batch)}}
        traces.append(trace)
    return traces


def _dots(scene: Scene, places: np.ndarray, radii: np.ndarray, dark: bool) -> list[dict[str, Any]]:
    nodes = scene.nodes.reset_index(drop=True)
    subjects = np.where(scene.importance > 0, nodes["subject"], -1)
    colours = np.array([subject.colours[dark] for subject in scene.subjects])[subjects]
    abouts = [style.plain(subject.label) for subject in scene.subjects]
    return [
        {
            "x": places[batch.index, 0],
            "y": places[batch.index, 1],
            "mode": "markers",
            "marker": {"color": colour, "size": 2 * radii[batch.index], "opacity": 1, "line": {"width": 0}},
            "hoverinfo": "text",
            "text": [
                f"<b>{style.plain(label)}</b><br>{abouts[subject]}<br>{scene.node_unit}s: {weight:,}"
                for label, subject, weight in zip(
                    batch["label"], batch["subject"], batch["weight"], strict=True
                )
            ],
        }
        for colour, batch in nodes.groupby(colours)
    ]


def _labels(
    scene: Scene, places: np.ndarray, radii: np.ndarray, room: np.ndarray, dark: bool
) -> list[dict[str, Any]]:
    """Labels above the most important nodes, wherever none is in the way."""
    labels: list[dict[str, Any]] = []
    centres, halves = np.empty((0, 2)), np.empty((0, 2))
    for node in np.argsort(-scene.importance, kind="stable")[:600]:
        if len(labels) == LABELS or not scene.importance[node]:
            break
        text = style.shortened(scene.nodes["label"].iat[node], 32)
        wide = sum(letter >= "\u2e80" for letter in text)  # Chinese, Japanese and Korean take two widths.
        centre, half = (
            places[node] + [0, radii[node] + 8],
            np.array([LETTER * (len(text) + wide) / 2 + 5, 11]),
        )
        is_inside = (centre > half - 6).all() and (centre + half - 6 < room).all()
        if not is_inside or (abs(centres - centre) < halves + half).all(axis=1).any():
            continue
        centres, halves = np.vstack([centres, centre]), np.vstack([halves, half])
        font = {"size": 11}
        label = {"text": style.plain(text), "x": centre[0], "y": centre[1], "showarrow": False, "font": font}
        labels.append(label | {"bgcolor": style.paper(dark), "borderpad": 0, "opacity": 0.88})
    return labels
