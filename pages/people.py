"""Who was merged, who was kept apart, and the analyst's last word on it."""

import streamlit as st

from coatviz.ui.frame import set_up_page
from coatviz.ui.importing import build_with_progress, current_import
from coatviz.ui.session import empty_state, want_new_run
lazy from coatviz.ui.people_review import review_names
lazy from coatviz.ui.people_thesaurus import manage_thesaurus

set_up_page("People", heading=True)
if not (loaded := current_import()):
    empty_state(
        "No file is loaded",
        "Load your patents first. Here you can then check which names were counted as one person.",
        "pages/corpus.py",
        "Load patents",
    )

with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(
        "Names are merged on evidence: co-inventors, assignee, classes, dates and text. "
        "In doubt they are kept apart. The likeliest mistakes come first.",
        width="stretch",
    )
    if st.button("Continue to Train", icon=":material/arrow_forward:"):
        want_new_run(True)
        st.switch_page("pages/train.py")
with st.container():
    if corpus := loaded.draft() or build_with_progress(loaded):
        review_names(corpus)
manage_thesaurus()
