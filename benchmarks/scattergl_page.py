"""The map's peer: the same graph as a plain plotly Scattergl figure, with a marker on each edge to click."""

import sys

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st


@st.cache_resource
def figure(name: str) -> go.Figure:
    nodes, edges = (pd.read_parquet(f"{sys.argv[1]}/{name}-{part}.parquet") for part in ("nodes", "edges"))
    places = nodes[["x", "y"]].to_numpy()
    traces = []
    for colour, batch in edges.groupby("colour"):
        points = np.full((len(batch), 3, 2), np.nan, np.float32)
        points[:, :2] = places[batch[["a", "b"]]]
        x, y = points.reshape(-1, 2).T
        traces.append(
            go.Scattergl(x=x, y=y, mode="lines", line={"color": colour, "width": 1}, hoverinfo="skip")
        )
    x, y = places[edges[["a", "b"]]].mean(axis=1).T
    unseen = {"size": 6, "opacity": 0.01}
    traces.append(go.Scattergl(x=x, y=y, mode="markers", marker=unseen, text=edges["topic_label"]))
    dots = {"size": 2 * nodes["radius"], "color": "grey"}
    traces.append(go.Scattergl(x=nodes["x"], y=nodes["y"], mode="markers", marker=dots, text=nodes["name"]))
    return go.Figure(traces, {"showlegend": False, "height": 470, "margin": dict.fromkeys("lrtb", 0)})


st.set_page_config(layout="wide")
if name := st.query_params.get("run"):
    chart, panel = st.columns([11, 4])
    event = chart.plotly_chart(figure(name), on_select="rerun", selection_mode="points")
    for point in event.selection.points:
        panel.write(f"Clicked {point['point_index']}")
elif name := st.query_params.get("next"):
    figure(name)
    st.button("Network", on_click=lambda: st.query_params.from_dict({"run": str(name)}))
