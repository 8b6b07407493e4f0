"""Renaming, merging and hiding topics."""

import streamlit as st

from coatviz.analysis import Analysis, editing
from coatviz.analysis.edits import Edit
from coatviz.analysis.stored import save_edit, undo_edit
from coatviz.errors import CoatvizError
from coatviz.runs import Run
from coatviz.ui.text import plain


def show_editor(run: Run, analysis: Analysis, topic: int) -> None:
    # Keys name the topic and the step, so that a form never carries its text over to another.
    key = f"{topic}-{len(analysis.edits)}"
    with st.popover("Edit topic", icon=":material/edit:", key=f"editor-{key}"):
        try:
            if edit := _chosen_edit(analysis, topic, key):
                save_edit(run, edit)
                st.rerun()
        except CoatvizError as error:
            st.error(plain(error))


def _chosen_edit(analysis: Analysis, topic: int, key: str) -> Edit | None:
    with st.form(f"rename-{key}", border=False):
        label = st.text_input("Label", analysis.labels[topic], max_chars=editing.LABEL_LIMIT, width=360)
        renamed = st.form_submit_button("Rename")
    with st.form(f"merge-{key}", border=False):
        into = st.selectbox(
            "Merge into",
            editing.merge_targets(analysis, topic),
            None,
            lambda other: analysis.labels[other],
            placeholder="The most alike come first",
        )
        merged = st.form_submit_button("Merge")
    hidden = analysis.outcome.hidden[topic]
    toggled = st.button("Show this topic again" if hidden else "Hide this topic", key=f"hide-{key}")
    st.caption("A hidden topic leaves the lists and colours no edge. Edits reach every page and export.")
    if renamed:
        return editing.rename(analysis, topic, label)
    if merged:
        return editing.merge(analysis, topic, into)
    return editing.toggle(analysis, topic) if toggled else None


def show_undo(run: Run, analysis: Analysis) -> None:
    if analysis.edits:
        last = analysis.edits[-1]
        st.button(
            f"Undo {last.action}",
            icon=":material/undo:",
            help=plain(last),
            on_click=undo_edit,
            args=(run, last),
        )
