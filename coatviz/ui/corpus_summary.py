"""What a loaded corpus holds, and what was left out of it."""

import streamlit as st

from coatviz.analysis import overview
from coatviz.corpus import Corpus
from coatviz.figures.overview import patent_counts
from coatviz.figures.style import span
from coatviz.ui.chart import show_chart
from coatviz.ui.session import want_new_run
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark, plain


def show_summary(corpus: Corpus, name: str) -> None:
    summary = corpus.summary()
    years = overview.patents_by_year(corpus).index
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(plain(name), anchor=False)
            if st.button("Review names", icon=":material/badge:"):
                st.switch_page("pages/people.py")
            offer_training("Continue to Train")
        figures = [
            ("Records read", summary["records"], None),
            (
                "Patents",
                summary["patents"],
                "What the model sees. A family, or copies of one abstract, count once.",
            ),
            ("Inventors", summary["inventors"], "After spellings of one name are merged."),
            (
                "Pairs",
                summary["pairs"],
                "Two people who share a patent. Each pair is an edge of the network.",
            ),
            (
                "Left out",
                len(corpus.left_out),
                "Rows that are not used. They are listed at the foot of the page.",
            ),
        ]
        *places, last = st.columns([3] * len(figures) + [4])
        for place, (label, count, explanation) in zip(places, figures, strict=True):
            place.metric(label, f"{count:,}", help=explanation)
        last.metric("Years", span(years.tolist()) if len(years) else "No dates")
        if not summary["pairs"]:
            st.warning(
                "Every patent has one inventor, so there will be topics but no network. If the names were "
                "not split, correct what stands between them below."
            )
        if corpus.notes:
            st.caption("\n".join(f"- {plain(note)}" for note in corpus.notes))


def offer_training(label: str) -> None:
    if st.button(label, type="primary", icon=":material/arrow_forward:"):
        want_new_run(True)  # even if this corpus has been trained before
        st.switch_page("pages/train.py")


def show_charts(corpus: Corpus) -> None:
    st.subheader("What it holds", anchor=False)
    left, right = st.columns([3, 2])
    with left:
        if len(years := overview.patents_by_year(corpus)):
            show_chart(patent_counts(years, "Patents by year", is_dark()), "years")
        else:
            st.info("No patent has a date, so trends over time will not be available.")
    with right:
        sizes = overview.patents_by_team_size(corpus)
        show_chart(patent_counts(sizes, "Patents by number of inventors", is_dark()), "teams")
    languages = overview.patents_by_language(corpus)
    st.caption("**Languages:** " + " · ".join(f"{plain(name)} {n:,}" for name, n in languages.items()))


def show_left_out(corpus: Corpus) -> None:
    st.subheader("Left out", anchor=False)
    reasons = corpus.left_out["reason"].value_counts()
    if len(reasons):
        st.markdown("\n".join(f"- **{count:,}** · {plain(reason)}" for reason, count in reasons.items()))
    columns = {"source": ("File", ""), "patent_id": ("Patent number", "")}
    show_table(corpus.left_out, "Rows left out", rows=5, columns=columns, empty="Every row is used.")
