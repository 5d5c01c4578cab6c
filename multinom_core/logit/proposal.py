"""A first model for a table: its layout, its response and a few predictors."""

import math
import re
from dataclasses import dataclass, replace

import pandas as pd

from multinom_core.errors import InputError
from multinom_core.logit.fit import LogitFit, fit_logit
from multinom_core.logit.groups import MAX_RESPONSE_CATEGORIES

_COUNT_NAME = re.compile(r"counts?|freq(uenc(y|ies))?|n|cases|number|total|anzahl|effectif", re.I)
_RESPONSE_NAME = re.compile(r"response|outcome|y|choice|class|target|label|result|species", re.I)
_ID_NAME = re.compile(r"(.*[ _.])?(id|index|row)|no\.?|#", re.I)
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}.*")
_MOST_PREDICTORS = 4
_TRIAL_ROWS = 5_000


@dataclass(frozen=True)
class LogitModel:
    """The choices that `fit_logit` takes. Several `response` columns are columns of counts."""

    response: tuple[str, ...]
    predictors: tuple[str, ...] = ()
    weights: str | None = None
    reference: str | None = None
    categorical: tuple[str, ...] = ()

    def fit(self, frame: pd.DataFrame, method: str = "auto") -> LogitFit:
        """Fit this model to the frame."""
        return fit_logit(frame, **vars(self), method=method)


def propose_model(frame: pd.DataFrame) -> LogitModel:
    """Guess the layout and the response, then take predictors while a plain fit exists."""
    distinct = {str(name): int(count) for name, count in frame.nunique().items()}
    names = [name for name in distinct if not _ID_NAME.fullmatch(name)] or list(distinct)
    if weights := _weights_column(frame, names, distinct):
        names.remove(weights)
    counts = [] if weights else _count_columns(frame, names, distinct)
    response = counts or [_response_column(frame, names, distinct)]
    model = LogitModel(tuple(response), weights=weights)
    candidates = [
        name
        for name in names
        if name not in response and _could_predict(frame[name], distinct[name], bool(counts))
    ]
    trial = frame.sample(_TRIAL_ROWS, random_state=0) if len(frame) > _TRIAL_ROWS else frame
    for name in candidates[: 2 * _MOST_PREDICTORS]:
        larger = replace(model, predictors=(*model.predictors, name))
        try:
            larger.fit(trial, method="ml")
        except InputError:
            continue
        model = larger
        if len(model.predictors) == _MOST_PREDICTORS:
            break
    # If none fits plainly, the first one's fit or message tells the user why.
    return model if model.predictors else replace(model, predictors=tuple(candidates[:1]))


def _is_whole(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf" and bool((column.dropna() % 1 == 0).all())


def _weights_column(frame: pd.DataFrame, names: list[str], distinct: dict[str, int]) -> str | None:
    """A column that is named as counts, or a last one beside a crossing of all the others."""
    named = [name for name in names if _COUNT_NAME.fullmatch(name)]
    if (
        named
        and len(names) > 1
        and frame[named[-1]].dtype.kind in "iuf"
        and _is_whole(frame[named[-1]])
    ):
        return named[-1]
    *others, last = names
    cells = math.prod(distinct[name] for name in others)
    is_crossing = sum(distinct[name] > 1 for name in others) > 1 and cells <= 1.5 * len(frame)
    if is_crossing and _is_whole(frame[last]) and not frame.duplicated(others).any():
        return last
    return None


def _count_columns(frame: pd.DataFrame, names: list[str], distinct: dict[str, int]) -> list[str]:
    """The last columns, if they are whole numbers and the ones before them name each row."""
    if len(frame) > 200:
        return []
    counts: list[str] = []
    for name in reversed(names[1:]):
        if not _is_whole(frame[name]) or frame[name].min() < 0:
            break
        if not counts and distinct[name] <= len(frame) / 4 and frame[name].max() < 10:
            break  # a few small values, often repeated, are a response's codes
        counts.insert(0, name)
    # Numeric predictors may stand between the labels and the counts.
    for first in range(min(len(counts) - 1, 3)):
        keys = names[: len(names) - len(counts) + first]
        is_crossing = math.prod(distinct[name] for name in keys) <= 2 * len(frame)
        if is_crossing and not frame.duplicated(keys).any():
            return counts[first:]
    return []


def _response_column(frame: pd.DataFrame, names: list[str], distinct: dict[str, int]) -> str:
    """A column with a few values. Names, labels and a place at either end all count for it."""

    def merit(name: str) -> tuple[bool, ...]:
        is_text = frame[name].dtype.kind not in "iuf"
        return (
            distinct[name] <= MAX_RESPONSE_CATEGORIES and (is_text or _is_whole(frame[name])),
            distinct[name] <= 12 and distinct[name] < len(frame),
            distinct[name] > 1 or name == names[-1],
            bool(_RESPONSE_NAME.fullmatch(name)),
            is_text,
            name in (names[0], names[-1]),
            distinct[name] > 2,
        )

    return max(reversed(names), key=merit)


def _could_predict(column: pd.Series, distinct: int, is_grouped: bool) -> bool:
    """Numbers and labels could; constants, dates, names and free text could not."""
    if distinct < 2:
        return False
    if column.dtype.kind in "iuf":
        return True
    cells = column.dropna().head(50).astype(str)
    if cells.str.fullmatch(_DATE).all():
        return False
    is_mistyped_number = pd.to_numeric(cells, errors="coerce").notna().mean() > 0.5
    return is_mistyped_number or (distinct <= 20 and (is_grouped or distinct < len(column)))
