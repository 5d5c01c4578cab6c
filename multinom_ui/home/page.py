"""The home page: a way in for each kind of user, and the path through the pages."""

from functools import cache

from markupsafe import Markup

from multinom_ui import markup
from multinom_ui.course import COURSE, page_name
from multinom_ui.home.thumbnails import thumbnail_styles
from multinom_ui.state.link import ModelLink
from multinom_ui.state.page import Page

PAGE = Page("", ModelLink)  # it passes the model on

_WAYS_IN = [
    ("Teaching?", "Open the pmf for the projector", "Distribution", {"present": "1"}),
    ("Learning?", "Take the lesson, in seven short chapters", "Learn", None),
    ("Have a question?", "Get the exact chance", "What_if", None),
    ("Have data?", "Fit a regression", "Regression", None),
]
_CARD = Markup('<span class="card-{}"><strong>{}</strong> {}</span>')


@cache
def cards() -> Markup:
    """The ways in, and then a card for each page."""
    ways = (
        markup.anchor(path, _CARD.format("", who, what), query)
        for who, what, path, query in _WAYS_IN
    )
    questions = {path: entry.question for path, entry in COURSE.items() if entry.question}
    pages = (
        markup.anchor(path, _CARD.format(path, page_name(path), question))
        for path, question in questions.items()
    )
    return Markup('<div class="ways-in">{}</div><div class="path">{}</div>{}').format(
        Markup().join(ways), Markup().join(pages), Markup(thumbnail_styles())
    )
