"""The pages, in the order in which they are taught. Each is loaded when it is first opened."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from multinom_ui.state.page import Page

APP_NAME = "Multinomial Lab"


@dataclass(frozen=True)
class Entry:
    """A page's folder in multinom_ui, and the question that heads it, if it has one."""

    folder: str
    question: str


COURSE = {
    "Learn": Entry("learn", ""),
    "Trials": Entry("trials", "How do single trials add up to a list of counts?"),
    "Distribution": Entry(
        "distribution", "What does the pmf look like, and how do n and θ shape it?"
    ),
    "What_if": Entry(
        "what_if", "What is the chance of this event, and how many trials would I need?"
    ),
    "Simulation": Entry("simulation", "Does simulation agree with the formula, and how quickly?"),
    "Poisson": Entry("poisson", "Why are Poisson counts with a fixed total multinomial?"),
    "Test_counts": Entry("counts", "Are my counts consistent with this θ?"),
    "Regression": Entry("regression", "How does θ depend on predictors in my data?"),
    "Practice": Entry("practice", "Have I understood it?"),
}


def page_name(path: str) -> str:
    """A page's name, from its place in the address."""
    return path.replace("_", " ")


@cache
def page_at(path: str) -> Page[Any]:
    """The page at this place in the address. The home page's is empty."""
    folder = COURSE[path].folder if path else "home"
    return import_module(f"multinom_ui.{folder}.page").PAGE
