"""An example's choices as settings, so that a link restores them. An upload's never come here.

Only what differs from the example is written. No example has a comma or a colon in a name.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from multinom_core import InputError
from multinom_core.errors import quote
from multinom_core.logit.fit import METHODS
from multinom_core.logit.model import LogitModel
from multinom_core.logit.variables import as_categories, as_predictor, position_of
from multinom_ui.regression.choices import LAYOUTS, Choices, layout_of, tidied
from multinom_ui.state import settings

_NONE = "none"


def to_settings(choices: Choices, example: LogitModel) -> dict[str, str | None]:
    """Every setting, with None for those that are as in the example."""
    mine, usual = _texts(choices), _texts(Choices(example, layout_of(choices.model)))
    return {name: None if text == usual[name] else text for name, text in mine.items()}


def from_settings(example: LogitModel, frame: pd.DataFrame) -> Choices:
    """The choices that the settings describe. A bad one is named on the page, and passed over."""

    def listed(name: str, parse: Callable[[str], Any], usual: tuple[Any, ...]) -> tuple[Any, ...]:
        return settings.read(name, lambda text: tuple(map(parse, _items(text))), usual)

    def column(name: str) -> str:
        return _one_of(name, list(frame.columns), "a column")

    def predictor(name: str) -> str:
        return _one_of(name, predictors, "a predictor")

    def category(name: str) -> str:
        names = as_categories(frame[response[0]]).levels if len(response) == 1 else response
        return _one_of(name, names or (), "a category of the response")

    def value(pair: str, must_be_level: bool = False) -> tuple[str, float | str]:
        name, _, text = pair.partition(":")
        levels = as_predictor(frame[predictor(name)], name in categorical).levels
        if levels or must_be_level:
            return name, _one_of(text, levels or (), f"a level of {quote(name)}")
        return name, number_within(text, 1e100)

    response = listed("response", column, example.response)
    predictors = listed("predictors", column, example.predictors)
    categorical = listed("categorical", predictor, example.categorical)
    model = LogitModel(
        response,
        predictors,
        settings.read("counts", lambda t: None if t == _NONE else column(t), example.weights),
        settings.read("reference", category, example.reference),
        categorical,
        listed("baselines", lambda pair: value(pair, must_be_level=True), example.baselines),
        listed("interactions", lambda t: tuple(map(predictor, t.split(":"))), example.interactions),
    )
    return tidied(
        Choices(
            model,
            settings.chosen("layout", LAYOUTS, layout_of(model)),
            settings.chosen("method", METHODS),
            settings.read("against", predictor, None),
            listed("at", value, ()),
            settings.read("coefficient", str, None),
        )
    )


def _texts(choices: Choices) -> dict[str, str]:
    def text(items: Sequence[Any]) -> str:
        parts = (":".join(map(str, item)) if isinstance(item, tuple) else item for item in items)
        return ",".join(parts) or _NONE

    model = choices.model
    return {
        "layout": choices.layout,
        "response": text(model.response),
        "counts": model.weights or _NONE,
        "predictors": text(model.predictors),
        "categorical": text(model.categorical),
        "interactions": text(model.interactions),
        "reference": model.reference or "",
        "baselines": text(model.baselines),
        "method": choices.method,
        "against": choices.against or "",
        "at": text(choices.profile),
        "coefficient": choices.coefficient or "",
    }


def _items(text: str) -> list[str]:
    return [] if text in (_NONE, "") else list(dict.fromkeys(map(str.strip, text.split(","))))


def _one_of(name: str, names: Sequence[str], role: str) -> str:
    if not names:
        raise InputError(f"{quote(name)} is not {role}.")
    return names[position_of(name, tuple(names), role)]


def number_within(text: str, limit: float) -> float:
    """A link's number, which must be no further from 0 than the limit."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not abs(value) <= limit:
        raise InputError(f"{quote(text)} is not a number from −{limit:g} to {limit:g}.")
    return value


NAMES = tuple(_texts(Choices(LogitModel(()), LAYOUTS[0])))
