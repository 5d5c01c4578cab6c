"""The lesson: chapters in Markdown, with live figures and marked questions."""
