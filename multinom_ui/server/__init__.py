"""What the web server offers beside Streamlit: pictures, scripts and styles, and a cookie."""
