"""The parts of the Export page. Each file is built only when its button is clicked."""

import io
from functools import partial

import streamlit as st

from coatviz.analysis.csv import to_csv
from coatviz.analysis.network import Filters
from coatviz.errors import CoatvizError
from coatviz.exports.charts import CHARTS, Choice, chart
from coatviz.exports.files import FILES, File
from coatviz.exports.source import Source
from coatviz.exports.tables import Table, tables_of
from coatviz.ui.server import show_error
from coatviz.ui.text import file_stem, is_dark
lazy from coatviz.ui.chart import show_chart


def _download(source: Source, label: str, name: str, mime: str, make: partial[bytes]) -> None:
    stem = file_stem(source.run.name) or "run"
    st.download_button(
        label,
        make,
        f"{stem}-{name}",
        mime,
        key=f"export-{name}",
        on_click="ignore",
        icon=":material/download:",
    )


def _file_bytes(source: Source, file: File) -> bytes:
    stream = io.BytesIO()
    file.write(source, stream)
    return stream.getvalue()


def _table_bytes(source: Source, table: Table) -> bytes:
    return to_csv(table.make(source))


def draw_files(source: Source) -> None:
    for column, (name, file) in zip(st.columns(len(FILES), border=True), FILES.items(), strict=True):
        with column:
            _download(source, file.title, name + file.suffix, file.mime, partial(_file_bytes, source, file))
            st.caption(file.about)


def draw_tables(source: Source) -> None:
    with st.container(gap="xsmall"):
        for name, table in tables_of(source).items():
            button, about = st.columns([1, 4], vertical_alignment="center")
            with button:
                label = name.replace("-", " ").capitalize()
                _download(source, label, f"{name}.csv", "text/csv", partial(_table_bytes, source, table))
            about.caption(table.about)


@st.fragment
def draw_charts(source: Source) -> None:
    names = [name for name, one in CHARTS.items() if one.needs in ("", "subject") and name != "map"]
    names = [name for name in names if source.has(CHARTS[name].only_with)]
    topic = None
    with st.container(horizontal=True):
        name = st.selectbox("Chart", names, index=None, format_func=lambda name: CHARTS[name].about)
        if name and CHARTS[name].needs:
            labels = source.analysis.shown_topics["label"].to_dict()
            topic = st.selectbox("Topic", labels, format_func=labels.__getitem__)
    if not name:
        return
    try:
        show_chart(chart(source, name, Choice(Filters(topic=topic), dark=is_dark())), "export-chart")
    except CoatvizError as lack:
        show_error(lack)
