"""Tables under the map, which reach everything on it without a mouse."""

import numpy as np
import streamlit as st

from coatviz.analysis import Analysis
from coatviz.analysis.network import Filters, communities, linking, teams
from coatviz.ui.network.explorer import View
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark
lazy from coatviz.figures.map.linking import linking_figure
lazy from coatviz.ui.chart import show_chart

_WORTH = "Joint work, in patents’ worth: each patent spreads 1 over a person’s co-inventors."
LINK_COLUMNS = {
    "first": ("First subject", _WORTH),
    "second": ("Second subject", _WORTH),
    "link": ("Link", "The smaller of the two. It is high only for someone who does much on both."),
}


@st.fragment
def draw_lists(analysis: Analysis, view: View, scope: str) -> None:
    lists = {"Pairs": _pairs, "Inventors": _inventors, "Teams": _teams, "Who links two subjects": _linking}
    chosen = st.segmented_control(
        "List", lists, default="Pairs", required=True, key="map_list", label_visibility="collapsed"
    )
    lists[chosen](analysis, view, scope)


def _pairs(analysis: Analysis, view: View, scope: str) -> None:
    pairs = view.pairs[view.pairs["chosen"]].drop(columns="chosen")
    show_table(
        pairs.sort_values("patents", ascending=False, kind="stable"),
        "Pairs that pass the filters",
        analysis,
        empty="No pair passes these filters.",
    )


def _people(view: View) -> np.ndarray:
    return np.unique(view.pairs.loc[view.pairs["chosen"], ["a", "b"]])


def _inventors(analysis: Analysis, view: View, scope: str) -> None:
    people = analysis.inventors.iloc[_people(view)].drop(columns=["name", "confidence"])
    people = people.assign(inventor=people.index).sort_values("patents", ascending=False, kind="stable")
    show_table(people, "Inventors in those pairs", analysis)


def _teams(analysis: Analysis, view: View, scope: str) -> None:
    present = np.unique(communities(analysis.corpus)[_people(view)])
    table = teams(analysis).reindex(present).drop(columns=["name", "confidence"])
    table.insert(0, "team", table.index)
    st.caption("A team is a group of people who mostly file with each other. Its name opens it on the map.")
    show_table(table, "Teams of those inventors", analysis)


def _linking(analysis: Analysis, view: View, scope: str) -> None:
    names = {("theme", theme): f"Theme: {label}" for theme, label in analysis.themes["label"].items()}
    names |= {("topic", topic): label for topic, label in analysis.shown_topics["label"].items()}
    sides = [
        column.multiselect(
            title,
            names,
            format_func=names.__getitem__,
            key=f"map_{title}_{scope}",
            placeholder="Themes or topics",
        )
        for column, title in zip(st.columns(2), ("First subject", "Second subject"), strict=True)
    ]
    if not all(sides):
        st.caption("Choose two subjects to see who files jointly on both.")
        return
    first, second = (
        np.concatenate([Filters(**{kind: number}).chosen_topics(analysis) for kind, number in side])
        for side in sides
    )
    links = linking(analysis, first, second)
    if len(links):
        titles = ("; ".join(names[part].removeprefix("Theme: ") for part in side) for side in sides)
        show_chart(linking_figure(links, *titles, is_dark()), "map_linking")
    show_table(
        links.drop(columns="name").assign(inventor=links.index),
        "People who link them",
        analysis,
        columns=LINK_COLUMNS,
        empty="Nobody has joint patents on both. Try whole themes.",
    )
