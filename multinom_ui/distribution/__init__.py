"""The Distribution page."""
