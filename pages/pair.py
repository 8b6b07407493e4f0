"""What two inventors work on together: the paper's Table 3."""

import streamlit as st

from coatviz.analysis import lookup, people
from coatviz.analysis.focus import first_patents
from coatviz.analysis.portfolio import Portfolio
from coatviz.figures import bars
from coatviz.ui import subject
from coatviz.ui.chart import show_chart
from coatviz.ui.frame import set_up_page
from coatviz.ui.glossary import THETA
from coatviz.ui.links import Links, link
from coatviz.ui.session import current_analysis
from coatviz.ui.table import show_table

ABSTRACTS = 5

set_up_page("Pair")
analysis = current_analysis()
links = Links(analysis)
a, b = subject.chosen(
    lookup.pair_rows(analysis.corpus, st.query_params.get("a", ""), st.query_params.get("b", "")),
    analysis,
    lookup.search_pairs,
    title="Pair",
    prompt="Search by one name, or both",
    listing="Pairs with most joint patents",
    empty=subject.NO_PAIRS,
)
joint = people.joint_work(analysis, a, b)
names = analysis.corpus.inventors["name"].iloc[[a, b]].tolist()
both = " & ".join(names)


def show_shared() -> None:
    show_chart(
        bars.mixture(analysis, joint.mixture, f"What {both} work on", links.dark),
        "mixture",
        opens_topics=True,
    )
    show_table(joint.patents(), "Joint patents", analysis)
    show_table(joint.mixture, "Shared topics", analysis, rows=8, columns=THETA, bars="share")


@st.fragment
def show_abstracts() -> None:
    patents = first_patents(analysis, joint.documents).sort_values("date", ascending=False)["patent"].tolist()
    pages = -(-len(patents) // ABSTRACTS)
    start = ABSTRACTS * (st.pagination(pages, key=f"abstracts-{joint.pair}") - 1) if pages > 1 else 0
    subject.show_abstracts(analysis, patents[start : start + ABSTRACTS])


def show_apart() -> None:
    for column, inventor, name in zip(st.columns(2, gap="medium"), (a, b), names, strict=True):
        apart = Portfolio.of_inventor(analysis, inventor).without(joint)
        with column:
            show_table(
                apart.mixture[["topic", "share", "weighted_patents"]],
                f"{name}'s other patents ({len(apart):,})",
                analysis,
                key=f"apart-{inventor}",
                rows=6,
                bars="share",
                empty="None: every patent is shared with this partner.",
            )
    show_table(
        people.common_collaborators(analysis, a, b),
        "Common collaborators",
        analysis,
        columns={
            "with_first": (f"Patents with {names[0]}", ""),
            "with_second": (f"Patents with {names[1]}", ""),
        },
        empty="Nobody has filed with both.",
    )


subject.show_heading(
    subject.trail(link("All pairs", "pair"), subject.on_the_network(inventor=st.query_params["a"])),
    links.inventor(a) + " & " + links.inventor(b),
    subject.portfolio_facts(joint) if len(joint) else {},
)
if len(joint):
    subject.show_tabs(
        {
            "Topics and patents": show_shared,
            "Timeline": lambda: subject.show_profile(joint, f"{both}: joint patents by year"),
            "Abstracts": show_abstracts,
            "With others": show_apart,
        }
    )
else:
    st.info("These two have never filed together. Here is what each works on, and who could introduce them.")
    show_apart()
