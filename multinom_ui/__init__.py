"""The app's pages, a folder each, what they share, and the command."""
