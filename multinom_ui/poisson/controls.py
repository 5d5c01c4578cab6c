"""The Poisson page's rates and total. The total is the model's n; λ is nθ until it is changed."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NoReturn

import streamlit as st

from multinom_core import InputError, condition_on_total
from multinom_core.arrays import Floats
from multinom_core.poisson.filtering import MAX_FILTERED_TOTAL
from multinom_core.poisson.rates import MAX_RATES, MAX_TOTAL, matching_rates, parse_rates
from multinom_core.theta import exact_text
from multinom_ui import text
from multinom_ui.plotting.chart import category_colour
from multinom_ui.state import session, settings
from multinom_ui.state.model import Model
from multinom_ui.widgets import controls
from multinom_ui.widgets.boxes import refusals, typed_box
from multinom_ui.widgets.number_sliders import Slider, number_sliders


@dataclass(frozen=True)
class Setup:
    """The rates, with the shared model that gives the total, the labels and the seed."""

    rates: tuple[float, ...]
    shared: Model

    @cached_property
    def model(self) -> Model:
        """The model that these rates give when the total is n."""
        return self.shared.with_theta(condition_on_total(self.rates, 0).theta)

    @cached_property
    def pairs(self) -> dict[str, tuple[int, int]]:
        """Every two counts, by their text in a link."""
        every = combinations(range(min(len(self.rates), MAX_RATES)), 2)
        return {f"{i + 1},{j + 1}": (i, j) for i, j in every}

    @property
    def pair(self) -> tuple[int, int]:
        """The two counts to add, and to correlate."""
        return self.pairs.get(session.current().settings.get("pair", ""), (0, 1))


def current() -> Setup:
    """What the controls say now, also during a drag."""
    user = session.current()
    with suppress(KeyError, InputError):  # `rate_controls` names a link's bad rates, once
        return Setup(tuple(parse_rates(user.settings["rates"]).tolist()), user.model)
    return Setup(tuple(matching_rates(user.model.distribution).tolist()), user.model)


def rate_controls() -> None:
    """Examples, sliders, boxes for exact values, and buttons that scale every rate."""
    user, setup = session.current(), current()
    are_own = settings.read("rates", parse_rates, None) is not None
    controls.example_menu(None if are_own else user.settled.preset)
    number_sliders(_sliders, _move)
    rates = _text(setup.rates).replace(",", ", ")
    with st.container(horizontal=True, wrap=False):
        typed_box("total", "Total n", str(user.model.distribution.n), _take_total, width=84)
        typed_box("rates", "λ, one rate for each category", rates, _take_rates)
    refusals("total", "rates")
    with st.container(horizontal=True, gap="xsmall"):
        too_large = math.fsum(setup.rates) > MAX_TOTAL
        st.button("Double every λ", on_click=_multiply, args=(2,), disabled=too_large)
        st.button("Halve", on_click=_multiply, args=(0.5,))
        st.button("λ = nθ", on_click=_follow_model, disabled=not are_own)
    if len(setup.rates) > 2:
        labels = [text.short(label, 20) for label in setup.model.distribution.labels]
        names = {key: f"{labels[i]} and {labels[j]}" for key, (i, j) in setup.pairs.items()}
        settings.choice("Counts to add and correlate", "pair", names, format_func=names.get)
    controls.seed()


def scale_to_total() -> None:
    """A button's callback for rates of the same shape that add up to n."""
    settings.write(rates=_text(matching_rates(current().model.distribution)))


def _text(rates: tuple[float, ...] | list[float] | Floats) -> str:
    return ",".join(map(exact_text, rates))


def _sliders() -> list[Slider]:
    setup = current()
    n, labels = setup.model.distribution.n, setup.model.distribution.labels
    top = _round_top(max(1.25 * max(setup.rates), 10))  # with room to move on
    step = 10.0 ** math.floor(math.log10(top / 200))
    rates = [
        Slider(f"λ {label}", 0, top, step, rate, text.number(rate), category_colour(j))
        for j, (label, rate) in enumerate(zip(labels[:MAX_RATES], setup.rates, strict=False))
    ]
    most = min(_round_top(max(n, 20)), max(n, MAX_FILTERED_TOTAL))
    return [Slider("Total n", 0, most, 1, n, text.number(n)), *rates]


def _round_top(value: float) -> float:
    """The next of 10, 20, 50, 100, … above the value."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(top * power for top in (1, 2, 5, 10, 20) if top * power > value)


def _move(row: int, value: float) -> None:
    user, rates = session.current(), list(current().rates)
    if row == 0:
        user.model = user.settled.with_n(round(value))
    else:
        rates[row - 1] = value
    if any(rates):  # the last rate that is left cannot go to 0
        settings.put(rates=_text(rates), y=None if row == 0 else user.settings.get("y"))


def _take_total(typed: str) -> NoReturn:
    user = session.current()
    resized = user.model.with_n(typed)
    settings.put(rates=_text(current().rates), y=None)
    user.settle(resized)


def _take_rates(typed: str) -> NoReturn:
    _set_rates(_text(parse_rates(typed)))


def _multiply(factor: float) -> NoReturn:
    _set_rates(_text([factor * rate for rate in current().rates]))


def _follow_model() -> NoReturn:
    _set_rates(None)


def _set_rates(rates: str | None) -> NoReturn:
    categories = len(current().rates)
    settings.put(rates=rates)
    if len(current().rates) != categories:
        settings.put(pair=None, y=None)
    session.current().settle()
