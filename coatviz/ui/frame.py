"""What surrounds every page: its title, the navigation and the run picker."""

from collections import Counter
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from coatviz.runs import list_runs
from coatviz.ui.server import show_error
from coatviz.ui.session import choose_run, chosen_run_id

_HERE = Path(__file__).parent
NAVIGATION = {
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
    st.html(_HERE / "frame.css")
    with st.sidebar:
        _draw_navigation(_draw_run_picker())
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


def _draw_navigation(run_id: str | None) -> None:
    link = {"run": run_id} if run_id else None
    with st.container(key="navigation", gap=None):
        st.page_link("app.py", label="Home", icon=":material/home:", width="stretch", query_params=link)
        for group, pages in NAVIGATION.items():
            st.caption(group)
            for page, icon in pages.items():
                st.page_link(
                    f"pages/{page}.py",
                    label=page.capitalize(),
                    icon=f":material/{icon}:",
                    width="stretch",
                    query_params=link,
                )
