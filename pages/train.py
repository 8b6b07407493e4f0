import streamlit as st

from coatviz.ui.frame import set_up_page
from coatviz.ui.session import chosen_run_id, current_run, show_latest_draw, want_new_run, wants_new_run
lazy from coatviz.ui.new_run import show_form
lazy from coatviz.ui.run_progress import show_run

set_up_page("Train")
show_latest_draw()
has_run, is_new = chosen_run_id() is not None, wants_new_run()

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Train", anchor=False)
    if has_run and is_new:
        st.button("Back to the run", icon=":material/arrow_back:", on_click=want_new_run, args=[False])
    elif has_run:
        st.button("New run", icon=":material/add:", on_click=want_new_run, args=[True])

if not is_new and (run := current_run()):
    show_run(run)
else:
    show_form()
