"""A run as it goes, and its verdict."""

from functools import partial

import pandas as pd
import streamlit as st

from coatviz.analysis.csv import to_csv
from coatviz.errors import CoatvizError
from coatviz.figures import trace as charts
from coatviz.model import MODELS, Verdict
from coatviz.runs import Run, State, Status, launch, layout
from coatviz.runs.processes import spare
from coatviz.runs.status import count_range, duration
from coatviz.ui.chart import show_chart
from coatviz.ui.run_controls import act, facts, show_badge, show_controls
from coatviz.ui.server import show_error
from coatviz.ui.session import open_ahead
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark, plain

_DIAGNOSTICS = {
    "gap_share": ("Gap between chains", "How far apart the chains' averages are."),
    "allowed_share": ("Allowed gap", "The chains agree when every gap is within this."),
    "r_hat": ("R-hat", "1 when the chains cannot be told apart."),
    "ess": ("Effective sample size", "How many independent draws the kept ones are worth."),
}


def show_run(run: Run) -> None:
    status = run.status()
    about = f"{MODELS[run.settings.model]} · {facts(run)}" if run.is_readable() else facts(run)
    st.markdown(f"**{plain(run.name)}** &nbsp; :small[:gray[{about}]]")
    show_controls(run, status)
    if not status.state.active and not status.converged:
        spare.prepare()  # the next click is likely to set it going again
    st.fragment(_show_progress, run_every=1 if status.state.active else None)(
        run, status.state.active, run.has_result()
    )
    open_ahead(run)


def _show_progress(run: Run, was_active: bool, had_result: bool) -> None:
    status = run.status()
    if (status.state.active, run.has_result()) != (was_active, had_result):
        st.rerun()  # the buttons above are out of date
    if not run.is_readable():
        raise CoatvizError(status.message)
    try:
        trace = run.trace()
        verdict = (
            _verdict(str(run.path), run.stamp(layout.RESULT)) if status.state is State.FINISHED else None
        )
    except CoatvizError as error:
        show_error(error)
        if not status.state.active:
            act("Resume and rebuild", partial(launch.resume, run), type="primary")
        return
    with st.container(border=True):
        if verdict:
            _show_verdict(run, status, verdict)
        else:
            _show_step(status)
        if had_result:
            _show_ways_on(run, early=not verdict)
    if len(trace):
        _show_figures(trace, status, verdict)
        _show_charts(run, trace, status.planned_sweeps)


@st.cache_data(max_entries=50, show_spinner=False)
def _verdict(folder: str, stamp: tuple[int, ...]) -> Verdict:
    return Run(folder).result().verdict


def _show_step(status: Status) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show_badge(status)
        st.caption(status.detail[:1].upper() + status.detail[1:] if status.detail else plain(status.message))
    st.progress(status.fraction)
    if status.detail and status.message:
        st.caption(plain(status.message))


def _show_verdict(run: Run, status: Status, verdict: Verdict) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show_badge(status)
        st.markdown(plain(verdict.summary.removeprefix(f"{status.label}: ")), width="stretch")
        if not verdict.converged and run.settings.chains > 1:
            advice = "Goes on from where it stopped, until the chains agree or it reaches a new limit."
            act(
                "Keep going",
                partial(launch.extend, run),
                type="primary",
                icon=":material/fast_forward:",
                help=advice,
            )
    if verdict.diagnostics:
        with st.expander("How this was judged: R-hat and effective sample size", type="compact"):
            st.caption(
                "Each chain is an independent try from its own start. If they end in the same place, the "
                "answer comes from the patents and not from the start. R-hat near 1 and a large effective "
                "sample size are stricter signs of the same."
            )
            table = pd.DataFrame(verdict.diagnostics).rename(
                columns={"gap": "gap_share", "allowed": "allowed_share"}
            )
            show_table(table, "Agreement between chains", columns=_DIAGNOSTICS)


def _show_ways_on(run: Run, early: bool) -> None:
    ways = {
        "topics": ("Browse the topics so far" if early else "Browse the topics", "category"),
        "network": ("Explore the network", "hub"),
    }
    with st.container(horizontal=True):
        for page, (label, icon) in ways.items():
            st.page_link(
                f"pages/{page}.py",
                label=f"**{label}**",
                icon=f":material/{icon}:",
                query_params={"run": run.id},
            )


def _show_figures(trace: pd.DataFrame, status: Status, verdict: Verdict | None) -> None:
    latest = trace.groupby("chain").last()
    topics = verdict.major_topics if verdict else (latest["major_topics"].min(), latest["major_topics"].max())
    perplexity = verdict.perplexity if verdict else latest["perplexity"].mean()
    speed = (
        f" at {status.words_per_second / 1e6:.1f} million words a second" if status.words_per_second else ""
    )
    figures = {
        "Major topics": (
            count_range(*map(int, topics)),
            "Topics that hold more than 0.2% of the words. The count is inferred, so it is a range.",
        ),
        "Perplexity": (
            "None" if pd.isna(perplexity) else f"{perplexity:,.0f}",
            "How surprised the model is by words that it was not shown. Lower is better. The final figure "
            "averages over many draws, so it is lower than the lines of single draws.",
        ),
        "Sweeps": (f"{status.sweep:,}", "A sweep is one pass over every word."),
        "Time": (duration(status.seconds), f"Time spent sampling{speed}."),
    }
    for column, (label, (value, explanation)) in zip(st.columns(len(figures)), figures.items(), strict=True):
        column.metric(label, value, help=explanation)


def _show_charts(run: Run, trace: pd.DataFrame, until: int) -> None:
    left, right = st.columns(2)
    with left:
        show_chart(charts.topic_count(trace, is_dark(), until), "topic-count")
    with right:
        show_chart(charts.perplexity(trace, is_dark(), until), "perplexity")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(
            "Each line is a chain: an independent try. Lines that meet and stay together mean a settled "
            "answer. The shaded warm-up shakes the topics up on purpose, so its lines jump. Results come "
            "only from the sweeps after it."
        )
        st.download_button(
            "CSV",
            lambda: to_csv(run.trace()),
            "trace.csv",
            "text/csv",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
