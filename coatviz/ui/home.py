"""The Home page: what this is, three ways in, and the runs so far."""

import streamlit as st

from coatviz.runs import Run, State, list_runs
from coatviz.runs.processes import spare
from coatviz.ui.run_controls import facts, show_badge
from coatviz.ui.session import SAMPLE_NAME, chosen_run_id, open_ahead, open_run_page
from coatviz.ui.text import plain
lazy from coatviz.runs.archive import unpack
lazy from coatviz.ui.new_run import start_sample

_LISTED = 8


def show_home() -> None:
    st.title("What do inventors work on together?", anchor=False)
    st.write(
        "Load a patent export, and coatviz finds its technologies and how many there are.  \n"
        "It draws the network of co-inventors, with each tie coloured by the topic that the two share.  \n"
        "Click a tie to read their patents. Nothing leaves this computer."
    )
    runs = list_runs()
    _show_ways_in(runs)
    if runs:
        st.subheader("Your runs", anchor=False)
        going = any(run.status().state.active for run in runs)
        st.fragment(_show_runs, run_every=2 if going else None)(going)
        chosen = chosen_run_id()
        open_ahead(next((run for run in runs if run.id == chosen), runs[0]))


def _show_ways_in(runs: list[Run]) -> None:
    sample, own, shared = st.columns(3, border=True)
    with sample:
        _introduce(
            "See how it works", "5,371 US patents on sensors, engines and materials, ready in under a minute."
        )
        if st.button("Try the sample", type="secondary" if runs else "primary", icon=":material/play_arrow:"):
            _try_sample(runs)
    with own:
        _introduce(
            "Use your own patents", "An export from Lens, Google Patents, Espacenet, Derwent or any table."
        )
        if st.button("Load patents", type="primary" if runs else "secondary", icon=":material/upload_file:"):
            st.switch_page("pages/corpus.py")
    with shared:
        _introduce(
            "Open a colleague's run", "A .coatviz file saved on the Train page, with its topics and edits."
        )
        with st.popover("Open a run", icon=":material/folder_open:"):
            file = st.file_uploader("A .coatviz file")
        if file:
            with st.spinner("Checking the file…"):
                run = unpack(file, file.name)
            open_run_page(run, "topics")
    if not runs:
        spare.prepare()  # the first compile goes on while a newcomer reads this page


def _introduce(title: str, text: str) -> None:
    st.markdown(f"**{title}**")
    st.caption(text)


def _try_sample(runs: list[Run]) -> None:
    for run in runs:
        if run.is_readable() and run.manifest["corpus"]["name"] == SAMPLE_NAME:
            open_run_page(run, "topics" if run.status().state is State.FINISHED else "train")
    start_sample()


def _show_runs(was_going: bool) -> None:
    runs = list_runs()
    if was_going and not any(run.status().state.active for run in runs):
        st.rerun()  # stops the polling
    page = st.pagination(-(-len(runs) // _LISTED)) if len(runs) > _LISTED else 1
    for run in runs[(page - 1) * _LISTED : page * _LISTED]:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(run.name)}**  \n:small[:gray[{facts(run)}]]", width="stretch")
            status = run.status()
            show_badge(status)
            if status.state is State.FINISHED:  # a button would run this page again before the next
                st.page_link(
                    "pages/topics.py",
                    label="**Open**",
                    icon=":material/category:",
                    query_params={"run": run.id},
                )
            elif st.button("Open", key=f"open-{run.id}"):
                open_run_page(run, "train")
            if st.button("Manage", key=f"manage-{run.id}", type="tertiary"):
                open_run_page(run, "train")
