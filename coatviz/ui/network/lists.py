"""Tables under the map, which reach everything on it without a mouse."""

import numpy as np
import streamlit as st

from coatviz.analysis import Analysis
from coatviz.analysis.network import communities, teams
from coatviz.ui.links import link
from coatviz.ui.network.explorer import View
from coatviz.ui.table import show_table
from coatviz.ui.text import show_html


@st.fragment
def draw_lists(analysis: Analysis, view: View) -> None:
    lists = {"Pairs": _pairs, "Inventors": _inventors, "Teams": _teams}
    if chosen := st.segmented_control("List what passes the filters", lists, key="map_list"):
        lists[chosen](analysis, view)


def _pairs(analysis: Analysis, view: View) -> None:
    pairs = view.pairs[view.pairs["chosen"]].drop(columns="chosen")
    show_table(
        pairs.sort_values("patents", ascending=False, kind="stable"),
        "Pairs that pass the filters",
        analysis,
        empty="No pair passes these filters.",
    )


def _people(view: View) -> np.ndarray:
    return np.unique(view.pairs.loc[view.pairs["chosen"], ["a", "b"]])


def _inventors(analysis: Analysis, view: View) -> None:
    people = analysis.inventors.iloc[_people(view)].drop(columns=["name", "confidence"])
    people = people.assign(inventor=people.index).sort_values("patents", ascending=False, kind="stable")
    show_table(people, "Inventors in those pairs", analysis)


def _teams(analysis: Analysis, view: View) -> None:
    present = np.unique(communities(analysis.corpus)[_people(view)])
    table = teams(analysis).reindex(present).drop(columns=["name", "confidence"])
    table.insert(0, "team", table.index)
    st.caption("A team is a group of people who mostly file with each other. Its name opens it on the map.")
    show_table(table, "Teams of those inventors", analysis)
    show_html(
        link("See who bridges teams, or links two subjects", "landscape", view="Bridges"), "map_bridges"
    )
