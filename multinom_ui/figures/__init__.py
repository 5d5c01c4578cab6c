"""Figure builders. Each takes results from the core and returns a Chart, with no Streamlit call."""
