"""The What if page's parameters."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from multinom_core import InputError, Urn
from multinom_core.checks import check_share
from multinom_core.events.grammar import parse_any
from multinom_core.events.outcomes import outcome_text
from multinom_core.events.tree import EventQuestion, QuantityQuestion
from multinom_core.tables.lists import parse_share
from multinom_core.theta import exact_text
from multinom_core.urn import Distribution
from multinom_ui.state.link import ModelLink, Query, category, parameter, switch
from multinom_ui.state.model import Model
from multinom_ui.state.model_query import parse_urn
from multinom_ui.state.presets import Preset


def read_target(text: str, _: object = None) -> float:
    """The chance that "How many trials?" is to reach."""
    target = parse_share(text, "the target")
    check_share(target, "The target")
    return target


def _read_urn(text: str, link: ModelLink) -> tuple[int, ...]:
    """An urn lasts while the model fits it, so a θ or an n from another page can end it."""
    urn, theta = Urn(parse_urn(text), link.model.distribution.n), link.model.distribution.theta
    if len(theta) != len(urn.theta) or not np.allclose(theta, urn.theta, rtol=1e-12, atol=0):
        raise InputError("Its shares are not θ.")
    return urn.balls


@dataclass(frozen=True)
class WhatIfLink(ModelLink):
    """The question itself is the model's event.

    The model's θ is the `urn`'s shares, and is all that other pages see of it. With `replace`, the
    trials are independent, and the urn is only kept for the way back.
    `is_hurried` is no parameter.
    """

    example = Model(event="A > B")
    target: float = parameter(read_target, 0.95, exact_text)
    vary: int = category(0)
    urn: tuple[int, ...] | None = parameter(_read_urn, None, lambda urn: ",".join(map(str, urn)))
    replace: bool = switch()
    is_hurried: bool = False

    @classmethod
    def read(cls, query: Query) -> tuple[Self, list[str]]:
        """An urn sets θ, and lowers the usual n to what it holds."""
        with suppress(KeyError, InputError):  # a bad urn is reported with the other parameters
            total = sum(balls := parse_urn(query["urn"]))
            theta = ", ".join(f"{each}/{total}" for each in balls)
            query = {"n": str(min(total, cls.example.distribution.n)), **query, "theta": theta}
        return super().read(query)

    @cached_property
    def distribution(self) -> Distribution:
        """What the question is asked of."""
        usual = self.model.distribution
        return Urn(self.urn, usual.n, usual.labels) if self.urn and not self.replace else usual

    @cached_property
    def text(self) -> str:
        """The question as typed, or else the likeliest outcome."""
        return self.model.event or outcome_text(self.distribution.mode())

    @cached_property
    def question(self) -> EventQuestion | QuantityQuestion:
        """The question, read."""
        return parse_any(self.text, self.distribution)

    def while_dragging(self) -> Self:
        """With shorter searches for n, so that the picture keeps up with the hand."""
        return self.changed(is_hurried=True) if self.tab == "How many trials?" else self

    def with_urn(self, balls: Sequence[int | str], model: Model | None = None) -> Self:
        """Drawing from this urn, and no more than it holds."""
        urn = Urn(balls)
        model = (model or self.model).with_theta(urn.theta)
        if model.distribution.n > urn.size:
            model = model.with_n(urn.size)
        return self.with_model(model).changed(urn=urn.balls, replace=False)

    def with_example(self, preset: Preset) -> Self:
        """With a ready-made model, and its urn or none."""
        return super().with_example(preset).changed(urn=preset.urn, replace=False)
