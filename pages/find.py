"""From a few words or a whole abstract to topics, people and patents."""

import streamlit as st
from markupsafe import Markup

from coatviz.analysis import lookup, people
from coatviz.analysis.find import TEXT_LIMIT, Search
from coatviz.ui import subject
from coatviz.ui.frame import set_up_page
from coatviz.ui.links import Links
from coatviz.ui.session import current_analysis
from coatviz.ui.table import show_table
from coatviz.ui.text import plain, show_html

set_up_page("Find", heading=True)
analysis = current_analysis()
links = Links(analysis)
# The text stays out of the address: it may be an unpublished abstract, and browsers keep and sync history.
with st.form("find", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
    text = st.text_input(
        "Type words, or paste an abstract",
        max_chars=TEXT_LIMIT,
        key="find-text",
        persist_state="session",
        autocomplete="off",
        placeholder="A technology, a few keywords, or a whole paragraph",
    )
    st.form_submit_button("Find", type="primary", icon=":material/search:")
text = (text or "").strip()
if not text:
    st.caption(
        "You get the closest topics, patents, pairs and inventors. Meanwhile, among the most prolific:"
    )
    show_table(people.kindred_leaders(analysis), subject.KINDRED, analysis)
    st.stop()
search = Search.of_text(analysis, text)
if len(named := lookup.named_inventors(analysis, text, whole_words=True)[:8]):
    show_html(Markup("<p>Inventors of that name: {}</p>").format(links.several("inventor", named)), "named")
if not search.words:
    st.info("None of these words is in the model: they are too rare or too common here. Try other words.")
    st.stop()
st.caption(f"Searched for: {plain(', '.join(search.words[:15]))}{' …' if len(search.words) > 15 else ''}")


def show_closest() -> None:
    columns = {
        "share": ("Of your text", "How much of your text the topic explains."),
        "matches_share": ("Of matching patents", "The topic's share of the patents that match your text."),
    }
    show_table(search.topics(), "Closest topics", analysis, rows=5, columns=columns, bars="share")
    show_table(search.patents(), "Closest patents", analysis, bars="likeness")


def show_leaders() -> None:
    name = text if len(text) <= 50 else ", ".join(search.words[:3])
    subject.show_leaders(search.focus, name, links.colours[search.shares.argmax()])


def show_kindred() -> None:
    st.caption("Among the people who work most on this, those whose topics are most alike.")
    show_table(people.kindred_leaders(analysis, search.focus), subject.KINDRED, analysis)


subject.show_tabs(
    {"Topics and patents": show_closest, "Who leads": show_leaders, "Who should meet": show_kindred}
)
