"""What all figures have in common."""

import html
import textwrap
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go


def plain(text: str, width: int | None = None) -> str:
    """Users' text for a title, tick, legend or hover, where plotly would read some HTML.

    Pass it to a hover template as `customdata` or `text`, never as part of the template.
    """
    lines = textwrap.wrap(text, width, max_lines=3, placeholder="…") if width else [text]
    # A pair of dollar signs would be typeset as a formula wherever MathJax is loaded.
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;") for line in lines)


def ink(dark: bool) -> str:
    return "#e8eaed" if dark else "#23272f"


def paper(dark: bool) -> str:
    return "#0e1117" if dark else "#ffffff"


def figure(
    traces: Sequence[Any], title: str, dark: bool = False, height: int = 380, **layout: Any
) -> go.Figure:
    """A figure that carries its own title and background, so that it can go on a slide as it is."""
    axis = {"automargin": True, "gridcolor": "#2a2f3a" if dark else "#eceef1", "zeroline": False}
    common = {
        "template": {"layout": {"xaxis": axis, "yaxis": axis}},
        "title": {"text": plain(title), "x": 0, "xref": "container", "pad": {"l": 4}, "font": {"size": 16}},
        "height": height,
        "font": {"color": ink(dark), "size": 13},
        "paper_bgcolor": paper(dark),
        "plot_bgcolor": paper(dark),
        "margin": {"l": 10, "r": 10, "t": 56, "b": 10},
        "hoverlabel": {"align": "left"},
    }
    return go.Figure(traces, common | layout)
