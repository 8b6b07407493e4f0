"""PNG and SVG buttons for a chart. Plotly's own camera button can offer only one format."""

import re
from pathlib import Path

import streamlit as st

_saver = st.components.v2.component(
    "coatviz_chart_saver",
    html="""<div>
        <button value="png" aria-label="Save this chart as PNG">PNG</button>
        <button value="svg" aria-label="Save this chart as SVG">SVG</button>
    </div>""",
    css="""
        div:has(> button) { display: flex; justify-content: end; gap: 4px; }
        button { height: 26px; padding: 0 7px; border: 1px solid var(--st-border-color); border-radius: 5px;
            background: none; color: var(--st-text-color); font: 0.8125rem var(--st-font); cursor: pointer; }
        button:hover { background: var(--st-secondary-background-color); }
    """,
    js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
)


def show_chart_saver(chart_key: str, title: str) -> None:
    """For the `st.plotly_chart` with that key."""
    chart_class = "st-key-" + re.sub(r"[^a-zA-Z0-9_-]", "-", chart_key.strip())
    name = re.sub(r"\W+", "-", title.lower()).strip("-")[:80]
    _saver(data={"chartClass": chart_class, "name": name}, key=f"{chart_key}-saver")
