"""The pages that show an exercise with its own numbers."""

from typing import NamedTuple

from multinom_core.events.outcomes import outcome_text
from multinom_core.exercises import Exercise
from multinom_core.theta import exact_text
from multinom_ui.course import page_name
from multinom_ui.state import links
from multinom_ui.state.model import Model

_PLACES = {
    "one_trial": ("Distribution", "Joint pmf"),
    "sequence": ("Distribution", "Joint pmf"),
    "orderings": ("Distribution", "Joint pmf"),
    "outcome": ("Distribution", "Joint pmf"),
    "merged": ("What_if", "Picture"),
    "conditional": ("Distribution", "Fix a count"),
    "covariance": ("Distribution", "Mean and covariance"),
    "some_face": ("What_if", "Picture"),
    "standard_error": ("Simulation", "The error"),
    "draws_needed": ("Simulation", "One run"),
    "poisson_sum": ("Poisson", "Sums"),
    "poisson_given_total": ("Poisson", "The algebra"),
    "saturated_parameters": ("Regression", "Tests"),
    "saturated_likelihood": ("Distribution", "Joint pmf"),
    "deviance": ("Test_counts", "Three statistics"),
    "logit_probability": ("Regression", "Sandbox"),
    "odds_ratio": ("Regression", "Sandbox"),
}


class Anchor(NamedTuple):
    """The arguments of `markup.anchor`."""

    page: str
    label: str
    query: dict[str, str]


def exercise_links(exercise: Exercise) -> list[Anchor]:
    """Links to the exercise's own numbers."""
    page, tab = _PLACES[exercise.kind]

    def link(what: str, model: Model | None, **numbers: object) -> Anchor:
        query = links.to_query(model) if model else {}
        texts = {name: _text(value) for name, value in numbers.items()}
        return Anchor(page, f"Open {what} in {page_name(page)}", {**query, **texts, "tab": tab})

    numbers = exercise.numbers
    model = Model(exercise.model, exercise.event) if exercise.model else None
    if exercise.kind == "saturated_likelihood":
        return [link(day, Model(own, outcome_text(y))) for day, (own, y) in numbers.items()]
    if model and exercise.kind == "deviance":
        named = map("{}:{}".format, model.distribution.labels, numbers["counts"])
        return [link("it", model, counts=list(named), against="current", stat="likelihood_ratio")]
    if tab == "Sandbox":
        return [link(f"it at x = {x}", None, beta=numbers["beta"], x=x) for x in numbers["x"]]
    return [link("it", model, **numbers)]


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_text, value))
    return exact_text(value) if isinstance(value, float) else str(value)
