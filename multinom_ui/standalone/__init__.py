"""Figures outside Streamlit: in another site's frame, a saved file or an exported lesson."""
