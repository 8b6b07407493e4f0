"""The one table widget: linked names, sorting, pages, and a CSV that is safe to open."""

import json
from collections.abc import Callable, Mapping

import pandas as pd
import streamlit as st
from markupsafe import Markup, escape

from coatviz.analysis import Analysis
from coatviz.analysis.csv import to_csv
from coatviz.analysis.naming import kind_of, whole_years, with_names
from coatviz.figures.style import shortened
from coatviz.ui.glossary import COLUMNS, PERCENTAGES
from coatviz.ui.links import Links, link, outside_link
from coatviz.ui.text import file_stem, plain, show_html

CELL_LENGTH = 400
type Headings = Mapping[str, tuple[str, str]]
type Dress = Callable[[pd.DataFrame], pd.DataFrame]


@st.fragment
def show_table(
    table: pd.DataFrame,
    title: str,
    analysis: Analysis | None = None,
    *,
    key: str | None = None,
    rows: int = 10,
    columns: Headings | None = None,
    bars: str = "",
    empty: str = "None.",
    dress: Dress | None = None,
) -> None:
    """Only the rows on show go to the browser, so the table can be of any length.

    With an analysis, row numbers become linked names (see `analysis.naming`), and `a` with `b` a pair.
    `columns` gives a column its (heading, help), and the column named by `bars` is drawn as bars too.
    `dress` changes the rows on show and not the CSV, as to add links of its own.
    """
    name = file_stem(title)
    key = f"table-{key or name}"
    with st.container(gap=None):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{plain(title)}**", width="stretch")
            st.download_button(
                "CSV",
                lambda: to_csv(with_names(analysis, table) if analysis else table),
                f"{name}.csv",
                "text/csv",
                key=f"{key}-csv",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
                disabled=table.empty,
            )
        if table.empty:
            st.caption(empty)
            return
        # The order and the page belong to these rows, and are dropped when other rows take their place.
        view = {
            "of": str(hash((len(table), str(table.iloc[0].tolist())))),
            "by": None,
            "down": False,
            "start": 0,
        }
        chosen = (st.session_state.get(key) or {}).get("view") or {}
        view = chosen if chosen.get("of") == view["of"] else view
        show_html(
            _markup(table, analysis, view, rows, {**COLUMNS, **(columns or {})}, bars, dress),
            key,
            on_view_change=_rerun,
        )


def _rerun() -> None:
    """A component's state is kept only if it has a callback."""


def _markup(
    table: pd.DataFrame,
    analysis: Analysis | None,
    view: dict,
    rows: int,
    headings: Headings,
    bars: str,
    dress: Dress | None,
) -> Markup:
    page = _page(table, analysis, view, rows)
    page = dress(page) if dress else page
    links = Links(analysis) if analysis else None
    heads, cells = [], []
    for name, column in page.items():
        if links and name == "b":
            continue
        named = links and kind_of(column)
        style = "number" if pd.api.types.is_numeric_dtype(column) and not named else ""
        if links and name == "a":
            values = list(map(links.pair, column, page["b"], strict=True))
        elif links and named:
            values = [
                links.several(named, v) if column.dtype == object else getattr(links, named)(v)
                for v in column
            ]
        else:
            large = pd.api.types.is_float_dtype(column) and column.abs().max() >= 2
            values = [_cell(str(name), value, large) for value in whole_years(column)]
        if name == bars:
            values = list(map(_with_bar, values, column / table[name].max(), strict=True))
        heads.append(_heading(str(name), style, view, headings))
        cells.append([Markup('<td class="{}">{}</td>').format(style, value) for value in values])
    body = Markup().join(Markup("<tr>{}</tr>").format(Markup().join(row)) for row in zip(*cells, strict=True))
    whole = Markup("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>")
    return whole.format(Markup().join(heads), body) + _pager(view, rows, len(table))


def _page(table: pd.DataFrame, analysis: Analysis | None, view: dict, rows: int) -> pd.DataFrame:
    span = slice(view["start"], view["start"] + rows)
    if view["by"] not in table:
        return table.iloc[span]
    keys = table[view["by"]].reset_index(drop=True)
    if analysis and kind_of(keys):
        keys = with_names(analysis, keys.to_frame()).iloc[:, -1].astype("str").str.lower()
    elif keys.dtype == object:
        keys = keys.astype("str")
    return table.iloc[keys.sort_values(ascending=not view["down"], kind="stable").index[span]]


def _cell(name: str, value: object, large: bool) -> Markup:
    match value:
        case _ if pd.isna(value) is True:
            return Markup()
        case Markup():
            return value
        case str() if name == "link":
            return outside_link("Full text", value)
        case str() if name == "counted_as":
            return link(value, "patent", patent=value) if value else Markup()
        case bool():
            return escape("Yes" if value else "")
        case pd.Timestamp():
            return escape(value.date().isoformat().replace("-", "\u2011"))
        case float() if name.endswith(PERCENTAGES):
            return escape(f"{value:.1%}" if 0 < abs(value) < 0.1 else f"{value:.0%}")
        case float() if name == "change":
            return escape(f"{value:+.1f}")
        case float() if name.endswith("probability"):
            return escape(f"{value:.4f}")
        case float():
            return escape(f"{value:,.1f}" if large or name.endswith("patents") else f"{value:.3g}")
        case int() if not name.endswith("year"):
            return escape(f"{value:,}")
    return escape(shortened(str(value), CELL_LENGTH))


def _with_bar(cell: Markup, length: float) -> Markup:
    return Markup('<span class="bar" style="--length:{:.0%}">{}</span>').format(length, cell)


def _heading(name: str, style: str, view: dict, headings: Headings) -> Markup:
    words = name.replace("_", " ")
    heading, explanation = headings.get(name, (words[:1].upper() + words[1:], ""))
    active = view["by"] == name
    after = view | {"by": name, "down": not view["down"] if active else style == "number", "start": 0}
    return Markup('<th scope="col" class="{}"><button name="{}" value="{}"{}>{}{}</button></th>').format(
        style,
        name,
        json.dumps(after),
        Markup(' title="{}"').format(explanation) if explanation else "",
        heading,
        ("\u00a0↓" if view["down"] else "\u00a0↑") if active else "",
    )


def _pager(view: dict, rows: int, total: int) -> Markup:
    if total <= rows:
        return Markup()
    start = view["start"]
    buttons = [
        Markup('<button name="{0}" value="{1}"{2}>{0}</button>').format(
            text, json.dumps(view | {"start": target}), "" if 0 <= target < total else " disabled"
        )
        for text, target in (("Previous", start - rows), ("Next", start + rows))
    ]
    place = f"{start + 1:,}–{min(start + rows, total):,} of {total:,}"
    return Markup('<nav><span class="quiet">{}</span>{}{}</nav>').format(place, *buttons)
