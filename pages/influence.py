"""Who influences each topic, who leans on whom, and the citations behind it."""

import pandas as pd
import streamlit as st

from coatviz.analysis import influence, lookup
from coatviz.errors import CoatvizError
from coatviz.figures import influence as charts
from coatviz.ui import subject
from coatviz.ui.arrows import citations_link, draw_arrows
from coatviz.ui.chart import show_chart
from coatviz.ui.frame import set_up_page
from coatviz.ui.links import Links, link
from coatviz.ui.network.controls import draw_subject, linked_filters, move_to
from coatviz.ui.session import current_analysis, empty_state, want_new_run
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark, plain, show_html

COLUMNS = {
    "words": ("Words", "How many of the citing people's words the model puts down to this cited work."),
    "cited_by": ("Cited by", "How many people cite this person, on any topic."),
    "cited_inventor": ("Cited", ""),
    "citing_inventor": ("Citing", ""),
    "collaborator_share": ("Collaborators", "The share of this person's words that co-inventors explain."),
    "cited_share": ("Cited work", "The share of this person's words that the people they cite explain."),
    "citing_year": ("Year", ""),
    "cited_year": ("Year", ""),
    "citing_topic": ("Topic of the citing patent", ""),
    "citations": ("", ""),
}

set_up_page("Influence", heading=True)
analysis = current_analysis()
try:
    influence.fitted(analysis)
except CoatvizError as lack:
    if not len(analysis.corpus.citations):
        empty_state(
            "No citations to follow", plain(lack), "pages/corpus.py", "Load an export with references"
        )
    want_new_run(True)
    advice = plain(f"{lack} {influence.resolution(analysis.corpus)}")
    empty_state("Influence needs its own run", advice, "pages/train.py", "Start one on the Train page")
st.caption(plain(influence.resolution(analysis.corpus)))
filters = linked_filters(analysis)


def show_influencers() -> None:
    with st.container(horizontal=True):
        draw_subject(analysis, filters)
    table = influence.influencers(analysis, filters.chosen_topics(analysis))
    if len(table):
        show_chart(charts.influencers(analysis, filters, is_dark()), "influencers")
    show_table(
        table,
        "Most influential people",
        analysis,
        columns=COLUMNS | {"share": ("Share", "Of all the words on this subject that come from cited work.")},
        empty="No word on this subject comes from cited work.",
        dress=lambda rows: with_citations(rows, cited="inventor"),
    )


def show_leanings() -> None:
    table = influence.leanings(analysis)
    if search := find_person("leanings"):
        table = table[table["inventor"].isin(lookup.named_inventors(analysis, search))]
    if len(table):
        show_chart(charts.leanings(analysis, table, is_dark()), "leanings")
    show_table(
        table,
        "What each person leans on",
        analysis,
        columns=COLUMNS,
        empty="Nobody to show. It takes a patent with both a co-inventor and a citation of someone else.",
        dress=lambda rows: with_citations(rows, citing="inventor"),
    )


def show_arrows() -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        draw_subject(analysis, filters)
        search = find_person(f"arrows-{filters.inventor}")
        count = st.selectbox(
            "Arrows",
            charts.ARROW_COUNTS,
            charts.ARROW_COUNTS.index(charts.USUAL_ARROWS),
            "{:,} arrows".format,
            label_visibility="collapsed",
            width=150,
        )
        if filters.inventor is not None:
            st.button("Everyone", icon=":material/arrow_back:", on_click=lambda: move_to(inventor=None))
    draw_arrows(analysis, filters, count, search)
    show_table(
        influence.strongest_arrows(analysis, count, filters.chosen_topics(analysis), filters.inventor),
        "Arrows on the map",
        analysis,
        columns=COLUMNS | {"topic": ("Topic that flows", "The topic that leads those words.")},
        dress=lambda rows: with_citations(rows, cited="cited_inventor", citing="citing_inventor"),
    )


def show_citations() -> None:
    asked = {end: st.query_params[end] for end in ("cited", "citing") if end in st.query_params}
    rows = {end: lookup.inventor_row(analysis.corpus, who) for end, who in asked.items()}
    people = {end: row for end, row in rows.items() if row is not None}
    if len(people) < len(asked):
        st.warning("This run has no such person as the link names. It may be from another corpus.")
    if people:
        steps = [f"{end.capitalize()}: " + Links(analysis).inventor(row) for end, row in people.items()]
        show_html(subject.trail(*steps, link("Show all citations", "influence", view="Citations")), "whose")
    show_table(influence.citations(analysis, **people), "Citing and cited patents", analysis, columns=COLUMNS)


def find_person(key: str) -> str:
    label = "Find a person"
    look = {"placeholder": label, "label_visibility": "collapsed", "icon": ":material/search:"}
    return st.text_input(label, key=f"find-{key}", max_chars=200, live=True, **look) or ""  # type: ignore[call-overload]


def with_citations(rows: pd.DataFrame, **columns: str) -> pd.DataFrame:
    """`columns` names the column of the `cited` person, of the `citing` one, or of both."""
    people = ({end: row[name] for end, name in columns.items()} for row in rows.to_dict("records"))
    links = [citations_link(analysis, "Citations", **ends) for ends in people]
    return rows.assign(citations=pd.Series(links, rows.index, object))


subject.show_tabs(
    {
        "Who influences a topic": show_influencers,
        "Collaborators or cited work": show_leanings,
        "Map": show_arrows,
        "Citations": show_citations,
    }
)
