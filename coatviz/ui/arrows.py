"""The map of influence with its panel. A click reruns the panel alone."""

from collections.abc import Iterable

import pandas as pd
import streamlit as st
from markupsafe import Markup

from coatviz.analysis import Analysis, influence
from coatviz.analysis.lookup import named_inventors
from coatviz.analysis.network import Filters
from coatviz.figures.influence import arrow_scene
from coatviz.figures.map import Scene
from coatviz.once import once
from coatviz.ui.links import Links, link
from coatviz.ui.map import Pick, show_map
from coatviz.ui.network.controls import follow_legend
from coatviz.ui.network.markup import action, count_of, heading, line, quiet, section, show_panel

LISTED = 4
_PICK, _PANEL = "arrow_pick", "arrow_panel"


def citations_link(analysis: Analysis, text: str, **people: int) -> Markup:
    """To the citations of the `cited` person, by the `citing` one, or both."""
    ids = analysis.corpus.inventors["inventor"]
    return link(text, "influence", view="Citations", **{end: ids.iat[row] for end, row in people.items()})


@once
def _latest(analysis: Analysis) -> dict[tuple[Filters, int], Scene]:
    """Typing a name reruns the page, and should not lay the map out again."""
    return {}


def draw_arrows(analysis: Analysis, filters: Filters, count: int, search: str) -> None:
    latest = _latest(analysis)
    scene = latest.get((filters, count)) or arrow_scene(analysis, filters, count)
    latest.clear()
    latest[filters, count] = scene
    setting = st.query_params["run"], scene.frame, search

    def on_pick(pick: Pick) -> None:
        if not follow_legend(pick, filters):
            st.session_state[_PICK] = (setting, pick)
            st.rerun(_PANEL)

    @st.fragment(key=_PANEL)
    def draw_panel() -> None:
        picked_in, pick = st.session_state.get(_PICK, (None, None))
        panel = _Panel(analysis)
        match pick if picked_in == setting else None:
            case ("arrow", arrow) if arrow in scene.edges.index:
                show_panel(panel.arrow(arrow))
            case ("inventor", inventor):
                show_panel(panel.inventor(inventor, offer_map=inventor != filters.inventor))
            case _ if search.strip():
                show_panel(panel.matches(search))
            case _ if filters.inventor is not None:
                show_panel(panel.inventor(filters.inventor, offer_map=False))
            case _:
                hint = "Click an arrow for the patents behind it, or a dot for a person. Scroll to zoom."
                show_panel(quiet(hint if len(scene.edges) else "No arrow is led by this subject."))

    left, right = st.columns([11, 4])
    with left:
        show_map(scene, "arrows", on_pick)
    with right:
        draw_panel()


class _Panel:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.links = analysis, Links(analysis)
        self.names = analysis.corpus.inventors["name"]

    def arrow(self, arrow: int) -> Markup:
        row = next(influence.arrows(self.analysis).loc[[arrow]].itertuples())
        ends = {"cited": row.cited_inventor, "citing": row.citing_inventor}
        found = influence.citations(self.analysis, **ends)
        parts = [
            heading(
                Markup(" → ").join(map(self.links.inventor, ends.values())),
                f"{count_of(len(found), 'citation')}, explaining {row.words:,.1f} words",
            ),
            action(citations_link(self.analysis, "See the citations →", **ends)),
            section("The topic that flows", [line(self.links.topic(row.topic), f"{row.share:.0%}")]),
        ]
        for end in ends:
            patents = found[f"{end}_patent"].value_counts().index
            title = f"{end.capitalize()} work of {self.names.iat[ends[end]]}"
            parts.append(section(title, map(self.links.patent, patents[:LISTED]), len(patents)))
        return Markup().join(parts)

    def inventor(self, inventor: int, offer_map: bool) -> Markup:
        arrows, leanings = influence.arrows(self.analysis), influence.leanings(self.analysis)
        leaning = leanings["cited_share"].get(inventor)
        facts = "" if leaning is None else f"Leans {leaning:.0%} on cited work, the rest on collaborators"
        parts = [heading(self.links.inventor(inventor), facts)]
        if offer_map:
            parts.append(action(self._own_map(inventor, "Show their arrows →")))
        for title, own, other in (("Influences", "cited", "citing"), ("Draws on", "citing", "cited")):
            theirs = arrows[arrows[f"{own}_inventor"] == inventor]
            if len(theirs):
                parts.append(section(f"{title}, by words", self._lines(theirs, other), len(theirs)))
        return Markup().join(parts)

    def matches(self, search: str) -> Markup:
        found = named_inventors(self.analysis, search)[: 3 * LISTED]
        if not len(found):
            return quiet("Nobody has that name. Try a part of it.")
        return section("Choose a person", (self._own_map(row, self.names.iat[row]) for row in found))

    def _lines(self, arrows: pd.DataFrame, named: str) -> Iterable[Markup]:
        for row in arrows.head(LISTED + 1).itertuples():
            ends = {"cited": row.cited_inventor, "citing": row.citing_inventor}
            yield line(
                citations_link(self.analysis, self.names.iat[ends[named]], **ends), f"{row.words:,.1f}"
            )

    def _own_map(self, inventor: int, text: str) -> Markup:
        return link(
            text, "influence", view="Map", inventor=self.analysis.corpus.inventors["inventor"].iat[inventor]
        )
