"""What a browser tab is working on, and the copies of results that all tabs share."""

import threading
from functools import partial
from typing import NoReturn

import streamlit as st

from coatviz.errors import CoatvizError
from coatviz.runs import Run, State, layout, list_runs
from coatviz.ui.ahead import work_ahead
lazy from coatviz.analysis import Analysis
lazy from coatviz.analysis.stored import load_edits
lazy from coatviz.corpus import Corpus

SAMPLE_NAME = "Sample patents"
_KEPT = 3  # runs held in memory: two to compare, and one to come back to
LARGE = 250_000
"""From so many patents on, a corpus takes gigabytes, and is held only while it is wanted."""


class _Draw:
    """One result of a run, under the analyst's latest edits."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._result_stamp = run.stamp(layout.RESULT)
        self._edits_stamp = run.stamp(layout.EDITS)
        self._analysis = Analysis(corpus_of(run), run.result(), load_edits(run))
        self._lock = threading.Lock()

    def is_latest(self) -> bool:
        return self._result_stamp == self.run.stamp(layout.RESULT)

    def analysis(self) -> Analysis:
        with self._lock:
            if (stamp := self.run.stamp(layout.EDITS)) != self._edits_stamp:
                self._analysis, self._edits_stamp = self._analysis.edited(load_edits(self.run)), stamp
            return self._analysis


@st.cache_resource(max_entries=_KEPT, show_spinner=False)
def _corpus(key: str, _run: Run) -> Corpus:
    return _run.corpus()


@st.cache_resource(max_entries=_KEPT, validate=_Draw.is_latest, show_spinner=False)
def _latest_draw(folder: str) -> _Draw:
    return _Draw(Run(folder))


def corpus_of(run: Run) -> Corpus:
    """One shared copy for all the runs on a corpus."""
    return _corpus(run.corpus_key, run)


def analysis_of(run: Run) -> Analysis:
    """The one shared copy of a run's tables, made anew when its result or edits change."""
    return _latest_draw(str(run.path)).analysis()


def open_ahead(run: Run) -> None:
    """For a page from which the run's results are one click away."""
    if run.status().state is State.FINISHED and run.manifest["corpus"]["patents"] < LARGE:
        work_ahead(partial(analysis_of, run))


def chosen_run_id() -> str | None:
    """The run in the link, or else the last one that this tab looked at, or else the newest."""
    if linked := st.query_params.get("run"):
        return linked
    ids = [run.id for run in list_runs()]
    last = st.session_state.get("last_run")
    return last if last in ids else next(iter(ids), None)


def choose_run(run_id: str | None) -> None:
    """Make a run the tab's own. Topics and people named in the link belonged to the one before."""
    st.session_state["last_run"] = run_id
    st.query_params.from_dict({"run": run_id} if run_id else {})
    want_new_run(False)


def open_run_page(run: Run, page: str) -> None:
    choose_run(run.id)
    st.switch_page(f"pages/{page}.py", query_params={"run": run.id})


def want_new_run(wanted: bool) -> None:
    """Whether the Train page shows the form for a new run, in place of the tab's run."""
    st.session_state["new_run"] = wanted


def wants_new_run() -> bool:
    return st.session_state.get("new_run", False)


def current_run() -> Run | None:
    """The tab's run, or None while there are no runs."""
    run_id = chosen_run_id()
    if run_id is None:
        return None
    run = next((run for run in list_runs() if run.id == run_id), None)
    if run is None:
        raise CoatvizError(
            "This run is not here: it was deleted, or the link is from another computer. "
            "Choose a run in the sidebar, or start one from Home."
        )
    st.session_state["last_run"] = run_id
    if "run" not in st.query_params:
        st.query_params["run"] = run_id  # so that the address can be bookmarked
    return run


def current_analysis() -> Analysis:
    """The tables of the tab's run. Where there are none yet, says what to do and stops the page."""
    run = current_run()
    if run is None:
        empty_state(
            "No topics yet", "Train a model first. The sample takes one click.", "app.py", "Go to Home"
        )
    status = run.status()
    if not run.has_result():
        empty_state(
            "This run has no topics yet",
            "The first ones appear a few seconds after sampling begins."
            if status.state.active
            else "It stopped before its first draw. Resume it on the Train page.",
            "pages/train.py",
            "See its progress",
        )
    if not status.state.active:
        show_latest_draw()
    with st.spinner("Opening the run…"):
        analysis = _held_analysis(run) if status.state.active else analysis_of(run)
    if status.state is State.FINISHED:
        work_ahead(lambda: analysis)
    else:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.caption(
                f"**Early results**, from sweep {analysis.result.sweep:,} of a run that has not finished "
                f"({status.label.lower()}). Topics may still change."
            )
            if status.state.active:
                st.button(
                    "Show the latest", on_click=show_latest_draw, type="tertiary", icon=":material/refresh:"
                )
    return analysis


def _held_analysis(run: Run) -> Analysis:
    """Hold one draw while the run goes on, so that topics keep their numbers from click to click."""
    held = st.session_state.get("held_draw")
    if not held or held.run.path != run.path:
        held = st.session_state["held_draw"] = _latest_draw(str(run.path))
    return held.analysis()


def show_latest_draw() -> None:
    st.session_state.pop("held_draw", None)


def empty_state(title: str, advice: str, page: str, action: str) -> NoReturn:
    """End the page with what is missing and a link to the next step."""
    with st.container(border=True):
        st.subheader(title, anchor=False)
        st.write(advice)
        st.page_link(page, label=f"**{action}**", icon=":material/arrow_forward:")
    st.stop()


def set_corpus(corpus: Corpus, name: str) -> None:
    """Hand a corpus to the Train page."""
    handed = current_corpus()
    if handed is None or handed[0] is not corpus:
        want_new_run(True)
    st.session_state["handed_corpus"] = (corpus, name)


def take_corpus(corpus: Corpus) -> None:
    """A run now holds this corpus, so the tab need not keep a large one."""
    if len(corpus.patents) >= LARGE and (handed := current_corpus()) and handed[0] is corpus:
        del st.session_state["handed_corpus"]


def current_corpus() -> tuple[Corpus, str] | None:
    """The corpus that this tab loaded last, and its name."""
    return st.session_state.get("handed_corpus")
