"""A first model for a table, with the reason for each column that it passes over."""

import re
from dataclasses import dataclass, replace

import pandas as pd

from multinom_core.errors import InputError, quote_all
from multinom_core.logit.model import LogitModel
from multinom_core.proposal.doubts import likely_trials
from multinom_core.proposal.layout import (
    COUNT_NAME,
    TRIALS_NAME,
    find_layout,
    kinds_of,
    may_be_measurements,
    some_rows,
)
from multinom_core.tables.margins import SHARE

_MOST_PREDICTORS = 4


@dataclass(frozen=True)
class Proposal:
    """`passed_over` gives, for each column that the model does not use, the reason."""

    model: LogitModel
    passed_over: dict[str, str]

    def reasons(self) -> str:
        """The columns that were passed over, in a sentence."""
        groups: dict[str, list[str]] = {}
        for name, reason in self.passed_over.items():
            groups.setdefault(reason, []).append(name)
        parts = [f"{quote_all(names)} ({reason})" for reason, names in groups.items()]
        return f"Not proposed as predictors: {'; '.join(parts)}." if parts else ""


def propose_model(frame: pd.DataFrame) -> LogitModel:
    """A guess at the layout and the response, with predictors for which a plain fit exists."""
    rows = some_rows(frame)
    model = propose(frame, weights=find_layout(rows, kinds_of(rows)).weights).model
    trials = likely_trials(frame, model)
    return model.out_of(trials) if trials and TRIALS_NAME.fullmatch(str(trials)) else model


def propose(
    frame: pd.DataFrame,
    response: tuple[str, ...] = (),
    weights: str | None = None,
    trials: str | None = None,
) -> Proposal:
    """The same, around whatever is already chosen. It leaves doubtful counts to be asked about."""
    rows = some_rows(frame)
    kinds = kinds_of(rows)
    model = find_layout(rows, kinds, weights)
    if model.weights and not weights and may_be_measurements(rows, [model.weights]):
        kinds[model.weights] = "perhaps counts"
        model = LogitModel(model.response)
    if response:
        has_cells = len(response) == 1 and model.weights not in response
        model = LogitModel(response, weights=model.weights if has_cells else None)
    model = model.out_of(trials) if trials else model
    reasons = {n: _unfit(rows[n], kinds[n], model) for n in kinds if n not in model.columns}
    candidates = [name for name in reasons if not reasons[name]]
    for place, name in enumerate(candidates):
        if len(model.predictors) == _MOST_PREDICTORS or place >= 2 * _MOST_PREDICTORS:
            reasons[name] = "only the first few are tried"
            continue
        larger = replace(model, predictors=(*model.predictors, name))
        try:
            replace(larger, method="ml").fit(rows)
            model = larger
        except InputError as error:
            cause = re.split(r"(?<=[\w”])\. |, so maximum", str(error))[0].rstrip(".")
            reasons[name] = cause[0].lower() + cause[1:]
    # If none fits plainly, the first one's fit or message tells the user why.
    model = model if model.predictors else replace(model, predictors=tuple(candidates[:1]))
    return Proposal(model, {n: why for n, why in reasons.items() if n not in model.predictors})


def _unfit(column: pd.Series, kind: str, model: LogitModel) -> str:
    """Why the column is no likely predictor. It is empty if the column is one."""
    name, distinct = str(column.name), column.nunique(dropna=len(column) > 2)
    has_counts = len(model.columns) > 1
    if distinct < 2:
        return "one value"
    if kind == "categories":
        is_few = distinct <= 20 and (has_counts or 2 * distinct <= len(column) + 2)
        return "" if is_few else "too many categories"
    if kind != "numbers":
        return kind
    if re.search(r"(?i)weight|^wg?t$", name) and 0.2 < column.median() < 3 and column.min() > 0:
        return "perhaps sampling weights, which are not supported"
    if has_counts and SHARE.search(name) and not name.startswith("% "):
        return "percentages"
    return "perhaps counts" if COUNT_NAME.fullmatch(name) and not (column % 1 > 0).any() else ""
