"""The dashboard: `streamlit run app.py`."""

import streamlit as st

from coatviz.ui import server
lazy from coatviz.ui.frame import set_up_page
lazy from coatviz.ui.home import show_home

if __name__ == "__main__":  # run for each visit to the Home page
    set_up_page("Home")
    show_home()
else:  # imported once, to find the server
    app = st.App(
        __file__,
        lifespan=server.lifespan,
        routes=server.routes(),
        middleware=server.middleware(),
        on_script_error=server.show_error_and_way_back,
    )
