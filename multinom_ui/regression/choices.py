"""All that the user has chosen for one table. No choice outlives the column that it is about."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from multinom_core.logit.model import LogitModel

LAYOUTS = "cases", "cells", "groups"


@dataclass(frozen=True)
class Choices:
    """The model, and what is looked at: a predictor to chart, a profile, and a coefficient."""

    model: LogitModel
    layout: str
    method: str = "auto"
    against: str | None = None
    profile: tuple[tuple[str, float | str], ...] = ()
    coefficient: str | None = None


def layout_of(model: LogitModel) -> str:
    """Whether each row is a case, a cell of a table, or a group with a count for each category."""
    is_grouped = len(model.response) > 1 or model.trials
    return "groups" if is_grouped else "cells" if model.weights else "cases"


def changed(choices: Choices, frame: pd.DataFrame, part: str, value: Any) -> Choices:
    """The choices with one part of them, or of their model, changed."""
    value = tuple(value) if isinstance(value, list) else value
    if part == "layout":
        return tidied(replace(choices, layout=value, model=_laid_out(choices.model, frame, value)))
    if part not in vars(choices.model):
        return replace(choices, **{part: value})
    model = replace(choices.model, **{part: value})
    if part == "trials":
        model = replace(model.out_of(value) if value else model, reference=None)
    if part in ("weights", "trials"):
        choices = replace(choices, layout="cells" if part == "weights" else "groups")
    if part == "response" and model.reference not in value:
        model = replace(model, reference=None)
    if part == "categorical":  # a number has no baseline, and a level is no number
        switched = set(value) ^ set(choices.model.categorical)
        model = replace(model, baselines=_without(model.baselines, switched))
        choices = replace(choices, profile=_without(choices.profile, switched))
    return tidied(replace(choices, model=model, coefficient=None))


def tidied(choices: Choices) -> Choices:
    """Without second roles for a column, and without choices about columns that are not used."""
    model = choices.model
    has_weights = choices.layout == "cells" and model.weights not in model.response
    weights = model.weights if has_weights else None
    has_trials = choices.layout == "groups" and model.trials not in model.response
    trials = model.trials if has_trials else None
    taken = (*model.response, weights, trials)
    kept = tuple(name for name in model.predictors if name not in taken)
    model = replace(
        model,
        weights=weights,
        trials=trials,
        predictors=kept,
        categorical=tuple(name for name in model.categorical if name in kept),
        baselines=tuple(pair for pair in model.baselines if pair[0] in kept),
        interactions=tuple(pair for pair in model.interactions if set(pair) <= set(kept)),
    )
    return replace(
        choices,
        model=model,
        against=choices.against if choices.against in kept else None,
        profile=tuple(pair for pair in choices.profile if pair[0] in kept),
    )


def _laid_out(model: LogitModel, frame: pd.DataFrame, layout: str) -> LogitModel:
    """A first model in another layout, which keeps the predictors where it can."""
    spare = [name for name in frame.select_dtypes("number") if name not in model.predictors]
    if layout == "groups":
        return replace(model, response=tuple(map(str, spare)), reference=None)
    if len(model.response) != 1:
        labels = frame.select_dtypes(exclude="number").columns
        model = replace(model, response=(*labels[::-1], *frame.columns)[:1], reference=None)
    counts = [str(name) for name in spare if name not in model.response]
    return replace(model, weights=counts[-1] if counts else None)


def _without(pairs: tuple[Any, ...], names: set[str]) -> tuple[Any, ...]:
    return tuple(pair for pair in pairs if pair[0] not in names)
