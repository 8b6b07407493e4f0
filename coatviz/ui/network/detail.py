"""The panel beside the map: whatever was clicked, found or opened."""

import numpy as np
import pandas as pd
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
from coatviz.figures.style import span
from coatviz.ui.links import Links
from coatviz.ui.map import Pick
from coatviz.ui.network.controls import link_to
from coatviz.ui.network.markup import action, count_of, heading, line, quiet, section, show_panel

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
        show_panel(content)

    def pair(self, pair: int) -> Markup:
        row = next(self.pairs.loc[[pair]].itertuples())
        documents = entries(self.analysis.pair_documents, pair)[0]
        counted = documents[counted_documents(self.analysis, self.filters)[documents]]
        patents = first_patents(self.analysis, counted).sort_values("date", ascending=False)["patent"]
        facts = count_of(len(counted), "joint patent") + _years(row.first_year, row.last_year)
        if len(counted) < len(documents):
            facts += f" ({len(documents):,} without the filters)"
        doubt = ": uncertain" if row.confidence < UNCERTAIN else ""
        return Markup().join(
            [
                heading(
                    Markup("{} & {}").format(self.links.inventor(row.a), self.links.inventor(row.b)), facts
                ),
                action(self.links.pair(row.a, row.b, "Open this pair →")),
                section("Main shared topic", [self.links.topic(row.topic)]),
                quiet(f"{row.confidence:.0%} sure{doubt}"),
                section("Its theme", [self.links.theme(self.analysis.topic_themes[row.topic])]),
                self._mixture(counted),
                section(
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
            heading(
                self.links.inventor(inventor),
                count_of(row.patents, "patent") + _years(row.first_year, row.last_year),
            )
        ]
        if inventor != self.filters.inventor:
            parts.append(action(self._neighbourhood(inventor, "Show their neighbourhood →")))
        team = communities(self.analysis.corpus)[inventor]
        if team in teams(self.analysis).index:
            parts.append(Markup("<p>In {}</p>").format(self.team_link(team)))
        parts.append(self._mixture(entries(self.analysis.inventor_documents, inventor)[0]))
        if own.empty:
            return Markup().join([*parts, quiet("No co-inventors pass the filters.")])
        return Markup().join([*parts, section("Closest co-inventors", partners, len(own))])

    def team(self, team: int) -> Markup:
        row = next(teams(self.analysis).loc[[team]].itertuples())
        patents = self.analysis.inventors["patents"].to_numpy() * (communities(self.analysis.corpus) == team)
        people = (line(self.links.inventor(person), patents[person]) for person in largest(patents, LISTED))
        facts = f"{count_of(row.people, 'inventor')}, {count_of(row.patents, 'patent')}"
        return Markup().join(
            [
                heading(row.name, facts + _years(row.first_year, row.last_year)),
                self._mixture(entries(team_documents(self.analysis.corpus), team)[0]),
                section("Most prolific", people, row.people),
            ]
        )

    def link(self, link: int) -> Markup:
        across = _strongest(pairs_across(self.analysis, self.pairs, link))
        if across.empty:
            return self.largest_teams()
        names = Markup(" & ").join(self.team_link(across[end].iat[0]) for end in ("source", "target"))
        lines = map(self._pair_line, across.head(2 * LISTED).itertuples())
        return heading(names, count_of(len(across), "linking pair")) + section("Closest pairs", lines)

    def matches(self, search: str) -> Markup:
        found = search_inventors(self.analysis, search).head(2 * LISTED)
        if found.empty:
            return quiet("No inventor has that name. Try a part of it.")
        lines = (line(self._neighbourhood(row.inventor), row.patents) for row in found.itertuples())
        return section("Choose an inventor, by patents", lines)

    def closest_pairs(self) -> Markup:
        chosen = self.pairs[self.pairs["chosen"]]
        if chosen.empty:
            return quiet("No pair passes these filters. Loosen one of them.")
        lines = map(self._pair_line, chosen.nlargest(8, "patents").itertuples())
        hint = "Click a line to see a pair’s patents, or a dot for an inventor. Scroll to zoom, drag to move."
        return quiet(hint) + section("Pairs with most joint patents", lines)

    def largest_teams(self) -> Markup:
        largest_ones = teams(self.analysis).head(10)["people"]
        lines = (line(self.team_link(team), people) for team, people in largest_ones.items())
        hint = (
            "There are too many people to draw at once, so each circle is a team: people who mostly file "
            "with each other. Click one to open it, or choose a topic or an inventor."
        )
        return quiet(hint) + section("Largest teams, by inventors", lines)

    def team_link(self, team: int) -> Markup:
        name = teams(self.analysis)["name"].iat[team]
        return Markup('<a href="{}">{}</a>').format(link_to(team=team + 1, inventor=None), name)

    def _neighbourhood(self, inventor: int, text: str | None = None) -> Markup:
        person = self.analysis.corpus.inventors.iloc[inventor]
        target = link_to(inventor=person["inventor"], team=None)
        return Markup('<a href="{}">{}</a>').format(target, text or person["name"])

    def _pair_line(self, pair: tuple, text: str | None = None) -> Markup:
        row = pair._asdict()  # type: ignore[attr-defined]
        return line(self.links.pair(row["a"], row["b"], text), row["patents"])

    def _mixture(self, documents: np.ndarray) -> Markup:
        shares = self.analysis.document_shares[documents].mean(axis=0) * self.analysis.allowed
        topics = [topic for topic in largest(shares, TOPICS_LISTED) if shares[topic] >= 0.02]
        return section("Topic shares", (line(self.links.topic(t), f"{shares[t]:.0%}") for t in topics))


def _strongest(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.sort_values(["chosen", "patents"], ascending=False, kind="stable")


def _years(first: float, last: float) -> str:
    return "" if np.isnan(first) else f", {span([first, last])}"
