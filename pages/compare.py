"""Finite against infinite coAT, as in the paper's Figure 2, and any two runs side by side."""

import streamlit as st

from coatviz.runs.comparison import comparisons
from coatviz.ui import comparing, subject
from coatviz.ui.frame import set_up_page
from coatviz.ui.session import current_analysis, current_run
from coatviz.ui.two_runs import show_two_runs

set_up_page("Compare", heading=True)
run = current_run()


def show_counts() -> None:
    st.caption(
        "Does inferring the number of topics (infinite coAT) do as well as choosing it (finite coAT)? Some "
        "text is held out from every run, and the run that predicts it best wins."
    )
    found = comparisons()
    if not found:
        comparing.show_form()
        return
    with st.expander("New comparison", key=f"new-{len(found)}", on_change="rerun") as form:
        if form.open:
            comparing.show_form()
    own = run.manifest.get("series") if run and run.is_readable() else None
    usual = list(found).index(own) if own in found else 0
    key = st.selectbox("Comparison", found, usual, lambda key: comparing.describe(found[key]), width=520)
    comparing.show_comparison(found[key])


def show_side_by_side() -> None:
    analysis = current_analysis()
    assert run
    show_two_runs(run, analysis)


subject.show_tabs({"Finite against infinite": show_counts, "Two runs side by side": show_side_by_side})
