"""Two runs on one corpus, side by side."""

from functools import partial

import pandas as pd
import streamlit as st

from coatviz.analysis import Analysis, side_by_side
from coatviz.analysis.side_by_side import BOTH, FIRST, OTHER, SideBySide
from coatviz.runs import Run, list_runs
from coatviz.ui.links import dot, link
from coatviz.ui.session import analysis_of, empty_state, want_new_run
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark, plain

_LIKENESS = (
    "Likeness",
    f"How far the two topics lie on the same patents. They can match above {side_by_side.MATCHING:.0%}.",
)
_COLUMNS = {
    "topic": ("In the first run", ""),
    "other_label": ("In the other", ""),
    "other_share": ("Share", ""),
    "other_confidence": ("Confidence", ""),
    "likeness": _LIKENESS,
}


def show_two_runs(run: Run, analysis: Analysis) -> None:
    other = _choose_other(run)
    if not other.status().converged or not analysis.result.verdict.converged:
        st.caption("One of these runs has not converged, so some differences may be only that.")
    two = _side_by_side(analysis, analysis_of(other))
    facts = two.facts()
    for column, (label, value) in zip(st.columns([1, 1, 1, 2]), facts.items(), strict=True):
        column.metric(label, value)

    show = partial(show_table, analysis=analysis, dress=partial(_linked, two.other, other))
    for found_by, title, columns in (
        (BOTH, "Matched topics", {}),
        (FIRST, "Topics found only by the first run", {"other_label": ("Nearest in the other", "")}),
        (OTHER, "Topics found only by the other run", {"topic": ("Nearest in the first run", "")}),
    ):
        topics = two.topics[two.topics["found_by"] == found_by].drop(columns="found_by")
        if found_by == OTHER:
            topics = topics[["other_number", "other_label", "other_share", "topic", "share", "likeness"]]
        show(topics, title, columns=_COLUMNS | columns, rows=8)
    empty = "None: every edge has matching topics in the two runs."
    show(two.edges, "Edges that change colour", columns=_COLUMNS, empty=empty)


@st.cache_resource(max_entries=1, hash_funcs={Analysis: id}, show_spinner=False)
def _side_by_side(first: Analysis, other: Analysis) -> SideBySide:
    return SideBySide(first, other)


def _choose_other(run: Run) -> Run:
    others = {
        other.id: other
        for other in list_runs()
        if other.id != run.id
        and other.is_readable()
        and other.has_result()
        and side_by_side.same_corpus(run, other)
    }
    if not others:
        want_new_run(True)
        advice = "Train these patents again, with another model, level of detail or seed."
        empty_state("No other run on these patents", advice, "pages/train.py", "Start one on the Train page")
    if (linked := st.query_params.get("other")) not in others and linked:
        st.warning("The other run in this link is gone, or is not on the same patents. Choose one below.")
    # Kept in the address, or a newer run would take its place on finishing.
    st.session_state["other_run"] = st.query_params["other"] = (
        linked if linked in others else next(iter(others))
    )
    chosen = st.selectbox(
        f"Set “{plain(run.name)}” beside",
        others,
        format_func=lambda run_id: others[run_id].name,
        key="other_run",
        on_change=lambda: st.query_params.update(other=st.session_state["other_run"]),
        help="The first run is the one in the sidebar. Any other on the same patents is offered here.",
        width=620,
    )
    return others[chosen]


def _linked(analysis: Analysis, run: Run, rows: pd.DataFrame) -> pd.DataFrame:
    """The other run's topics in its own colours, leading to its own pages."""
    colours, labels = analysis.colours(is_dark()), analysis.labels
    topics = [
        dot(colours[topic])
        + (link(labels[topic], "topics", run=run.id, topic=topic) if topic >= 0 else labels[-1])
        for topic in rows["other_number"].fillna(-1)
    ]
    return rows.assign(other_label=pd.Series(topics, rows.index, object)).drop(columns="other_number")
