"""One patent: its people, its topics and its nearest neighbours."""

import streamlit as st

from coatviz.analysis import lookup
from coatviz.analysis.find import Search
from coatviz.analysis.matrices import entries
from coatviz.analysis.portfolio import Portfolio
from coatviz.analysis.sources import source_of
from coatviz.ui import subject
from coatviz.ui.frame import set_up_page
from coatviz.ui.links import Links, link, outside_link
from coatviz.ui.session import current_analysis
from coatviz.ui.table import show_table

set_up_page("Patent")
analysis = current_analysis()
patent = subject.chosen(
    lookup.patent_row(analysis.corpus, st.query_params.get("patent", "")),
    analysis,
    lookup.search_patents,
    title="Patent",
    prompt="Search by number, or words of the title",
    listing="The newest patents",
)
record, invention = analysis.corpus.patents.iloc[patent], Portfolio.of_patent(analysis, patent)
team = entries(analysis.corpus.teams, patent)[0]


def show_text() -> None:
    text, topics = st.columns([3, 2], gap="medium")
    with text:
        subject.show_abstracts(analysis, [patent], titled=False)
    with topics:
        table = invention.mixture.drop(columns="weighted_patents")
        show_table(table, "Topics", analysis, rows=6, bars="share", empty="All its topics are hidden.")
    if len(members := invention.patents()) > 1:
        show_table(members, "Copies and family members, counted once", analysis)


def show_people() -> None:
    show_table(lookup.inventors_table(analysis, team), "Inventors", analysis)
    pairs = lookup.pairs_table(analysis, entries(analysis.corpus.patent_pairs, patent)[0])
    show_table(pairs, "Pairs, over all their patents", analysis, empty="This patent has one inventor.")


def show_similar() -> None:
    closest = Search.of_document(analysis, record["document"]).patents(but=record["document"])
    show_table(closest, "Similar patents", analysis, bars="likeness")


subject.show_heading(
    subject.trail(link("All patents", "patent"), outside_link(*source_of(analysis.corpus, patent))),
    record["title"][:500] or record["patent_id"],
    {
        "Number": record["patent_id"],
        "Date": str(record["date"])[:10].removesuffix("NaT"),
        "Assignee": record["assignee"][:200],
        "Classes": ", ".join(record["cpc"].split(" | ")[:3]),
        **subject.topic_facts(invention),
        "Inventors": Links(analysis).several("inventor", team[:20]) + (" …" if len(team) > 20 else ""),
    },
)
subject.show_tabs(
    {
        "Abstract": show_text,
        "People": show_people,
        "Similar patents": show_similar,
    }
)
