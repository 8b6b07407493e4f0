"""The analyst's saved decisions about names: listed, undone, exported and imported."""

import pandas as pd
import streamlit as st

from coatviz.corpus.people import decisions, thesaurus
from coatviz.ui.table import show_table

IGNORED = "(ignored names)"


def manage_thesaurus() -> None:
    rules = thesaurus.saved_rules()
    st.subheader("Your decisions", anchor=False)
    st.caption(
        "They apply to every file that you load from now on. A run keeps the people it was started with."
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        table = pd.DataFrame(list(reversed(rules)), columns=["label", "replace_by"], dtype="str")
        columns = {"label": ("Name", "With @, on that one patent"), "replace_by": ("Counts as", "")}
        show_table(table, "Thesaurus", rows=5, columns=columns, empty="None yet.")
        if rules:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                target = st.selectbox(
                    "Decisions about",
                    table["replace_by"].unique().tolist(),
                    format_func=lambda name: name or IGNORED,
                )
                st.button(
                    "Undo",
                    icon=":material/undo:",
                    on_click=thesaurus.change_saved_rules,
                    args=[lambda rules: decisions.forget(rules, target)],
                )
    with right:
        st.download_button(
            "Export as a VOSviewer thesaurus",
            thesaurus.thesaurus_file(rules),
            "thesaurus.txt",
            "text/plain",
            icon=":material/download:",
            on_click="ignore",
            disabled=not rules,
        )
        st.file_uploader(
            "Import a VOSviewer thesaurus", key="thesaurus_file", on_change=_import, max_upload_size=50
        )


def _import() -> None:
    if file := st.session_state["thesaurus_file"]:
        imported = thesaurus.parse_thesaurus(file.getvalue(), file.name)
        thesaurus.change_saved_rules(lambda rules: thesaurus.overlaid(rules, imported))
        st.toast(f"Rules imported: {len(imported):,}.", icon=":material/check:")
