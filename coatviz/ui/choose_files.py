"""Where a corpus comes from: an upload, a path, or the sample."""

import streamlit as st

from coatviz.runs.library import name_for_files
from coatviz.ui.importing import start_import
from coatviz.ui.session import SAMPLE_NAME
lazy from coatviz.corpus import sample_path

_SOURCES = """
| Source | Export |
|---|---|
| Lens | CSV or JSON, with abstracts and inventors |
| Espacenet, Patentscope | The result list, as Excel or CSV |
| Google Patents | CSV. It has titles only, so add a table of numbers and abstracts if you have one |
| Orbit, Derwent, PatSnap and others | Excel or CSV, with the title, abstract and inventor fields |
| PatentsView, USPTO | The bulk tables together, an API's JSON, or full-text XML |
| Scopus, Web of Science, OpenAlex | CSV, plain text, RIS or JSON, with abstracts |
| Your own table | A row for each patent, with its inventors and a title or an abstract |
"""


def choose_files() -> None:
    st.file_uploader(
        "Patent exports: CSV, Excel, Parquet, JSON, XML, RIS, or a zip of them",
        accept_multiple_files=True,
        key="uploads",
        on_change=_use_uploads,
        help="Several files load together. Pages of one search are stacked, and tables that share patent "
        "numbers are joined. Nothing leaves this computer.",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Or the path of a file or folder on this computer",
            key="path",
            on_change=_use_path,
            placeholder="For files too big to upload",
        )
        st.button("Use the sample", on_click=lambda: start_import([sample_path()], SAMPLE_NAME))


def explain_sources() -> None:
    st.subheader("What you can load", anchor=False)
    st.caption("Load the export as you downloaded it. Columns are recognised, and you can correct them.")
    st.markdown(_SOURCES)


def _use_uploads() -> None:
    uploads = st.session_state["uploads"]
    st.session_state["path"] = ""
    start_import(uploads, name_for_files([upload.name for upload in uploads]) if uploads else "")


def _use_path() -> None:
    # Windows's "Copy as path" adds quotes.
    if path := st.session_state["path"].strip().strip("\"'"):
        start_import([path], name_for_files([path]))
    else:
        _use_uploads()
