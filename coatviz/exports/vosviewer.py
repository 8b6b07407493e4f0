"""The network as a VOSviewer JSON file, streamed, since millions of links would take gigabytes as objects."""

import html
import json
import math
from collections.abc import Iterable, Iterator
from typing import IO

import numpy as np

from coatviz.analysis import Analysis, palette
from coatviz.analysis.network import positions
from coatviz.exports.source import Source
from coatviz.exports.streaming import write_texts

TERMINOLOGY = {
    "item": "Inventor",
    "items": "Inventors",
    "link": "Pair",
    "links": "Pairs",
    "cluster": "Theme",
    "clusters": "Themes",
    "link_strength": "Joint patents",
}
_json = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode


def write_vosviewer(source: Source, stream: IO[bytes]) -> None:
    """VOSviewer colours items and not links, so each inventor's cluster is the theme of their main topic."""
    write_texts(stream, _parts(source))


def _parts(source: Source) -> Iterator[str]:
    analysis = source.analysis
    themes = analysis.topic_themes[analysis.inventors["topic"].to_numpy()]
    present, clusters = np.unique(np.where(themes < 0, palette.THEME_COUNT, themes), return_inverse=True)
    colours = [*palette.theme_colours(), palette.grey()]
    labels = [
        {"cluster": number, "label": analysis.themes["label"].get(theme, analysis.labels[-1])}
        for number, theme in enumerate(present, 1)
    ]
    scheme = [{"cluster": number, "color": colours[theme]} for number, theme in enumerate(present, 1)]
    config = {"color_schemes": {"cluster_colors": scheme}, "terminology": TERMINOLOGY}
    info = {"title": source.run.name, "description": "Co-inventors, coloured by their main theme."}
    yield '{"network":{"items":['
    yield from _with_commas(_items(analysis, clusters + 1))
    yield '],"links":['
    yield from _with_commas(_links(analysis))
    yield f'],"clusters":{_json(labels)}}},"config":{_json(config)},"info":{_json(info)}}}'


def _items(analysis: Analysis, clusters: np.ndarray) -> Iterator[str]:
    places = positions(analysis.corpus).astype(float)
    x, y = (places / max(np.abs(places).max(), 1)).round(6).T
    people = analysis.inventors.assign(x=x, y=y, cluster=clusters)
    # Descriptions are the one place where the format reads HTML.
    descriptions = [f"Main topic: {html.escape(label)}" for label in analysis.labels]
    for person in people.itertuples():
        item = {
            "id": person.inventor,
            "label": person.name,
            "description": descriptions[person.topic],
            "x": person.x,
            "y": person.y,
            "cluster": person.cluster,
            "weights": {"Patents": person.patents},
        }
        if not math.isnan(person.first_year):
            item["scores"] = {"First year": int(person.first_year), "Last year": int(person.last_year)}
        yield _json(item)


def _links(analysis: Analysis) -> Iterator[str]:
    ids = [_json(key) for key in analysis.inventors["inventor"].tolist()]
    for a, b, patents in analysis.pairs[["a", "b", "patents"]].itertuples(index=False, name=None):
        yield f'{{"source_id":{ids[a]},"target_id":{ids[b]},"strength":{patents}}}'


def _with_commas(texts: Iterable[str]) -> Iterator[str]:
    return (f",{text}" if place else text for place, text in enumerate(texts))
