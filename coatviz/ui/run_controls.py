"""The buttons that act on a run."""

import io
from functools import partial

import streamlit as st

from coatviz.runs import Run, State, Status
from coatviz.runs.run import NAME_LIMIT
from coatviz.ui.session import choose_run
from coatviz.ui.text import plain
lazy from coatviz.runs import archive, launch


def facts(run: Run) -> str:
    if not run.is_readable():
        return "This run cannot be read"
    corpus, created = run.manifest["corpus"], run.created.astimezone()
    return (
        f"{corpus['patents']:,} distinct patents · {corpus['inventors']:,} inventors · "
        f"{created:%d %b %Y, %H:%M}"
    )


def show_badge(status: Status) -> None:
    match status.state:
        case State.FINISHED if status.converged:
            st.badge(status.label, color="green", icon=":material/check:")
        case State.FINISHED | State.INTERRUPTED:
            st.badge(status.label, color="orange", icon=":material/warning:")
        case State.FAILED:
            st.badge(status.label, color="red", icon=":material/error:")
        case _:
            st.badge(status.label, color="blue" if status.state.active else "gray")


def show_controls(run: Run, status: Status) -> None:
    """A run that cannot be read can still be deleted."""
    with st.container(horizontal=True):
        if run.is_readable():
            _show_stop_and_go(run, status)
            _show_rename(run)
            st.download_button(
                "Save as one file",
                partial(_packed, run),
                run.id + archive.SUFFIX,
                "application/zip",
                help="The patents, their text, the topics and your edits. A colleague opens it on Home.",
                on_click="ignore",
                icon=":material/download:",
                disabled=not run.has_result(),
            )
        with st.popover("Delete", icon=":material/delete:", key=f"delete-{run.id}"):
            st.write(f"Delete **{plain(run.name)}**, with its topics and your edits? This cannot be undone.")
            st.button("Delete for good", type="primary", on_click=_delete, args=[run])


def _show_stop_and_go(run: Run, status: Status) -> None:
    stopping = status.state is State.STOPPING
    if status.state.active:
        st.button("Pause", icon=":material/pause:", on_click=run.pause, disabled=stopping)
    elif status.state is State.FINISHED:
        with st.popover("Run longer", icon=":material/fast_forward:"):
            sweeps = st.number_input("More sweeps", 1, 1_000_000, max(status.sweep, 100), step=100)
            st.button("Go on", type="primary", on_click=launch.extend, args=[run, sweeps])
    else:
        st.button(
            "Resume",
            type="secondary" if status.state is State.CANCELLED else "primary",
            icon=":material/play_arrow:",
            on_click=launch.resume,
            args=[run],
        )
    if status.state not in (State.FINISHED, State.CANCELLED):
        advice = "Give the run up. What it has found so far can still be browsed."
        st.button("Cancel", icon=":material/stop:", help=advice, on_click=run.cancel, disabled=stopping)


def _show_rename(run: Run) -> None:
    with st.popover("Rename", icon=":material/edit:"), st.form(f"rename-{run.id}", border=False):
        name = st.text_input("Name", run.name, max_chars=NAME_LIMIT)
        if st.form_submit_button("Save", type="primary"):
            run.rename(name)
            st.rerun()


def _packed(run: Run) -> io.BytesIO:
    stream = io.BytesIO()
    archive.pack(run, stream)
    return stream


def _delete(run: Run) -> None:
    run.delete()
    choose_run(None)
