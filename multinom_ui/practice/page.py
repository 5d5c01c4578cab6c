"""The Practice page: exercises from a seed, marked as they are typed."""

from collections.abc import Callable, Sequence
from functools import partial

from multinom_core.checks import MAX_SEED
from multinom_core.errors import whole_number
from multinom_core.exercises import Exercise
from multinom_ui.practice import sheet
from multinom_ui.practice.link import PracticeLink
from multinom_ui.state.controls import Box, Button, Control, File, Note
from multinom_ui.state.model_controls import new_seed
from multinom_ui.state.page import Page


def _controls(link: PracticeLink) -> list[Control]:
    def with_seed(typed: str) -> PracticeLink:
        return link.changed(seed=whole_number(typed, "The seed", 0, MAX_SEED))

    def printed(what: str, write: Callable[[Sequence[Exercise], str], str]) -> File:
        name = f"practice-{link.topic}-{link.seed}-{what}.html"
        return File(name, write(link.exercises, link.title), "text/html")

    return [
        Button("new-seed", "New set", lambda: link.changed(seed=new_seed(), exercise=None)),
        Box("seed", "Choose a set by its seed", str(link.seed), with_seed, folded=True),
        Note("shared", "This page's link gives everyone the same set. Your answers are not in it."),
        Button("sheet", "Sheet to print", partial(printed, "sheet", sheet.sheet)),
        Button("key", "Key to print", partial(printed, "key", sheet.key)),
    ]


PAGE = Page("Practice", PracticeLink, controls=_controls)
