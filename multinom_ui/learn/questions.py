"""Questions whose marking is decided here, so that a page with no server only looks it up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from multinom_core import InputError
from multinom_core.errors import quote
from multinom_core.exercises.marking import CLOSE, third_digit
from multinom_core.tables.lists import parse_share

_QUESTION = Markup(
    '<lesson-question class="live" role="group" aria-label="Question">{}{}'
    '<div role="status">{}</div></lesson-question>'
)
_VERDICTS = {"right": "Right.", "wrong": "Not yet.", "close": "Close.", "answer": "The answer:"}


@dataclass(frozen=True)
class Option:
    """An answer as it was written and as it is shown, and what to tell whoever gives it."""

    text: str
    shown: Markup
    is_right: bool
    feedback: Markup


def choice_question(asked: Markup, options: Sequence[Option]) -> Markup:
    """A button for each option. Each is a number to the script: its position."""
    button = Markup('<button value="{}">{}</button>')
    buttons = Markup().join(button.format(i, each.shown) for i, each in enumerate(options))
    marks = (_option_mark(each, i, 0) for i, each in enumerate(options))
    return _QUESTION.format(asked, Markup("<form>{}</form>").format(buttons), Markup().join(marks))


def number_question(asked: Markup, options: Sequence[Option], hint: Markup) -> Markup:
    """A box for a number. The first mark whose interval holds that number is shown."""
    marks, near_misses = [], []
    options = sorted(options, key=lambda each: not each.is_right)
    is_count = options[0].text.lstrip("-−").isdecimal()
    for each in options:
        value = parse_share(each.text.replace("−", "-"), "The answer")
        if not math.isfinite(value):
            raise InputError(f"{quote(each.text)} is not a number.")
        # As in Practice, a slip is worth naming even if its third digit was cut off.
        units = 0.501 if each.is_right else 0.999
        is_exact = is_count and value.is_integer()
        marks.append(_option_mark(each, value, 0 if is_exact else units * third_digit(value)))
        if each.is_right:
            advice = "Give the exact count." if is_count else "Give three digits, and round last."
            near_misses.append(_mark("close", advice, value, CLOSE * abs(value)))
    form = Markup(
        '<form><input aria-label="Your answer" placeholder="{}" autocomplete="off">'
        '<button class="primary">Check</button>'
        '<button class="link" value="answer" hidden>Show the answer</button></form>'
    ).format("A whole number" if is_count else "Three digits, or a fraction")
    rest = [
        _mark("wrong", hint, 0, 1e308),
        _mark("answer", Markup("{}. {}").format(options[0].shown, options[0].feedback)),
        Markup('<p class="unread" hidden>Write one number, such as 0.25, 25% or 1/4.</p>'),
    ]
    return _QUESTION.format(asked, form, Markup().join([*marks, *near_misses, *rest]))


def _option_mark(option: Option, value: float, within: float) -> Markup:
    return _mark("right" if option.is_right else "wrong", option.feedback, value, within)


def _mark(verdict: str, feedback: str, value: float = math.nan, within: float = 0) -> Markup:
    mark = Markup('<p class="{}" data-low="{}" data-high="{}" hidden><b>{}</b> {}</p>')
    return mark.format(verdict, value - within, value + within, _VERDICTS[verdict], feedback)
