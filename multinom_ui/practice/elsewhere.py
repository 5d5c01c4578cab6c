"""The pages that show an exercise with its own numbers."""

from typing import NamedTuple

from multinom_core.events.outcomes import outcome_text
from multinom_core.exercises import Exercise
from multinom_core.theta import exact_text
from multinom_ui.course import page_name
from multinom_ui.state import model_query
from multinom_ui.state.model import Model

# Each kind's page and view, and the chapter that teaches it.
_PLACES = {
    "one_trial": ("Distribution", "Joint pmf", 1),
    "sequence": ("Distribution", "Joint pmf", 1),
    "orderings": ("Distribution", "Joint pmf", 2),
    "outcome": ("Distribution", "Joint pmf", 2),
    "merged": ("What_if", "Picture", 3),
    "conditional": ("Distribution", "Fix a count", 3),
    "covariance": ("Distribution", "Mean and covariance", 3),
    "some_face": ("What_if", "Picture", 3),
    "standard_error": ("Simulation", "The error", 4),
    "draws_needed": ("Simulation", "The error", 4),
    "poisson_sum": ("Poisson", "Sums", 5),
    "poisson_given_total": ("Poisson", "The algebra", 5),
    "saturated_parameters": ("Regression", "Tests", 6),
    "saturated_likelihood": ("Distribution", "Joint pmf", 6),
    "deviance": ("Test_counts", "Three statistics", 6),
    "logit_probability": ("Regression", "Sandbox", 7),
    "odds_ratio": ("Regression", "Sandbox", 7),
    "pearson_statistic": ("Test_counts", "Three statistics", 6),
    "pearson_residual": ("Test_counts", "Table", 6),
    "chi_square_p_value": ("Test_counts", "Three statistics", 6),
    "wald_z": ("Regression", "Model", 7),
    "odds_ratio_interval": ("Regression", "Odds ratios", 7),
    "fitted_probability": ("Regression", "Model", 7),
}


class Anchor(NamedTuple):
    """The arguments of `markup.anchor`."""

    page: str
    label: str
    query: dict[str, str]


def exercise_links(exercise: Exercise) -> list[Anchor]:
    """Links to the exercise's own numbers."""
    page, tab, _ = _PLACES[exercise.kind]

    def link(what: str, model: Model | None, **numbers: object) -> Anchor:
        query = model_query.to_query(model) if model else {}
        texts = {name: _text(value) for name, value in numbers.items()}
        return Anchor(page, f"Open {what} in {page_name(page)}", {**query, **texts, "tab": tab})

    numbers = exercise.numbers
    model = Model(exercise.model, exercise.event) if exercise.model else None
    if exercise.kind == "saturated_likelihood":
        return [link(day, Model(own, outcome_text(y))) for day, (own, y) in numbers.items()]
    if model and page == "Test_counts":
        named = map("{}:{}".format, model.distribution.labels, numbers["counts"])
        stat = "likelihood_ratio" if exercise.kind == "deviance" else "pearson"
        return [link("it", model, counts=list(named), against="current", stat=stat)]
    if tab == "Sandbox":
        return [link(f"it at x = {x}", None, beta=numbers["beta"], x=x) for x in numbers["x"]]
    return [link("it", model, **numbers)]


def chapter_link(exercise: Exercise) -> Anchor:
    """The link to the chapter that teaches the exercise."""
    chapter = _PLACES[exercise.kind][2]
    return Anchor("Learn", f"Read chapter {chapter}", {"chapter": str(chapter)})


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_text, value))
    return exact_text(value) if isinstance(value, float) else str(value)
