"""Our own Streamlit components. Each is a script and a style sheet of one name, in `browser/`."""

from pathlib import Path
from typing import Any

import streamlit as st

BROWSER = Path(__file__).with_name("browser")


def browser_file(name: str) -> str:
    return (BROWSER / name).read_text(encoding="utf-8")


def component(name: str, html: str, *, isolated: bool = True) -> Any:
    return st.components.v2.component(
        f"coatviz_{name}",
        html=html,
        css=browser_file(f"{name}.css"),
        js=browser_file("common.js") + browser_file(f"{name}.js"),
        isolate_styles=isolated,
    )
