"""The panel beside the map: whatever was clicked, found or opened."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from coatviz.analysis import Analysis
from coatviz.analysis.focus import first_patents
from coatviz.analysis.lookup import search_inventors
from coatviz.analysis.matrices import entries, largest
from coatviz.analysis.network import Filters, communities, teams
from coatviz.analysis.network.filters import counted_documents
from coatviz.analysis.network.overview import pairs_across
from coatviz.analysis.network.teams import team_documents
from coatviz.figures.map.scene import UNCERTAIN
from coatviz.ui.links import Links
from coatviz.ui.map import Pick
from coatviz.ui.network.controls import link_to
from coatviz.ui.text import show_html

LISTED = 6
TOPICS_LISTED = 3


class Detail:
    """Markup for the panel. `pairs` are those that pass the filters."""

    def __init__(self, analysis: Analysis, filters: Filters, pairs: pd.DataFrame) -> None:
        self.analysis, self.filters, self.pairs = analysis, filters, pairs
        self.links = Links(analysis)

    def draw(self, pick: Pick | None, search: str, is_overview: bool) -> None:
        match pick:
            case ("pair", pair) if pair in self.pairs.index:
                content = self.pair(pair)
            case ("inventor", inventor):
                content = self.inventor(inventor)
            case ("link", link):
                content = self.link(link)
            case _ if search.strip():
                content = self.matches(search)
            case _ if self.filters.inventor is not None:
                content = self.inventor(self.filters.inventor)
            case _ if self.filters.team is not None:
                content = self.team(self.filters.team)
            case _:
                content = self.largest_teams() if is_overview else self.closest_pairs()
        with st.container(key="map_detail"):
            show_html(Markup('<div style="font-size:0.875rem">{}</div>').format(content), "map_detail_text")

    def pair(self, pair: int) -> Markup:
        row = next(self.pairs.loc[[pair]].itertuples())
        documents = entries(self.analysis.pair_documents, pair)[0]
        counted = documents[counted_documents(self.analysis, self.filters)[documents]]
        patents = first_patents(self.analysis, counted).sort_values("date", ascending=False)["patent"]
        facts = _counted(len(counted), "joint patent") + _years(row.first_year, row.last_year)
        if len(counted) < len(documents):
            facts += f" ({len(documents):,} without the filters)"
        doubt = ": uncertain" if row.confidence < UNCERTAIN else ""
        return Markup().join(
            [
                _heading(
                    Markup("{} & {}").format(self.links.inventor(row.a), self.links.inventor(row.b)), facts
                ),
                _action(self.links.pair(row.a, row.b, "Open this pair →")),
                _section("Main shared topic", [self.links.topic(row.topic)]),
                _quiet(f"{row.confidence:.0%} sure{doubt}"),
                _section("Its theme", [self.links.theme(self.analysis.topic_themes[row.topic])]),
                self._mixture(counted),
                _section(
                    "Joint patents, newest first", map(self.links.patent, patents[:LISTED]), len(patents)
                ),
            ]
        )

    def inventor(self, inventor: int) -> Markup:
        row = next(self.analysis.inventors.iloc[[inventor]].itertuples())
        own = _strongest(self.pairs[(self.pairs["a"] == inventor) | (self.pairs["b"] == inventor)])
        partners = (
            self._pair_line(pair, self.analysis.inventors["name"].iat[pair.a + pair.b - inventor])
            for pair in own.head(LISTED).itertuples()
        )
        parts = [
            _heading(
                self.links.inventor(inventor),
                _counted(row.patents, "patent") + _years(row.first_year, row.last_year),
            )
        ]
        if inventor != self.filters.inventor:
            parts.append(_action(self._neighbourhood(inventor, "Show their neighbourhood →")))
        team = communities(self.analysis.corpus)[inventor]
        if team in teams(self.analysis).index:
            parts.append(Markup("<p>In {}</p>").format(self.team_link(team)))
        parts.append(self._mixture(entries(self.analysis.inventor_documents, inventor)[0]))
        if own.empty:
            return Markup().join([*parts, _quiet("No co-inventors pass the filters.")])
        return Markup().join([*parts, _section("Closest co-inventors", partners, len(own))])

    def team(self, team: int) -> Markup:
        row = next(teams(self.analysis).loc[[team]].itertuples())
        patents = self.analysis.inventors["patents"].to_numpy() * (communities(self.analysis.corpus) == team)
        people = (_line(self.links.inventor(person), patents[person]) for person in largest(patents, LISTED))
        facts = f"{_counted(row.people, 'inventor')}, {_counted(row.patents, 'patent')}"
        return Markup().join(
            [
                _heading(row.name, facts + _years(row.first_year, row.last_year)),
                self._mixture(entries(team_documents(self.analysis.corpus), team)[0]),
                _section("Most prolific", people, row.people),
            ]
        )

    def link(self, link: int) -> Markup:
        across = _strongest(pairs_across(self.analysis, self.pairs, link))
        if across.empty:
            return self.largest_teams()
        names = Markup(" & ").join(self.team_link(across[end].iat[0]) for end in ("source", "target"))
        lines = map(self._pair_line, across.head(2 * LISTED).itertuples())
        return _heading(names, _counted(len(across), "linking pair")) + _section("Closest pairs", lines)

    def matches(self, search: str) -> Markup:
        found = search_inventors(self.analysis, search).head(2 * LISTED)
        if found.empty:
            return _quiet("No inventor has that name. Try a part of it.")
        lines = (_line(self._neighbourhood(row.inventor), row.patents) for row in found.itertuples())
        return _section("Choose an inventor, by patents", lines)

    def closest_pairs(self) -> Markup:
        chosen = self.pairs[self.pairs["chosen"]]
        if chosen.empty:
            return _quiet("No pair passes these filters. Loosen one of them.")
        lines = map(self._pair_line, chosen.nlargest(8, "patents").itertuples())
        hint = "Click a line to see a pair’s patents, or a dot for an inventor. Scroll to zoom, drag to move."
        return _quiet(hint) + _section("Pairs with most joint patents", lines)

    def largest_teams(self) -> Markup:
        largest_ones = teams(self.analysis).head(10)["people"]
        lines = (_line(self.team_link(team), people) for team, people in largest_ones.items())
        hint = (
            "There are too many people to draw at once, so each circle is a team: people who mostly file "
            "with each other. Click one to open it, or choose a topic or an inventor."
        )
        return _quiet(hint) + _section("Largest teams, by inventors", lines)

    def team_link(self, team: int) -> Markup:
        name = teams(self.analysis)["name"].iat[team]
        return Markup('<a href="{}">{}</a>').format(link_to(team=team + 1, inventor=None), name)

    def _neighbourhood(self, inventor: int, text: str | None = None) -> Markup:
        person = self.analysis.corpus.inventors.iloc[inventor]
        target = link_to(inventor=person["inventor"], team=None)
        return Markup('<a href="{}">{}</a>').format(target, text or person["name"])

    def _pair_line(self, pair: tuple, text: str | None = None) -> Markup:
        row = pair._asdict()  # type: ignore[attr-defined]
        return _line(self.links.pair(row["a"], row["b"], text), row["patents"])

    def _mixture(self, documents: np.ndarray) -> Markup:
        shares = self.analysis.document_shares[documents].mean(axis=0) * self.analysis.allowed
        topics = [topic for topic in largest(shares, TOPICS_LISTED) if shares[topic] >= 0.02]
        return _section(
            "Share of the words", (_line(self.links.topic(t), f"{shares[t]:.0%}") for t in topics)
        )


def _strongest(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.sort_values(["chosen", "patents"], ascending=False, kind="stable")


def _heading(name: Markup | str, facts: str) -> Markup:
    return Markup('<p style="font-size:1.15rem;font-weight:600;line-height:1.25">{}</p><p>{}</p>').format(
        name, facts
    )


def _action(link: Markup) -> Markup:
    return Markup("<p><b>{}</b></p>").format(link)


def _quiet(text: str) -> Markup:
    return Markup('<p class="quiet">{}</p>').format(text)


def _section(title: str, lines: Iterable[Markup], total: int = 0) -> Markup:
    listed = [Markup("<p>{}</p>").format(line) for line in lines]
    more = _quiet(f"and {total - len(listed):,} more") if total > len(listed) else ""
    return Markup('<p style="margin-top:0.8rem"><b>{}</b></p>{}{}').format(title, Markup().join(listed), more)


def _line(name: Markup, figure: object) -> Markup:
    text = figure if isinstance(figure, str) else f"{figure:,}"
    return Markup('<span class="quiet" style="float:right;margin-left:0.5em">{}</span>{}').format(text, name)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _years(first: float, last: float) -> str:
    return "" if np.isnan(first) else ", " + "–".join(dict.fromkeys([f"{first:.0f}", f"{last:.0f}"]))
