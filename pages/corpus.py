import streamlit as st

from coatviz.ui.choose_files import choose_files, explain_sources
from coatviz.ui.frame import set_up_page
from coatviz.ui.importing import build_with_progress, current_import
lazy from coatviz.ui.check_columns import check_columns
lazy from coatviz.ui.corpus_options import choose_families, choose_words
lazy from coatviz.ui.corpus_summary import offer_training, show_charts, show_left_out, show_summary

set_up_page("Corpus", heading=True)
choose_files()

if not (loaded := current_import()):
    explain_sources()
    st.stop()

with st.container():
    if corpus := build_with_progress(loaded):
        show_summary(corpus, loaded.name)
# These stay on show without a corpus, since a wrong column or too strict a limit may be why there is none.
if loaded.plans:
    check_columns(loaded)
if corpus:
    show_charts(corpus)
if loaded.records:
    choose_words(loaded, corpus)
    choose_families(loaded, corpus)
if corpus:
    show_left_out(corpus)
    offer_training("Train on these patents")
