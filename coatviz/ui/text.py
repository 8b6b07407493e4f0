"""Users' text, kept as text."""

import re
from typing import Any

import streamlit as st
from markupsafe import Markup, escape

from coatviz.ui.components import component

_panel = component("panel", "<div class='panel'>\n</div>")


def plain(text: object) -> str:
    """Users' text for wherever Streamlit reads Markdown: labels, headings, captions, alerts and help."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(str(text).split()))
    # Addresses, :emoji: and arrows are found after escapes are read. An unseen joiner breaks them up.
    return re.sub(r"(?i)\\[:@](?=\S)|www(?=\\\.)|\\[-<>~](?=\\[-=>])", "\\g<0>\u2060", escaped)


def file_stem(text: str) -> str:
    """Users' text as the name of a download."""
    return re.sub(r"\W+", "-", text.lower()).strip("-")[:80]


def show_html(content: Markup | str, key: str, **callbacks: Any) -> None:
    """Show markup whose links open in this tab without a reload. Whatever is not `Markup` is escaped."""
    _panel(data={"html": str(escape(content))}, key=key, **callbacks)


def is_dark() -> bool:
    return st.context.theme.type == "dark"
