"""The Distribution page as one would first write it, with Streamlit's and Plotly's defaults."""

import numpy as np
import pandas as pd
import plotly.express as px
import streamlit as st
from scipy import stats

LABELS = ["A", "B", "Draw"]

st.set_page_config(layout="wide")
n = int(st.query_params.get("n", 30))
first = st.slider("Probability of A", 0.0, 1.0, 0.4, 0.01)
theta = np.array([first, (1 - first) * 7 / 12, (1 - first) * 5 / 12])
outcomes = pd.DataFrame(
    [(a, b, n - a - b) for a in range(n + 1) for b in range(n + 1 - a)], columns=LABELS
)
outcomes["probability"] = stats.multinomial.pmf(outcomes.to_numpy(), n, theta)

left, right = st.columns([2, 1])
left.plotly_chart(px.scatter_ternary(outcomes, *LABELS, color="probability"))
for label, chance in zip(LABELS, theta, strict=True):
    counts = np.arange(n + 1)
    bars = px.bar(x=counts, y=stats.binom.pmf(counts, n, chance), labels={"x": label}, height=180)
    right.plotly_chart(bars)
