"""The least that Streamlit can show and answer."""

import streamlit as st

if st.button("Click"):
    st.write("Clicked")
