"""The network as GEXF 1.3, for Gephi. Streamed, since networkx's writer holds the whole tree in memory."""

import html
from collections.abc import Iterator
from typing import IO

import numpy as np
import pandas as pd

from coatviz.analysis.network.graph import edge_table, node_table
from coatviz.exports.source import Source
from coatviz.exports.streaming import write_texts
from coatviz.figures.map.scene import UNCERTAIN
from coatviz.figures.style import xml_safe
from coatviz.version import __version__

SCALE = 5
"""Gephi's smallest legible node is about this large."""
_SUBJECT = {
    "patents": ("Patents", "integer"),
    "topic": ("Topic number", "integer"),
    "topic_label": ("Topic", "string"),
    "theme_label": ("Theme", "string"),
    "share": ("Topic share", "double"),
    "confidence": ("Confidence", "double"),
}
NODE_ATTRIBUTES = _SUBJECT | {"team": ("Team", "integer")}
EDGE_ATTRIBUTES = _SUBJECT | {"strength": ("Tie strength", "double")}


def write_gexf(source: Source, stream: IO[bytes]) -> None:
    """Colours are the themes', an edge's weight is its joint patents, and an uncertain edge is dashed."""
    write_texts(stream, _lines(source))


def _lines(source: Source) -> Iterator[str]:
    nodes, edges = node_table(source.analysis), edge_table(source.analysis)
    nodes["team"] = nodes["community"] + 1
    edges["strength"] = edges["weight"]
    ids = _escaped(nodes["inventor"])
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">\n'
        f"<meta><creator>coatviz {__version__}</creator>"
        f"<description>{_escape(source.run.name)}</description></meta>\n"
        '<graph defaultedgetype="undirected">\n'
        f"{_declared('node', NODE_ATTRIBUTES)}{_declared('edge', EDGE_ATTRIBUTES)}"
        f'<nodes count="{len(nodes)}">\n'
    )
    places = (nodes[["x", "y", "radius"]].to_numpy(float) * SCALE).tolist()
    yield from (
        f'<node id="{key}" label="{name}">{values}<viz:position x="{x:.2f}" y="{y:.2f}" z="0"/>'
        f'<viz:size value="{size:.2f}"/></node>\n'
        for key, name, values, (x, y, size) in zip(
            ids, _escaped(nodes["name"]), _values(nodes, NODE_ATTRIBUTES), places, strict=True
        )
    )
    yield f'</nodes>\n<edges count="{len(edges)}">\n'
    uncertain = (edges["confidence"] < UNCERTAIN).tolist()
    ends = ids[edges["a"].to_numpy()], ids[edges["b"].to_numpy()]
    yield from (
        f'<edge id="{number}" source="{a}" target="{b}" weight="{weight}">{values}'
        f'<viz:shape value="{"dashed" if dashed else "solid"}"/></edge>\n'
        for number, (a, b, weight, values, dashed) in enumerate(
            zip(*ends, edges["patents"].tolist(), _values(edges, EDGE_ATTRIBUTES), uncertain, strict=True)
        )
    )
    yield "</edges>\n</graph>\n</gexf>\n"


def _declared(kind: str, attributes: dict[str, tuple[str, str]]) -> str:
    declared = "".join(
        f'<attribute id="{name}" title="{title}" type="{form}"/>'
        for name, (title, form) in attributes.items()
    )
    return f'<attributes class="{kind}">{declared}</attributes>\n'


def _values(table: pd.DataFrame, attributes: dict[str, tuple[str, str]]) -> Iterator[str]:
    """Each row's attribute values and colour. A value is spelt once, and left out if unknown."""
    columns = []
    for name, (_, form) in attributes.items():
        codes, distinct = pd.factorize(
            table[name].astype(float).round(4) if form == "double" else table[name]
        )
        spelt = [f'<attvalue for="{name}" value="{_escape(str(value))}"/>' for value in distinct]
        columns.append(np.array([*spelt, ""], object)[codes])
    codes, distinct = pd.factorize(table["colour"])
    colours = ['<viz:color r="{}" g="{}" b="{}"/>'.format(*bytes.fromhex(colour[1:])) for colour in distinct]
    for code, *values in zip(codes.tolist(), *columns, strict=True):
        yield f"<attvalues>{''.join(values)}</attvalues>{colours[code]}"


def _escape(text: str) -> str:
    return html.escape(xml_safe(text))


def _escaped(texts: pd.Series) -> np.ndarray:
    return np.array([_escape(text) for text in texts.tolist()], object)
