"""The Test counts page."""
