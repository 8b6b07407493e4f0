"""How each file is read: the guessed columns, their correction, and a preview."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st
from markupsafe import Markup

from coatviz.corpus.reading import memory
from coatviz.corpus.reading.choices import DATE_ORDERS, NAME_ORDERS, SEPARATORS
from coatviz.corpus.reading.mapping import Plan
from coatviz.corpus.reading.preview import ROWS, preview
from coatviz.figures.style import shortened
from coatviz.ui.importing import Import
from coatviz.ui.text import plain, show_html

_MAIN_ROLES = {
    "patent_id": ("Patent number", "Rows with one number are one record, in one file or across several."),
    "title": ("Title", None),
    "abstract": ("Abstract", "Topics are found in the title and the abstract."),
    "inventors": ("Inventors", "Or authors. Every two people on a patent make a pair."),
}
_OTHER_ROLES = {
    "date": ("Date", None),
    "assignee": ("Assignee", None),
    "cpc": ("Classes", "CPC or IPC codes. They help to tell namesakes apart, and never shape topics."),
    "link": ("Link", None),
    "first_names": ("Given names", "For tables that keep given names and surnames in two columns."),
    "last_names": ("Surnames", "Used with the given names, in place of the Inventors column."),
    "inventor_ids": ("Inventor ids", "One id for each name, in the same order."),
    "family": ("Family id", None),
    "priority": ("Priority numbers", "Used to find families where there is no family id."),
    "cites": ("Cited patents", "Needed only for the collaboration-influence model."),
}
_HEADINGS = {role: label for role, (label, _) in (_MAIN_ROLES | _OTHER_ROLES).items()}
_PREVIEW_NAMES = 6
_PREVIEW_LENGTH = 60


def check_columns(loaded: Import) -> None:
    st.subheader("Check the columns", anchor=False)
    plan = _choose_table(loaded.plans)
    vendor = f"Recognised as {plan.table.vendor.name}. " if plan.table.vendor.name else ""
    st.caption(
        f"{plain(plan.table.name)}: {len(plan.table.cells):,} rows. {vendor}"
        "A correction is remembered for the next file with these headers."
    )
    *places, last = st.columns([3, 3, 3, 3, 4])
    for place, role in zip(places, _MAIN_ROLES, strict=True):
        with place:
            _choose_column(loaded, plan, role)
    with last:
        labels = {name: separator.label for name, separator in SEPARATORS.items()}
        _choose(loaded, plan, "separator", "Between names", labels, "What parts one inventor from the next.")
    with st.expander("More columns, and how names and dates are written"):
        places = [place for _ in range(3) for place in st.columns(4)]
        for place, role in zip(places, _OTHER_ROLES, strict=False):
            with place:
                _choose_column(loaded, plan, role)
        with places[-2]:
            _choose(loaded, plan, "name_order", "Order in a name", NAME_ORDERS, "For names without a comma.")
        with places[-1]:
            _choose(loaded, plan, "date_order", "Order in a date", {"": "As the dates show", **DATE_ORDERS})
    if loaded.is_corrected(plan.table):
        st.button(
            "Forget my corrections",
            on_click=loaded.forget_corrections,
            args=[plan.table],
            type="tertiary",
            icon=":material/undo:",
        )
    _show_preview(plan)


def _choose_table(plans: list[Plan]) -> Plan:
    """One table stands for all that share its headers."""
    kinds = list({memory.signature(plan.table): plan for plan in reversed(plans)}.values())[::-1]
    if len(kinds) == 1:
        return kinds[0]
    names = [plan.table.name for plan in kinds]
    return kinds[st.selectbox("File", range(len(kinds)), format_func=names.__getitem__, width=520)]


def _choose_column(loaded: Import, plan: Plan, role: str) -> None:
    label, explanation = (_MAIN_ROLES | _OTHER_ROLES)[role]
    none = "Given names + surnames" if role == "inventors" and "last_names" in plan.columns else "(none)"
    _choose(
        loaded, plan, role, label, {"": none} | {header: header for header in plan.table.cells}, explanation
    )


def _choose(
    loaded: Import,
    plan: Plan,
    key: str,
    label: str,
    options: Mapping[str, str],
    explanation: str | None = None,
) -> None:
    widget = f"mapping-{key}-{memory.signature(plan.table)}"
    st.session_state[widget] = plan.choice(key)
    st.selectbox(
        label,
        list(options),
        format_func=options.__getitem__,
        key=widget,
        help=explanation,
        on_change=lambda: loaded.correct(plan.table, key, st.session_state[widget]),
    )


@st.fragment
def _show_preview(plan: Plan) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        views = ["As read", "As in the file"]
        view = st.segmented_control(
            "Preview", views, default=views[0], required=True, label_visibility="collapsed"
        )
        boxed = view == views[0] and plan.has_inventors
        st.caption("The first rows." + " Each box should hold one whole name." * boxed)
    rows = preview(plan).rename(columns=_HEADINGS) if view == views[0] else plan.table.cells.head(ROWS)
    show_html(_markup(rows), "preview")


def _markup(rows: pd.DataFrame) -> Markup:
    head = Markup().join(Markup('<th scope="col">{}</th>').format(header) for header in rows)
    body = Markup().join(
        Markup("<tr>{}</tr>").format(
            Markup().join(Markup("<td>{}</td>").format(_cell(value)) for value in row)
        )
        for row in rows.itertuples(index=False)
    )
    return Markup("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>").format(head, body)


def _cell(value: list[str] | str | pd.Timestamp) -> str:
    if isinstance(value, list):
        box = Markup(
            '<span style="display: inline-block; margin: 1px 0; padding: 0 0.4em; border-radius: 0.3em; '
            'border: 1px solid var(--st-border-color)">{}</span>'
        )
        more = [f"and {len(value) - _PREVIEW_NAMES} more"] if len(value) > _PREVIEW_NAMES else []
        boxes = Markup(" ").join([*(box.format(name[:120]) for name in value[:_PREVIEW_NAMES]), *more])
        return Markup('<div style="min-width: 21rem">{}</div>').format(boxes)
    if isinstance(value, str):
        return shortened(value, _PREVIEW_LENGTH)
    return "" if pd.isna(value) else f"{value:%Y\u2011%m\u2011%d}"
