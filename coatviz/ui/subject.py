"""What the pages about one topic, pair, person or patent have in common."""

from collections.abc import Callable, Mapping, Sequence

import pandas as pd
import streamlit as st
from markupsafe import Markup

from coatviz.analysis import Analysis
from coatviz.analysis.focus import Focus
from coatviz.analysis.lookup import FOUND
from coatviz.analysis.portfolio import Portfolio
from coatviz.analysis.tinting import tinted_text
from coatviz.figures import timeline
from coatviz.figures.style import span
from coatviz.ui.chart import show_chart
from coatviz.ui.glossary import COLUMNS
from coatviz.ui.links import Links, link
from coatviz.ui.table import show_table
from coatviz.ui.text import is_dark, show_html

NO_PAIRS = "There are no pairs: every patent here has a single inventor."
NO_DATES = "These patents have no dates. Export them again with a date column to see them over time."
NO_ASSIGNEES = "These patents name no assignee. Export them again with an assignee or applicant column."
KINDRED = "Shared interests, never filed together"
_HELP = dict(COLUMNS.values())


def show_heading(trail: Markup, heading: Markup | str, facts: Mapping[str, object]) -> None:
    """Where the page is, what it is about, and the main facts. Empty facts are left out."""
    listed = Markup().join(
        Markup("<div><dt{}>{}</dt><dd>{}</dd></div>").format(
            Markup(' title="{}"').format(_HELP[name]) if _HELP.get(name) else "", name, value
        )
        for name, value in facts.items()
        if value
    )
    whole = Markup('<p class="trail">{}</p><h2>{}</h2><dl class="facts">{}</dl>')
    show_html(whole.format(trail, heading, listed), "heading")


def trail(*steps: Markup) -> Markup:
    return Markup(" · ").join(filter(None, steps))


def on_the_network(**query: object) -> Markup:
    return link("Show on the network", "network", **query)


def portfolio_facts(portfolio: Portfolio) -> dict[str, object]:
    summary = portfolio.summary
    return {
        "Patents": f"{len(portfolio):,}",
        "Years": span([summary["first_year"], summary["last_year"]]),
        **topic_facts(portfolio),
    }


def topic_facts(portfolio: Portfolio) -> dict[str, object]:
    topic, confidence = portfolio.summary[["topic", "confidence"]]
    return {
        "Main topic": Links(portfolio.analysis).topic(topic),
        "Confidence": f"{confidence:.0%}" if topic >= 0 and confidence >= 0 else "",
    }


def show_tabs(tabs: Mapping[str, Callable[[], None]]) -> None:
    """Only the open tab is worked out, and the link remembers which it is."""
    for tab, show in zip(st.tabs(list(tabs), key="view", bind="query-params"), tabs.values(), strict=True):
        if tab.open:
            with tab:
                show()


def chosen[T](
    linked: T | None,
    analysis: Analysis,
    search: Callable[[Analysis, str], pd.DataFrame],
    *,
    title: str,
    prompt: str,
    listing: str,
    empty: str = "",
) -> T:
    """What the link names. Where that is nothing, the page ends as a search box over a list of links."""
    if linked is not None:
        return linked
    st.title(title, anchor=False)
    if st.query_params.keys() & {"a", "b", title.lower()}:
        st.warning(
            f"This run has no such {title.lower()}. The link may be from another corpus. Choose one below."
        )

    @st.fragment
    def results() -> None:
        query = st.text_input(prompt, type="search", live=True, max_chars=200, key=f"search-{title}")
        found = search(analysis, query or "")
        name = listing if not query else "Matches" if len(found) < FOUND else f"The first {FOUND} matches"
        nothing = "Nothing matches. Try fewer words." if query else empty
        show_table(found, name, analysis, key="found", rows=15, empty=nothing)

    results()
    return st.stop()


def show_profile(portfolio: Portfolio, title: str) -> None:
    weights = portfolio.by_year()
    if weights.to_numpy().any():
        show_chart(timeline.profile(portfolio.analysis, weights, title, is_dark()), "profile")
    else:
        st.info(NO_DATES)


def show_leaders(focus: Focus, name: str, colour: str) -> None:
    """The pairs, people and assignees with most patents on a subject."""
    analysis, pairs = focus.analysis, focus.pairs()
    if pairs["first_year"].notna().any():
        show_chart(timeline.leading_pairs(focus, name, colour, is_dark()), "leading-pairs")
    for table, title, empty in (
        (pairs, "Leading pairs", "No pair works on this: its patents have single inventors."),
        (focus.inventors(), "Leading inventors", "None."),
        (focus.assignees(), "Leading assignees", NO_ASSIGNEES),
    ):
        show_table(table, title, analysis, columns=LEADER_COLUMNS, bars="weighted_patents", empty=empty)


LEADER_COLUMNS = {
    "patents": ("All patents", "On any subject. A family, or the copies of one abstract, counts once."),
    "first_year": ("Since", "The year of the first patent that is at least a fifth about this."),
    "last_year": ("Latest", "The year of the last patent that is at least a fifth about this."),
}


def show_abstracts(analysis: Analysis, patents: Sequence[int], *, titled: bool = True) -> None:
    """Abstracts with each word tinted by its likeliest topic, and a key to the colours under each."""
    links, articles = Links(analysis), []
    for patent in patents:
        stretches = tinted_text(analysis, patent)
        tinted = Markup('<mark style="--tint:{}" title="{}">{}</mark>')
        text = Markup().join(
            tinted.format(links.colours[topic], analysis.labels[topic], words) if topic >= 0 else words
            for words, topic in stretches
        )
        lead = "" if analysis.corpus.patents["abstract"].iat[patent] else "No abstract. The words modelled: "
        key = links.several("topic", dict.fromkeys(topic for _, topic in stretches if topic >= 0))
        articles.append(
            Markup(
                '<article><b>{}</b><p><span class="quiet">{}</span>{}</p><p class="key">{}</p></article>'
            ).format(links.patent(patent) if titled else "", lead, text, key)
        )
    show_html(Markup().join(articles), "abstracts")
