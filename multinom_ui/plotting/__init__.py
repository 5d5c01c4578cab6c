"""Charts as plain Plotly dictionaries, and the pieces that pages share. No Streamlit."""
