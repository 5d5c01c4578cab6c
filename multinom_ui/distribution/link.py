"""The Distribution page's parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from multinom_core import Multinomial, parse_theta
from multinom_core.checks import MAX_TRIALS
from multinom_core.errors import whole_number
from multinom_core.events.outcomes import outcome_text
from multinom_core.theta import exact_text
from multinom_ui.state.link import (
    ModelLink,
    category,
    one_of,
    parameter,
    read_category,
    read_second,
    switch,
    while_same_categories,
    write_categories,
)
from multinom_ui.state.model import Model

_MARGINALS_AT_ONCE = 9


def marginal_groups(link: ModelLink) -> dict[str, range]:
    """The categories whose marginals are shown together, by the name that a link gives them."""
    everyone = range(len(link.labels))
    groups = (everyone[j : j + _MARGINALS_AT_ONCE] for j in everyone[::_MARGINALS_AT_ONCE])
    return {f"{group[0] + 1} to {group[-1] + 1}": group for group in groups}


def _read_pin(text: str, _: ModelLink) -> Multinomial:
    n, _semicolon, theta = text.partition(";")
    return Multinomial(whole_number(n, "n", 0, MAX_TRIALS), parse_theta(theta))


def _read_merge(text: str, link: ModelLink) -> tuple[int, ...]:
    return tuple(dict.fromkeys(read_category(part, link) for part in text.split(",") if part))


def _follow_merge(merged: tuple[int, ...], old: Model, new: Model) -> tuple[int, ...] | None:
    places = old.places_in(new)
    return tuple(places[j] for j in merged if j in places) if places else None


def _follow_outcome(text: str, old: Model, new: Model) -> str | None:
    return while_same_categories(text, old, new) if new.has_question else None


@dataclass(frozen=True)
class DistributionLink(ModelLink):
    """`outcome` is the one to mark while the model's own event is a question from What if."""

    outcome: str | None = parameter(
        lambda text, link: link.model.with_outcome(text).event or None,
        write=lambda text: text.replace(" ", ""),
        follow=_follow_outcome,
    )
    first: int = category(0)
    second: int = category(lambda link: 1 if link.first == 0 else 0, read_second)
    relief: bool = switch()
    normal: bool = switch()
    pin: Multinomial | None = parameter(
        _read_pin,
        write=lambda pin: f"{pin.n};{','.join(map(exact_text, pin.theta.tolist()))}",
        follow=while_same_categories,
    )
    group: str = parameter(
        lambda text, link: one_of(text, marginal_groups(link)),
        lambda link: next(iter(marginal_groups(link))),
    )
    fix: int = category(lambda link: len(link.labels) - 1)
    merge: tuple[int, ...] = parameter(
        _read_merge,
        lambda link: tuple(range(len(link.labels))[-2:]) if len(link.labels) > 2 else (),
        write_categories,
        _follow_merge,
    )

    @cached_property
    def shown(self) -> Model:
        """The model, with the marked outcome as its event."""
        model = self.model
        return model.with_outcome(self.outcome or "") if model.has_question else model

    def with_outcome(self, typed: str) -> Self:
        """With another outcome marked. A question that the model holds stays as it is."""
        marked = self.model.with_outcome(typed)
        if self.model.has_question:
            return self.changed(outcome=marked.event or None)
        return self.with_model(marked)

    def with_counts(self, counts: Mapping[int, int]) -> Self:
        """With the likeliest outcome that has these counts."""
        return self.with_outcome(outcome_text(self.model.distribution.likeliest_with(counts)))
