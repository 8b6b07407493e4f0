"""Starting a comparison of finite and infinite coAT, and watching its results arrive."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from coatviz.figures.comparison import perplexity_by_topics
from coatviz.model import DETAILS, MODELS, Settings
from coatviz.runs import Run, State, comparison, launch
from coatviz.ui.chart import show_chart
from coatviz.ui.links import link
from coatviz.ui.new_run import choose_corpus
from coatviz.ui.run_controls import act
from coatviz.ui.session import choose_run
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark, plain

_TESTS = {
    "words": "A tenth of every patent's words is set aside, and predicted from the rest.",
    "patents": "A tenth of the patents is set aside, and predicted from their inventors alone. A new pair "
    "draws on its two people's other work.",
}
_COLUMNS = {
    "topics": ("K", "The number of topics that the model was given."),
    "perplexity": ("Perplexity", "How surprised the model is by the held-out text. Lower is better."),
    "draw_perplexity": ("One draw", "The perplexity of the last draw alone, with no averaging."),
    "fewest_major": ("Major topics, from", "Topics that hold more than 0.2% of the words."),
    "most_major": ("to", ""),
}


def show_form() -> None:
    corpus, corpus_name = choose_corpus()
    usual = [str(count) for count in comparison.COUNTS]
    typed = st.multiselect(
        "Numbers of topics for finite coAT", usual, usual, accept_new_options=True, help="Type to add others."
    )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        tests = [
            test
            for test, about in _TESTS.items()
            if st.checkbox(f"Test on held-out {test}", test == "words", help=about)
        ]
        detail = st.selectbox(
            "Level of detail",
            DETAILS,
            DETAILS.index(Settings.detail),
            str.capitalize,
            help="Sets the prior β, which every run shares.",
            width=180,
        )
    label = f"Queue {(len(typed) + 1) * len(tests)} runs"
    if st.button(label, key="queue", type="primary", icon=":material/play_arrow:"):
        shared, counts = Settings(detail=detail, chains=comparison.CHAINS), comparison.typed_counts(typed)
        with st.spinner("Saving the patents with each run…"):
            choose_run(comparison.start_comparison(corpus, corpus_name, shared, counts, tests)[0].id)
        st.rerun()


def describe(runs: list[Run]) -> str:
    first, created = runs[0], runs[0].created.astimezone()
    return f"{first.manifest['corpus']['name']} · {first.settings.detail} · {created:%d %b %Y, %H:%M:%S}"


def show_comparison(runs: list[Run]) -> None:
    going = any(run.status().state.active for run in runs)
    st.fragment(_show_results, run_every=2 if going else None)(runs, going)


def _show_results(runs: list[Run], was_going: bool) -> None:
    states = {run: run.status().state for run in runs if run.exists()}
    going = [run for run, state in states.items() if state.active]
    stopped = [run for run, state in states.items() if not state.active and state is not State.FINISHED]
    if bool(going) != was_going or not states:
        st.rerun()
    done = len(states) - len(going) - len(stopped)
    with st.container(horizontal=True, vertical_alignment="center"):
        if done < len(states):
            note = " You can close this tab and come back." if going else ""
            st.progress(done / len(states), f"{done} of {len(states)} runs have finished.{note}")
        if going:
            act("Pause all", partial(_each, Run.pause, going), icon=":material/pause:")
        if stopped:
            act("Resume all", partial(_each, launch.resume, stopped), icon=":material/play_arrow:")
    table = comparison.scores(runs)
    tests = table.groupby("held_out", sort=False)
    for column, (test, rows) in zip(st.columns(len(tests)), tests, strict=True):
        with column:
            show_chart(perplexity_by_topics(table, test, is_dark()), f"perplexity-{test}")
            st.caption(f"{plain(comparison.finding(rows))} {_TESTS[test]}")
    show_table(table, "Runs in this comparison", rows=len(table), columns=_COLUMNS, dress=_linked)
    with st.popover("Delete this comparison", icon=":material/delete:"):
        st.write(f"This deletes its {len(states)} runs, and cannot be undone.")
        act("Delete them", partial(_delete, runs), type="primary")


def _each(action: Callable[[Run], None], runs: list[Run]) -> None:
    for run in runs:
        action(run)


def _delete(runs: list[Run]) -> None:
    _each(Run.delete, runs[::-1])  # the last first, or each would begin as the one before it ends
    choose_run(None)


def _linked(rows: pd.DataFrame) -> pd.DataFrame:
    models = [link(MODELS[row.model], "train", run=row.run) for row in rows.itertuples()]
    return rows.assign(model=pd.Series(models, rows.index, object)).drop(columns="run")
