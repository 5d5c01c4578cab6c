"""The What if page's parameters."""

from dataclasses import dataclass

from multinom_core.checks import check_share
from multinom_core.tables.lists import parse_share
from multinom_core.theta import exact_text
from multinom_ui.state.link import ModelLink, category, parameter
from multinom_ui.state.model import Model


def read_target(text: str, _: object = None) -> float:
    """The chance that "How many trials?" is to reach."""
    target = parse_share(text, "the target")
    check_share(target, "The target")
    return target


@dataclass(frozen=True)
class WhatIfLink(ModelLink):
    """The question itself is the model's event."""

    example = Model(event="A > B")
    target: float = parameter(read_target, 0.95, exact_text)
    vary: int = category(0)
