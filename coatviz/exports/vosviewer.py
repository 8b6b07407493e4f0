"""The network as a VOSviewer JSON file."""

import html
import json
from typing import IO, Any

import numpy as np

from coatviz.analysis import palette
from coatviz.analysis.network import positions
from coatviz.exports.source import Source


def write_vosviewer(source: Source, stream: IO[bytes]) -> None:
    """VOSviewer colours items and not links, so each inventor's cluster is the theme of their main topic."""
    analysis = source.analysis
    people, pairs = analysis.inventors, analysis.pairs
    topics = people["topic"].to_numpy()
    themes = analysis.topic_themes[topics]
    present, clusters = np.unique(np.where(themes < 0, palette.THEME_COUNT, themes), return_inverse=True)
    colours = [*palette.theme_colours(), palette.grey()]
    places = positions(analysis.corpus).astype(float)
    places = (places / max(np.abs(places).max(), 1)).round(6)
    # Descriptions are the one place where the format reads HTML.
    descriptions = [f"Main topic: {html.escape(label)}" for label in analysis.labels]
    ids = people["inventor"].to_numpy(object)
    items: list[dict[str, Any]] = [
        {
            "id": key,
            "label": name,
            "description": descriptions[topic],
            "x": x,
            "y": y,
            "cluster": cluster + 1,
            "weights": {"Patents": patents},
        }
        for key, name, topic, (x, y), cluster, patents in zip(
            ids, people["name"], topics, places.tolist(), clusters.tolist(), people["patents"], strict=True
        )
    ]
    for item, first, last in zip(items, people["first_year"], people["last_year"], strict=True):
        if not np.isnan(first):
            item["scores"] = {"First year": int(first), "Last year": int(last)}
    ends = ids[pairs["a"].to_numpy()], ids[pairs["b"].to_numpy()]
    content = {
        "network": {
            "items": items,
            "links": [
                {"source_id": a, "target_id": b, "strength": patents}
                for a, b, patents in zip(*ends, pairs["patents"], strict=True)
            ],
            "clusters": [
                {"cluster": number, "label": analysis.themes["label"].get(theme, analysis.labels[-1])}
                for number, theme in enumerate(present, 1)
            ],
        },
        "config": {
            "color_schemes": {
                "cluster_colors": [
                    {"cluster": number, "color": colours[theme]} for number, theme in enumerate(present, 1)
                ]
            },
            "terminology": {
                "item": "Inventor",
                "items": "Inventors",
                "link": "Pair",
                "links": "Pairs",
                "cluster": "Theme",
                "clusters": "Themes",
                "link_strength": "Joint patents",
            },
        },
        "info": {"title": source.run.name, "description": "Co-inventors, coloured by their main theme."},
    }
    stream.write(json.dumps(content, allow_nan=False, separators=(",", ":")).encode())
