"""The buttons that act on a run."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from coatviz.runs import Run, State, Status
from coatviz.runs.run import NAME_LIMIT
from coatviz.ui.session import choose_run
from coatviz.ui.text import plain
lazy from coatviz.runs import archive, launch


def act(label: str, action: Callable[[], None], **look: Any) -> None:
    """A button. Its action is no callback, since an error in one would leave the page undrawn."""
    if st.button(label, **look):
        action()
        st.rerun()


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
            act("Delete for good", partial(_delete, run), type="primary")


def _show_stop_and_go(run: Run, status: Status) -> None:
    stopping = status.state is State.STOPPING
    if status.state.active:
        act("Pause", run.pause, icon=":material/pause:", disabled=stopping)
    elif status.state is State.FINISHED:
        with st.popover("Run longer", icon=":material/fast_forward:"):
            sweeps = st.number_input("More sweeps", 1, 1_000_000, max(status.sweep, 100), step=100)
            act("Go on", partial(launch.extend, run, sweeps), type="primary")
    else:
        kind = "secondary" if status.state is State.CANCELLED else "primary"
        act("Resume", partial(launch.resume, run), type=kind, icon=":material/play_arrow:")
    if status.state not in (State.FINISHED, State.CANCELLED):
        advice = "Give the run up. What it has found so far can still be browsed."
        act("Cancel", run.cancel, icon=":material/stop:", help=advice, disabled=stopping)


def _show_rename(run: Run) -> None:
    key = hash((run.id, run.name))  # a new name closes the popover
    with (
        st.popover("Rename", icon=":material/edit:", key=f"renaming-{key}"),
        st.form(f"rename-{key}", border=False),
    ):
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
