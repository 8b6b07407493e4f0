"""Everything that can be taken away: the report, the workbook, network files, charts and tables."""

import streamlit as st

from coatviz.exports.source import Source
from coatviz.ui.exporting import draw_charts, draw_files, draw_tables
from coatviz.ui.frame import set_up_page
from coatviz.ui.session import current_analysis, current_run

set_up_page("Export", heading=True)
analysis, run = current_analysis(), current_run()
assert run
source = Source(run, analysis)

st.caption("Each file has your renamed, merged and hidden topics, and is made on this computer.")
draw_files(source)

st.subheader("Charts", anchor=False)
st.caption(
    "Every chart in coatviz saves itself as PNG or SVG from the buttons under it. The map’s buttons, on "
    "the Network page, keep your filters and zoom."
)
draw_charts(source)

st.subheader("Tables", anchor=False)
st.caption("CSV files that open right in Excel.")
draw_tables(source)
