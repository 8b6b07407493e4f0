"""The pieces of a panel beside a map."""

from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from coatviz.ui.text import show_html


def show_panel(content: Markup) -> None:
    with st.container(key="map_detail"):
        show_html(Markup('<div style="font-size:0.875rem">{}</div>').format(content), "map_detail_text")


def heading(name: Markup | str, facts: str) -> Markup:
    return Markup('<p style="font-size:1.15rem;font-weight:600;line-height:1.25">{}</p><p>{}</p>').format(
        name, facts
    )


def action(link: Markup) -> Markup:
    return Markup("<p><b>{}</b></p>").format(link)


def quiet(text: str) -> Markup:
    return Markup('<p class="quiet">{}</p>').format(text)


def section(title: str, lines: Iterable[Markup], total: int = 0) -> Markup:
    listed = [Markup("<p>{}</p>").format(line) for line in lines]
    more = quiet(f"and {total - len(listed):,} more") if total > len(listed) else ""
    return Markup('<p style="margin-top:0.8rem"><b>{}</b></p>{}{}').format(title, Markup().join(listed), more)


def line(name: Markup, figure: object) -> Markup:
    text = figure if isinstance(figure, str) else f"{figure:,}"
    return Markup('<span class="quiet" style="float:right;margin-left:0.5em">{}</span>{}').format(text, name)


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
