"""The controls of the model that pages share: n, θ, the names, the event and the seed."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from multinom_core import parse_theta
from multinom_core.checks import MAX_TRIALS
from multinom_core.events.outcomes import OutcomeTotalError
from multinom_core.tables.lists import parse_share
from multinom_core.tables.questions import QuestionError
from multinom_core.theta import ThetaSumError
from multinom_ui import text
from multinom_ui.plotting.chart import category_colour
from multinom_ui.state.controls import Box, Button, Control, Note, Place, RemediableError, Slider
from multinom_ui.state.link import Link, ModelLink
from multinom_ui.state.model import Model

M = TypeVar("M", bound=ModelLink)

MOST_SLIDERS = 60
# Fine steps where each trial shows in the picture, and long ones after.
N_STOPS = (*range(31), 35, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000)


def model_controls(link: ModelLink) -> list[Control]:
    """A slider for n and for each θ, and ways to add a category or to type the whole of θ."""
    model = link.model
    distribution, size = model.distribution, len(model.distribution.theta)

    def move(j: int, typed: str) -> Link:
        return link.with_model(model.with_probability(j, parse_share(typed, "θ")))

    def rename(j: int, typed: str) -> Link:
        return link.with_model(model.with_label(j, typed))

    def remove(j: int, _: str) -> Link:
        return link.with_model(model.without_category(j))

    def add() -> Link:
        return link.with_model(model.with_category_added())

    thetas = [
        Slider(
            f"theta{j + 1}",
            distribution.labels[j],
            value,
            text.share(value),
            partial(move, j),
            colour=category_colour(j),
            rename=partial(rename, j),
            remove=partial(remove, j) if size > 1 else None,
        )
        for j, value in enumerate(distribution.theta[:MOST_SLIDERS].tolist())
    ]
    is_cut = size > MOST_SLIDERS
    return [
        trials_slider("Trials n", distribution.n, lambda n: link.with_model(model.with_n(n))),
        *thetas,
        Button("add", "+ Add a category", add, "link"),
        Box(
            "theta",
            f"All {size:,} values of θ" if is_cut else "Type all of θ",
            model.theta_text,
            partial(_with_theta, link),
            placeholder="1/2, 1/3, 1/6 or 9:3:3:1",
            folded=not is_cut,
        ),
    ]


def trials_slider(label: str, n: int, change: Callable[[str], Link]) -> Slider:
    """The slider for n, over whose value any larger n can be typed."""
    return Slider("n", label, n, f"{n:,}", change, stops=N_STOPS)


def _with_theta(link: ModelLink, typed: str) -> Link:
    try:
        return link.with_model(link.model.with_theta(parse_theta(typed)))
    except ThetaSumError as error:
        scaled = link.with_model(link.model.with_theta(error.scaled))
        raise RemediableError(error, {"Scale θ to add up to 1": lambda: scaled}) from None
    except QuestionError as error:
        options = error.question.options.items()
        remedies = {words: partial(_with_theta, link, theta) for theta, words in options}
        raise RemediableError(error, remedies) from None


def resizing(link: M, take: Callable[[M, str], Link], typed: str) -> Link:
    """What `take` makes of the text, or an offer to change n if it is an outcome of another n."""
    try:
        return take(link, typed)
    except OutcomeTotalError as error:
        if error.total > MAX_TRIALS:
            raise
        resized = link.with_model(link.model.with_n(error.total))
        remedy = {f"Set n to {error.total:,}": lambda: take(resized, typed)}
        raise RemediableError(error, remedy) from None


def likeliest(model: Model) -> str:
    """What an empty box for an outcome or an event stands for."""
    return f"most likely: {text.outcome(model.distribution.mode())}"


def event_controls(link: ModelLink, label: str, place: Place = "side") -> list[Control]:
    """The box for any event, and a button for each reading of one that has several."""
    model, change = link.model, partial(resizing, link, with_event)
    placeholder = "" if model.event else likeliest(model)
    box = Box("event", label, model.event, change, placeholder, place=place)
    readings = [
        Button(f"reading{i}", words, partial(with_event, link, event), place=place)
        for i, (words, event) in enumerate(model.readings)
    ]
    return [box, Note("which", "Which do you mean?", place), *readings] if readings else [box]


def with_event(link: ModelLink, typed: str) -> Link:
    """The link with a typed event."""
    return link.with_model(link.model.with_event(typed))


def seed_controls(link: ModelLink) -> list[Control]:
    """A button for another run, whose seed is behind a fold."""
    change = partial(with_seed, link)
    return [
        Button("new-seed", "Run again", lambda: change(new_seed()), "link"),
        Box("seed", "Repeat a run", str(link.model.seed), change, folded=True),
    ]


def with_seed(link: ModelLink, seed: int | str) -> Link:
    """The link with other random draws."""
    return link.with_model(link.model.with_seed(seed))


def new_seed() -> int:
    """A seed that is short enough to read out to a class."""
    return secrets.randbelow(100_000)
