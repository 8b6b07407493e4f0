"""What all figures have in common."""

import html
import math
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

FONT = "Arial, Helvetica, sans-serif"
"""A saved picture cannot use the page's web font, and a wider stand-in would be clipped."""


def xml_safe(text: str) -> str:
    """XML, and so SVG, cannot hold control characters even as escapes."""
    return re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)


def plain(text: str, width: int | None = None) -> str:
    """Users' text for a title, tick, legend or hover, where plotly would read some HTML.

    Pass it to a hover template as `customdata` or `text`, never as part of the template.
    """
    text = xml_safe(text)
    lines = textwrap.wrap(text, width, max_lines=3, placeholder="…") if width else [text]
    # A pair of dollar signs would be typeset as a formula wherever MathJax is loaded.
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;") for line in lines)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def ink(dark: bool) -> str:
    return "#e8eaed" if dark else "#23272f"


def paper(dark: bool) -> str:
    return "#0e1117" if dark else "#ffffff"


def figure(
    traces: Sequence[Any], title: str, dark: bool = False, height: int = 380, *, note: str = "", **layout: Any
) -> go.Figure:
    """A figure that carries its own title, key and background, so that it can go on a slide as it is."""
    axis = {
        "automargin": True,
        "gridcolor": "#2a323c" if dark else "#eceef1",
        "zeroline": False,
        "title": {"font": {"size": 13}},
    }
    heading = {"text": plain(title), "subtitle": {"text": plain(note), "font": {"size": 12}}}
    place = {"x": 0, "xref": "container", "y": 1, "yanchor": "top", "pad": {"l": 6, "t": 10}}
    common = {
        "template": {"layout": {"xaxis": axis, "yaxis": axis}},
        "title": heading | place | {"font": {"size": 16, "weight": 600}},
        "height": height,
        "font": {"color": ink(dark), "size": 12.5, "family": FONT},
        "paper_bgcolor": paper(dark),
        "plot_bgcolor": paper(dark),
        "margin": {"l": 10, "r": 10, "t": 70 if note else 48, "b": 10},
        "hoverlabel": {"align": "left"},
        "dragmode": False,
    }
    return go.Figure(traces, common | layout)


def named_rows(names: Iterable[str], width: int = 42) -> dict[str, Any]:
    """An axis of rows 0, 1, 2… from the top. As categories, two people of one name would share a row."""
    ticks = [plain(name, width) for name in names]
    rows = {"tickvals": list(range(len(ticks))), "ticktext": ticks, "range": [len(ticks) - 0.5, -0.5]}
    return rows | {"tickmode": "array", "showgrid": False, "ticklabelstandoff": 6}


def rows_height(rows: int, each: int = 32) -> int:
    return 135 + each * rows


def span(years: Sequence[float] | np.ndarray) -> str:
    """From the first of these years to the last. NaN is an unknown year."""
    first, last = years[0], years[-1]
    return "Undated" if math.isnan(first) else f"{first:.0f}" if first == last else f"{first:.0f}–{last:.0f}"
