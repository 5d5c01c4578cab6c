"""The Poisson page."""
