"""The map widget."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from coatviz.figures.map import Scene, browser_code, browser_style
from coatviz.ui.components import browser_file

_map = st.components.v2.component(
    "coatviz_map",
    html="<div class='coatviz-map'>\n</div>",
    css=browser_style(),
    js=browser_code() + browser_file("map.js"),
)


class Pick(NamedTuple):
    kind: str
    """The scene's node or edge kind, a legend entry's kind, or "none" for a blank spot."""
    key: int


def show_map(scene: Scene, key: str, on_pick: Callable[[Pick], None]) -> None:
    """`on_pick` is a callback: it may call `st.rerun(fragment_key)`, so that a click leaves the map alone."""

    def picked() -> None:
        if pick := st.session_state[key].get("pick"):
            on_pick(Pick(str(pick["kind"]), int(pick["key"])))

    _map(data=scene.packed, key=key, on_pick_change=picked)
