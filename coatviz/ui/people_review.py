"""The review of names: the lists of cases, and the forms that merge and split people."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from coatviz.corpus import Corpus
from coatviz.corpus.people import decisions, dossier
from coatviz.corpus.people.review import DOUBTFUL, MERGED, SET_ASIDE
from coatviz.corpus.people.thesaurus import Rules, change_saved_rules
from coatviz.ui.importing import current_import
from coatviz.ui.table import show_table
from coatviz.ui.text import plain

MOST_CHOICES = 300
_HEADINGS = {
    "name_a": ("Name", ""),
    "name_b": ("Other name", ""),
    "merge_confidence": ("Likelihood", "That these are one person, on the evidence beside it"),
    "name": ("Name", ""),
    "patent_id": ("Patent", ""),
}


def review_names(corpus: Corpus) -> None:
    counts = corpus.review["status"].value_counts().to_dict() | {"everyone": len(corpus.inventors)}
    views: dict[str, tuple[str, Callable[[Corpus, str], None]]] = {
        DOUBTFUL: ("Doubtful", _doubts),
        MERGED: ("Merged", _merges),
        SET_ASIDE: ("Set aside", _set_aside),
        "everyone": ("Everyone", _everyone),
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        view = st.segmented_control(
            "Show",
            list(views),
            default=DOUBTFUL,
            required=True,
            key="people_view",
            format_func=lambda view: views[view][0],
        )
        search = st.text_input("Search by name", key="people_search")
    st.caption(" · ".join(f"{label}: {counts.get(status, 0):,}" for status, (label, _) in views.items()))
    views[view][1](corpus, search)


def _show_cases(corpus: Corpus, status: str, search: str, title: str) -> pd.Series | None:
    """The table, and the case chosen from it."""
    cases = dossier.cases(corpus, status, search)
    shown = cases[["name_a", "name_b", "likelihood", "evidence"]].rename(
        columns={"likelihood": "merge_confidence"}
    )
    show_table(shown, title, rows=8, columns=_HEADINGS)
    if cases.empty:
        return None
    cases = cases.head(MOST_CHOICES)
    cases = cases.set_index(cases["name_a"] + " / " + cases["name_b"])
    cases = cases[~cases.index.duplicated()]
    chosen = st.selectbox(
        "Look into", cases.index.tolist(), help=f"The first {MOST_CHOICES}. Search to reach the rest."
    )
    return cases.loc[chosen]


def _doubts(corpus: Corpus, search: str) -> None:
    case = _show_cases(corpus, DOUBTFUL, search, "Kept apart, but perhaps one person")
    if case is not None:
        _offer_merge(corpus, {case["inventor_a"]: case["name_a"], case["inventor_b"]: case["name_b"]})


def _merges(corpus: Corpus, search: str) -> None:
    case = _show_cases(corpus, MERGED, search, "Counted as one person")
    if case is not None:
        _offer_split(corpus, case["inventor_a"], case["name_a"])


def _set_aside(corpus: Corpus, search: str) -> None:
    names = dossier.cases(corpus, SET_ASIDE, search)["name_a"]
    show_table(
        names.to_frame(), "Companies, placeholders and names that your thesaurus ignores", columns=_HEADINGS
    )
    if len(names):
        name = st.selectbox("Name", names.head(MOST_CHOICES).tolist())
        st.button("This is a person", on_click=_decide, args=[lambda rules: decisions.admit(rules, name)])


def _everyone(corpus: Corpus, search: str) -> None:
    people = dossier.people(corpus, search)
    show_table(people[["name", "records"]], "People", rows=8, columns=_HEADINGS)
    # Those chosen stay on offer when the search changes: one person's two names may share no word.
    is_chosen = corpus.inventors["inventor"].isin(st.session_state.get("people_chosen", []))
    names = (
        pd.concat([corpus.inventors[is_chosen], people.head(MOST_CHOICES)])
        .set_index("inventor")["name"]
        .to_dict()
    )
    chosen = st.multiselect(
        "Choose one person to split, or two to merge",
        list(names),
        format_func=names.__getitem__,
        max_selections=2,
        key="people_chosen",
        select_all=False,
    )
    if len(chosen) == 2:
        _offer_merge(corpus, {inventor: names[inventor] for inventor in chosen})
    elif chosen:
        _offer_split(corpus, chosen[0], names[chosen[0]])


def _offer_merge(corpus: Corpus, names: dict[str, str]) -> None:
    keep, other = names
    st.button(
        f"Merge into {plain(names[keep])}",
        type="primary",
        icon=":material/merge:",
        on_click=_merge,
        args=[corpus, keep, other],
    )
    for side, (inventor, name) in enumerate(names.items()):
        _show_patents(dossier.patents_of(corpus, inventor), name, side)


def _offer_split(corpus: Corpus, inventor: str, name: str) -> None:
    patents = dossier.patents_of(corpus, inventor)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        is_other = pd.Series(False, patents.index)
        for column, label in (("name", "written as"), ("assignee", "assigned to"), ("patent_id", "numbered")):
            values = [value for value in patents[column].dropna().unique() if value]
            is_other |= patents[column].isin(
                st.multiselect(f"Patents {label}", values, key=f"{column}-{inventor}")
            )
        others = patents["patent_id"][is_other].tolist()
        st.button(
            f"Give {len(others):,} of {len(patents):,} to another person",
            type="primary",
            icon=":material/call_split:",
            disabled=not 0 < len(others) < len(patents),
            on_click=_decide,
            args=[lambda rules: decisions.split(corpus, rules, inventor, others)],
        )
    _show_patents(patents, name, 0)


def _show_patents(patents: pd.DataFrame, name: str, side: int) -> None:
    headings = _HEADINGS | {"name": ("Written as", "")}
    show_table(patents, f"Patents of {name}", key=f"patents-{side}", rows=5, columns=headings)


def _merge(corpus: Corpus, keep: str, other: str) -> None:
    loaded = current_import()
    assert loaded
    loaded.merge_people(corpus, keep, other)
    _confirm()


def _decide(change: Callable[[Rules], Rules]) -> None:
    change_saved_rules(change)
    _confirm()


def _confirm() -> None:
    st.session_state.pop("people_chosen", None)
    st.toast("Saved. You can undo it under Your decisions.", icon=":material/check:")
