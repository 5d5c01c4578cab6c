"""The Poisson page's parameters. The total is the model's n, and λ is nθ until it is changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from multinom_core import InputError, condition_on_total
from multinom_core.errors import whole_number
from multinom_core.events.outcomes import parse_outcome
from multinom_core.poisson.rates import MAX_RATES, matching_rates
from multinom_core.tables.lists import parse_rates
from multinom_core.theta import exact_text
from multinom_ui.state.link import (
    ModelLink,
    Query,
    parameter,
    switch,
    while_same_categories,
    write_categories,
)
from multinom_ui.state.model import Model
from multinom_ui.state.presets import Preset

Rates = tuple[float, ...]

_CHESS_STORY = (
    "A and B play chess all evening, each result coming λ times on average, and we keep only the "
    "evenings that happen to have n games."
)
_ANY_STORY = (
    "Results arrive for an hour, each kind λ times on average, and we keep only the hours that "
    "happen to have n in all."
)


def read_rates(text: str, _: object = None) -> Rates:
    """Typed rates."""
    return tuple(parse_rates(text).tolist())


def write_rates(rates: Iterable[float]) -> str:
    """Rates as text that reads back exactly."""
    return ",".join(map(exact_text, rates))


def _follow_rates(rates: Rates, old: Model, new: Model) -> Rates | None:
    """Rates that only scale the old θ were not typed for their own sake, and go when it does."""
    theta = old.distribution.theta
    is_scaled = len(rates) == len(theta) and np.allclose(condition_on_total(rates, 0).theta, theta)
    if is_scaled and not np.array_equal(theta, new.distribution.theta):
        return None
    return while_same_categories(rates, old, new)


def _read_pair(text: str, link: "PoissonLink") -> tuple[int, ...]:
    most = min(len(link.means), MAX_RATES)
    pair = tuple(whole_number(part, "A category", 1, most) - 1 for part in text.split(","))
    if len(pair) != 2 or pair[0] >= pair[1]:
        raise InputError("Give two categories in rising order, such as 1,3.")
    return pair


def _follow_pair(pair: tuple[int, int], old: Model, new: Model) -> list[int]:
    places = old.places_in(new)
    return sorted(places[j] for j in pair if j in places)


@dataclass(frozen=True)
class PoissonLink(ModelLink):
    """`pair` are the counts to add and to correlate, and `y` is the outcome in the algebra."""

    rates: Rates | None = parameter(read_rates, write=write_rates, follow=_follow_rates)
    pair: tuple[int, int] = parameter(_read_pair, (0, 1), write_categories, _follow_pair)
    statistics: bool = switch(lambda link: link.pair != (0, 1))
    y: tuple[int, ...] | None = parameter(
        lambda text, link: tuple(parse_outcome(text, link.given_total.distribution).tolist()),
        write=lambda counts: ",".join(map(str, counts)),
        follow=while_same_categories,
    )

    @classmethod
    def read(cls, query: Query) -> tuple[Self, list[str]]:
        """A link that names a pair is about its correlation, which is among the statistics."""
        return super().read({"statistics": "1", **query} if "pair" in query else query)

    @property
    def means(self) -> Rates:
        """The rates in use."""
        return self.rates or tuple(matching_rates(self.model.distribution).tolist())

    @cached_property
    def given_total(self) -> Model:
        """The model that the rates give when the total is n."""
        return self.model.with_theta(condition_on_total(self.means, 0).theta)

    @property
    def labels(self) -> tuple[str, ...]:
        """A name for each rate."""
        return self.given_total.distribution.labels

    @property
    def story(self) -> str:
        """What the counts are counts of."""
        return _CHESS_STORY if self.labels == ("A", "B", "Draw") else _ANY_STORY

    def with_example(self, preset: Preset) -> Self:
        """With a ready-made model, and its own rates."""
        return super().with_example(preset).changed(rates=None)
