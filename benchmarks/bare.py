"""A bare Streamlit page to measure against: one slider and some trivial charts."""

import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
value = st.sidebar.slider("Value", 1, 100, 20)
st.title(f"Bare {value}")
columns = st.columns(2)
for number in range(int(st.query_params.get("charts", 3))):
    figure = go.Figure(
        go.Bar(x=[1, 2, 3], y=[value, number, 3]), {"title": {"text": f"At {value}"}}
    )
    columns[number % 2].plotly_chart(figure)
