"""Topics laid out in the plane, with like ones close together."""

import numpy as np
import pandas as pd
lazy import networkx as nx

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.themes import leading_topics, topic_places
from coatviz.once import once

MAPPED = 80


@once
def topic_positions(analysis: Analysis) -> pd.DataFrame:
    """The largest topics on show, with x and y from 0 to 1."""
    shown = analysis.shown_topics
    topics = shown.iloc[leading_topics(shown["share"].to_numpy())[:MAPPED]]
    if len(topics) < 3:
        return topics.assign(x=(np.arange(len(topics)) + 1) / (len(topics) + 1), y=0.5)
    places = topic_places(analysis.likeness[np.ix_(topics.index, topics.index)], topics["share"].to_numpy())
    themes = topics["theme"].to_numpy()
    # The least distance leaves room for a label, and the step between themes keeps each in one piece.
    distances = 0.5 + np.linalg.norm(places[:, None] - places, axis=2) + 0.6 * (themes[:, None] != themes)
    angles = 2 * np.pi * np.argsort(np.argsort(themes, kind="stable")) / len(themes)
    layout = nx.kamada_kawai_layout(
        nx.empty_graph(len(topics)),
        dist={row: dict(enumerate(values)) for row, values in enumerate(distances.tolist())},
        pos=dict(enumerate(np.column_stack([np.cos(angles), np.sin(angles)]))),
    )
    points = np.array(list(layout.values()))
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return topics.assign(x=points[:, 0], y=points[:, 1])
