"""What surrounds every page: its title, the navigation and the run picker."""

from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from coatviz.runs import list_runs
from coatviz.ui.components import BROWSER, component
from coatviz.ui.server import show_error
from coatviz.ui.session import choose_run, chosen_run_id

_HERE = Path(__file__).parent
_navigation = component("navigation", "<nav aria-label='Pages'>\n</nav>")
NAVIGATION = {
    "": {"home": "home"},
    "Prepare": {"corpus": "upload_file", "people": "badge", "train": "model_training"},
    "Explore": {
        "topics": "category",
        "network": "hub",
        "landscape": "landscape",
        "time": "timeline",
        "influence": "conversion_path",
    },
    "Look up": {"find": "search", "pair": "group", "inventor": "person", "patent": "description"},
    "Report": {"compare": "compare_arrows", "export": "download"},
}


def set_up_page(title: str, *, heading: bool = False) -> None:
    """The first call of every page. With `heading`, the title is also drawn at the top."""
    if context := get_script_run_ctx():
        context.on_script_error = show_error  # from here on there is a page to show it on
    st.set_page_config(
        f"{title} · coatviz", str(_HERE / "icon.svg"), layout="wide", initial_sidebar_state=230
    )
    st.logo(str(_HERE / "logo.svg"), size="large", icon_image=str(_HERE / "icon.svg"))
    st.html(BROWSER / "frame.css")
    with st.sidebar:
        _draw_navigation(title, _draw_run_picker())
    if heading:
        st.title(title, anchor=False)


def _draw_run_picker() -> str | None:
    names = {run.id: run.name for run in list_runs()}
    if not names:
        return None
    uses = Counter(names.values())
    chosen = chosen_run_id()
    st.session_state["run_picker"] = chosen if chosen in names else None
    return st.selectbox(
        "Run",
        names,
        format_func=lambda run: names[run] if uses[names[run]] == 1 else f"{names[run]} ({run[-6:]})",
        key="run_picker",
        on_change=lambda: choose_run(st.session_state["run_picker"]),
        placeholder="Choose a run",
    )


def _draw_navigation(title: str, run_id: str | None) -> None:
    """One component: as fifteen `st.page_link`s, it would be most of the browser's work at every click."""
    parts = []
    for group, pages in NAVIGATION.items():
        parts.append(f"<p>{group}</p>" if group else "")
        for page, icon in pages.items():
            name, path = page.capitalize(), page.removeprefix("home")
            parts.append(f'<a href="./{path}" data-title="{name}"><i aria-hidden="true">{icon}</i>{name}</a>')
    query = urlencode({"run": run_id} if run_id else {})
    _navigation(data={"html": "".join(parts), "title": title, "query": query}, key="navigation")
