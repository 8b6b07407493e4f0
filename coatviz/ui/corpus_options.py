"""The options that turn records into a corpus, each beside what it did."""

from dataclasses import replace
from typing import Any

import streamlit as st

from coatviz.analysis import overview
from coatviz.corpus import Corpus
from coatviz.corpus.reading.choices import typed_list
from coatviz.ui.importing import Import
from coatviz.ui.table import show_table

_TERM_HEADINGS = {"share": ("Share", "Of all patents"), "patents": ("Patents", "How many use it")}


def choose_words(loaded: Import, corpus: Corpus | None) -> None:
    options = loaded.options
    st.session_state.update(
        stop_words=", ".join(options.stop_words),
        min_patents=options.min_patents,
        max_percent=options.max_share and round(options.max_share * 100),
    )
    st.subheader("Words", anchor=False)
    left, right = st.columns([3, 2], gap="large")
    with left, st.form("words", border=False):
        st.text_area(
            "More words to drop",
            key="stop_words",
            placeholder="Words or phrases, between commas or on their own lines",
            help="Everyday words and patent boilerplate are dropped already.",
        )
        with st.container(horizontal=True):
            automatic: dict[str, Any] = {"value": None, "placeholder": "Automatic"}
            st.number_input("Drop words in fewer patents than", 1, key="min_patents", **automatic)
            st.number_input("Or in more than this % of patents", 1, 100, key="max_percent", **automatic)
        st.form_submit_button("Apply", on_click=_apply_words, args=[loaded])
    if corpus:
        with right:
            title = f"Commonest of {len(corpus.terms):,} words and phrases"
            show_table(overview.commonest_terms(corpus), title, key="terms", rows=6, columns=_TERM_HEADINGS)
    else:
        right.warning("Nothing is left to model. The message at the top of the page says why.")


def _apply_words(loaded: Import) -> None:
    state = st.session_state
    loaded.options = replace(
        loaded.options,
        stop_words=typed_list(state["stop_words"]),
        min_patents=state["min_patents"],
        max_share=state["max_percent"] and state["max_percent"] / 100,
    )


def choose_families(loaded: Import, corpus: Corpus | None) -> None:
    st.session_state["families"] = loaded.options.families
    st.subheader("Families", anchor=False)
    st.toggle(
        "Count a patent family once",
        key="families",
        on_change=_apply_families,
        args=[loaded],
        help="An application, its grant and its foreign filings are one invention. They are found by family "
        "id, by priority number, or by a near-identical abstract and team. Exact copies of an abstract count "
        "once either way.",
    )
    if not corpus:
        return
    families = overview.families(corpus)
    if families.empty:
        st.caption("Each record counts as its own patent.")
        return
    still = "" if loaded.options.families else "Exact copies of an abstract still count once: "
    st.caption(f"{still}{families['members'].sum():,} records count as {len(families):,} of the patents.")
    columns = {"members": ("Records", ""), "grouped_by": ("Why", "What showed them to be one invention")}
    show_table(families, "Records counted once", rows=5, columns=columns)


def _apply_families(loaded: Import) -> None:
    loaded.options = replace(loaded.options, families=st.session_state["families"])
