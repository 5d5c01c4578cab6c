"""The Simulation page."""
