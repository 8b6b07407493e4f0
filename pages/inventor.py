"""What one person works on, when, and with whom."""

import numpy as np
import streamlit as st

from coatviz.analysis import lookup, people
from coatviz.analysis.portfolio import Portfolio
from coatviz.figures import bars
from coatviz.ui import subject
from coatviz.ui.chart import show_chart
from coatviz.ui.frame import set_up_page
from coatviz.ui.links import link
from coatviz.ui.session import current_analysis
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark

set_up_page("Inventor")
analysis = current_analysis()
inventor = subject.chosen(
    lookup.inventor_row(analysis.corpus, st.query_params.get("inventor", "")),
    analysis,
    lookup.search_inventors,
    title="Inventor",
    prompt="Search by name",
    listing="The most prolific inventors",
)
name = analysis.corpus.inventors["name"].iat[inventor]
work = Portfolio.of_inventor(analysis, inventor)


def show_subjects() -> None:
    table = people.subjects(analysis, inventor)
    show_chart(bars.subjects(analysis, table, name, is_dark()), "subjects", opens_topics=True)
    show_table(
        table, "Topics and partners", analysis, columns={"inventors": ("Mostly with", "")}, bars="share"
    )


def show_collaborators() -> None:
    table = people.collaborators(analysis, inventor)
    show_table(table, "Collaborators", analysis, bars="patents", empty="This inventor has only filed alone.")
    show_table(people.kindred(analysis, np.array([inventor])), subject.KINDRED, analysis, rows=5)


def show_patents() -> None:
    show_table(work.assignees(), "Assignees", rows=5, empty=subject.NO_ASSIGNEES)
    show_table(work.patents(), "Patents", analysis, rows=15)


subject.show_heading(
    subject.trail(
        link("All inventors", "inventor"), subject.on_the_network(inventor=st.query_params["inventor"])
    ),
    name,
    subject.portfolio_facts(work) | {"Collaborators": f"{len(people.partners(analysis, inventor)):,}"},
)
subject.show_tabs(
    {
        "Topics and partners": show_subjects,
        "Over time": lambda: subject.show_profile(work, f"{name}: patents by year and topic"),
        "Collaborators": show_collaborators,
        "Patents and assignees": show_patents,
    }
)
