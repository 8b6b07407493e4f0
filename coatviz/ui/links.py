"""Names that lead to their pages."""

from collections.abc import Iterable
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from coatviz.analysis import Analysis, palette
from coatviz.analysis.naming import names_of
from coatviz.ui.text import is_dark, show_html


def address(page: str, **query: object) -> str:
    """A page of the current run, such as `pair?run=…&a=…&b=…`."""
    run = {"run": st.query_params["run"]} if "run" in st.query_params else {}
    return f"{page}?{urlencode(run | query, doseq=True)}"


def one_use_key(key: str) -> str:
    """For a widget that calls `go_to`. Its value would otherwise stay, and jump again."""
    return f"{key}-{st.session_state.get('jumps', 0)}"


def go_to(page: str, **query: object) -> None:
    """As a click on a link. `st.switch_page` adds several steps to the history, so Back seems stuck."""
    follow = Markup('<a href="{}" data-follow hidden></a>').format(address(page, **query))
    show_html(follow, one_use_key("jump"))
    st.session_state["jumps"] = st.session_state.get("jumps", 0) + 1


def link(text: object, page: str, **query: object) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address(page, **query), text)


def outside_link(text: str, url: str) -> Markup:
    """A link from the analyst's file. Only a web address becomes one."""
    if not url.lower().startswith(("https://", "http://")):
        return Markup()
    return Markup('<a href="{}" target="_blank" rel="noopener noreferrer">{} ↗</a>').format(url, text)


def dot(colour: str) -> Markup:
    return Markup('<span class="dot" style="--tint:{}"></span>').format(colour)


class Links:
    """Linked names for one analysis. Each method takes row numbers."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.dark = is_dark()
        self.colours = analysis.colours(self.dark)

    def topic(self, topic: int) -> Markup:
        label = self.analysis.labels[topic]
        return dot(self.colours[topic]) + (link(label, "topics", topic=topic) if topic >= 0 else label)

    def theme(self, theme: int) -> Markup:
        label = self.analysis.themes["label"].get(theme)
        if label is None:
            return Markup()
        return dot(palette.theme_colours(self.dark)[theme]) + link(label, "topics", theme=theme)

    def inventor(self, inventor: int) -> Markup:
        return link(self._name(inventor), "inventor", inventor=self._id(inventor))

    def pair(self, a: int, b: int, text: str | None = None) -> Markup:
        return link(text or f"{self._name(a)} & {self._name(b)}", "pair", a=self._id(a), b=self._id(b))

    def patent(self, patent: int) -> Markup:
        patents = self.analysis.corpus.patents
        number, title = patents["patent_id"].iat[patent], patents["title"].iat[patent]
        named = link(title[:300] or number, "patent", patent=number)
        return Markup('{} <span class="quiet">{}</span>').format(named, number) if title else named

    def team(self, team: int) -> Markup:
        return link(names_of(self.analysis, "team", [team])[0], "network", team=team + 1)

    def several(self, kind: str, numbers: Iterable[int]) -> Markup:
        names = [getattr(self, kind)(number) for number in numbers]
        if kind in ("topic", "theme"):
            return Markup().join(Markup('<span class="chip">{}</span>').format(name) for name in names)
        return Markup("; ").join(names)

    def _name(self, inventor: int) -> str:
        return self.analysis.corpus.inventors["name"].iat[inventor]

    def _id(self, inventor: int) -> str:
        return self.analysis.corpus.inventors["inventor"].iat[inventor]
