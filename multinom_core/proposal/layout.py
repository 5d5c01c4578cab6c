"""Whether a table has a row for each case, each cell or each group, and where its counts are."""

import math
import re

import pandas as pd

from multinom_core.logit.groups import MAX_RESPONSE_CATEGORIES
from multinom_core.logit.model import LogitModel
from multinom_core.tables.columns import are_numbers, sample_of, values_of
from multinom_core.tables.margins import SHARE, UNNAMED

COUNT_NAME = re.compile(r"counts?|freq\.?|frequency|häufigkeit|n|anzahl|effectif", re.I)
TRIALS_NAME = re.compile(
    r"n|(.*[ _.])?(total|trials|tested|exposed|treated|base|size)|(total|n|number|no\.)[ _].+", re.I
)
MOST_PRINTED_GROUPS = 30
_TOO_FEW_FOR_CASES = 8

_RESPONSE_NAME = re.compile(r"response|outcome|y|choice|class|target|label|result|species", re.I)
_PREDICTOR_NAME = re.compile(r"(year|age|dose|time|day|week|month|wave|temp)([\W_].*)?", re.I)
_MEASURE_NAME = re.compile(
    r"(?i)(.*[ _])?(age|height|weight|length|score|mark|rating|time|income|temp\w*|q\d+)([\W_].*)?"
)
_CASE_NAME = re.compile(r"(?i)(.*[ _])?(id|name|student|pupil|patient|subject|participant|person)")
_YEAR_NAME = re.compile("year|jahr|année|año|anno", re.I)
_ID_NAME = re.compile(r"(?i:(.*[ _.])?id|index|row(names?)?)|.*[a-z]I[Dd]")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{1,4}}([-/.])\d\d?\2\d{{1,4}}|\d\d?:\d\d|\d\d?\.?[- ]{_MONTH}|{_MONTH}[- ]\d\d?)\b.*"
    rf"|{_MONTH} \d{{4}}|(19|20)\d\d[-/](0\d|1[0-2])",
    re.IGNORECASE,
)


def some_rows(frame: pd.DataFrame) -> pd.DataFrame:
    """Enough rows to judge by. A column with a mistyped number is numbers, so it keeps its role."""
    rows = frame.sample(5_000, random_state=0) if len(frame) > 5_000 else frame.copy(deep=False)
    for name, column in rows.items():
        if column.dtype == "str" and are_numbers(sample_of(column)):
            values = pd.Series(values_of(column, "."), column.index)
            are_versions = values.count() == column.count() and values.nunique() < column.nunique()
            rows[name] = column if are_versions else values
    return rows


def kinds_of(rows: pd.DataFrame) -> dict[str, str]:
    """Each column's kind."""
    return {name: column_kind(rows[name]) for name in rows.columns}


def column_kind(column: pd.Series) -> str:
    """One of: numbers, categories, identifiers, dates, free text, mostly empty."""
    name, is_text = str(column.name), column.dtype.kind not in "iuf"
    if 2 * column.count() < len(column) and (len(column) > 6 or not column.count()):
        return "mostly empty"
    # In a printed table, a name alone does not make counts into identifiers.
    is_long = len(column) > MOST_PRINTED_GROUPS
    if _ID_NAME.fullmatch(name) and (is_long or is_text or column.is_monotonic_increasing):
        return "identifiers"
    if is_long and column.dtype.kind == "i" and column.is_unique:
        is_serial = column.min() <= 1 and column.max() - column.min() < len(column)
        return "identifiers" if is_serial or UNNAMED.fullmatch(name) else "numbers"
    if not is_text:
        return "numbers"
    sample = sample_of(column)
    if 2 * sum(count for cell, count in sample.items() if _DATE.fullmatch(cell)) > sample.total():
        return "dates"
    are_sentences = sum(cell.count(" ") for cell in sample) > 5 * len(sample) > 30
    is_varied = 2 * len(sample) > sample.total() and (len(sample) > 20 or are_sentences)
    return "free text" if is_varied else "categories"


def may_be_counts(column: pd.Series, slips: int = 0) -> bool:
    """Whether the column is whole numbers, but for a negative one and so many `slips`."""
    if column.dtype.kind not in "iuf" or not column.count() or SHARE.search(str(column.name)):
        return False
    are_years = _YEAR_NAME.search(str(column.name)) and column.min() > 1500
    return (column % 1 > 0).sum() <= slips and (column < 0).sum() <= 1 and not are_years


def are_percentages(parts: pd.DataFrame) -> bool:
    """Whether several rows each add up to 100, but for rounding."""
    sums = parts.dropna().sum(axis="columns")
    is_close = (sums[sums > 0] - 100).abs() <= min(parts.shape[1] // 2, 3)
    return parts.shape[1] > 1 and len(is_close) > 1 and bool(is_close.all())


def find_layout(
    rows: pd.DataFrame, kinds: dict[str, str], weights: str | None = None
) -> LogitModel:
    """A model with no predictors: the response's column or columns, and any column of counts."""
    usable = [name for name in kinds if kinds[name] in ("numbers", "categories", "free text")]
    usable = [n for n in usable if not (SHARE.search(str(n)) and n != usable[0])] or list(kinds)
    # A column of counts may be constant, and in a short table one gap can leave one value.
    constant = [n for n in usable if rows[n].nunique(dropna=len(rows) > 3) < 2]
    varying = [n for n in usable if n not in constant or may_be_counts(rows[n])]
    weights = weights or _cell_counts(rows, varying or usable)
    if not weights and (counts := _group_counts(rows, varying, kinds)):
        return LogitModel(counts)
    names = [name for name in varying if name != weights]
    if len(names) <= 1 or all(rows[name].dtype.kind == "f" for name in names):
        # The response may be constant, which the fit will say.
        names = [name for name in usable if name != weights] or usable
    response = max(reversed(names), key=lambda name: _merit(rows, name, names))
    return LogitModel((response,), weights=weights)


def may_be_measurements(rows: pd.DataFrame, counts: list[str]) -> bool:
    """Whether would-be counts could as well be measurements or ratings, with a case in each row.

    They pass for counts by their name, or in a table too short for cases or whose labels cross,
    unless a name there suggests otherwise.
    """
    if len(counts) == 1 and COUNT_NAME.fullmatch(str(counts[0])):
        return False
    keys = rows[[name for name in rows if name not in counts and not SHARE.search(str(name))]]
    is_crossed = keys.shape[1] > 1 and len(rows) <= MOST_PRINTED_GROUPS and _cross(keys, 1.5)
    are_ratings = len(rows) > 4 and rows[counts].isin(range(1, 11)).all(axis=None)
    is_named = any(_MEASURE_NAME.fullmatch(str(name)) for name in counts)
    is_named |= any(_CASE_NAME.fullmatch(str(name)) for name in keys)
    return bool(is_named or are_ratings or not (is_crossed or len(rows) <= _TOO_FEW_FOR_CASES))


def _cross(keys: pd.DataFrame, slack: float) -> bool:
    """Whether no two rows are alike, though there are few more combinations than rows."""
    combinations = math.prod(keys.nunique(dropna=False).tolist())
    return keys.shape[1] > 0 and combinations <= slack * len(keys) and not keys.duplicated().any()


def _cell_counts(rows: pd.DataFrame, names: list[str]) -> str | None:
    """The column of counts beside labels that give each cell of a table one row."""
    named = [name for name in names if COUNT_NAME.fullmatch(str(name))]
    for name in (n for n in (*named, names[-1], names[0]) if may_be_counts(rows[n], len(rows) > 2)):
        keys = rows[[other for other in names if other != name]]
        has_labels = keys.select_dtypes("number").shape[1] < keys.shape[1]
        if keys.shape[1] == 1:
            is_cells = (has_labels or name in named) and _cross(keys, 1)
        else:
            is_crossed = _cross(keys, 10 if name in named else 1.5)
            is_cells = is_crossed and all(1 < size < len(rows) for size in keys.nunique())
        # Small numbers that repeat are likelier to be each case's answer.
        are_answers = 3 * rows[name].nunique() <= len(rows) and rows[name].max() < 10
        last = rows[names[-1]]  # as in dose, n, dead
        is_trials = name != last.name and may_be_counts(last) and all(rows[name] >= last)
        is_trials = is_trials and bool(TRIALS_NAME.fullmatch(str(name)))
        if is_cells and not is_trials and (name in named or not (are_answers or _has_trials(keys))):
            return name
    return None


def _has_trials(columns: pd.DataFrame) -> bool:
    return any(TRIALS_NAME.fullmatch(str(n)) and may_be_counts(columns[n]) for n in columns)


def _group_counts(rows: pd.DataFrame, names: list[str], kinds: dict[str, str]) -> tuple[str, ...]:
    """Columns of counts beside columns that give each group one row."""
    whole = [name for name in names if may_be_counts(rows[name], slips=name != names[0])]
    shares = [n for n in names[1:] if kinds[n] == "numbers" and not TRIALS_NAME.fullmatch(str(n))]
    is_printed = len(rows) <= MOST_PRINTED_GROUPS
    if is_printed and are_percentages(rows[shares]):
        whole = [name for name in names if name in whole or name in shares]
    if len(rows) == 1:
        return tuple(whole) if len(whole) > 1 else ()
    whole.sort(key=lambda name: bool(TRIALS_NAME.fullmatch(str(name))) and name.lower() != "size")
    # The first whole numbers may be predictors, such as a dose.
    for first in range(min(len(whole) - 1, 4)):
        counts = [name for name in names if name in whole[first:]]
        others = [name for name in names if name not in counts]
        keys = rows[others or [name for name in kinds if kinds[name] in ("identifiers", "dates")]]
        labels = [name for name in others if kinds[name] == "categories"]
        # A label that repeats outside a crossing, or a code with few values, is a case's response.
        repeats = any(rows[name].nunique() < len(rows) for name in labels)
        few = min(7, len(rows) // 5)
        has_codes = any(1 < rows[n].nunique() <= few and rows[n].max() < 10 for n in counts)
        is_named = not repeats and any(keys[name].is_unique for name in keys)
        is_named |= is_printed and _has_trials(rows[counts]) and bool(others) and not repeats
        is_named |= is_printed and counts == names[-len(counts) :] and _cross(keys, math.inf)
        if (is_named or _cross(keys, 1.5)) and not has_codes:
            return tuple(counts) if len(counts) <= MAX_RESPONSE_CATEGORIES else ()
    return ()


def could_respond(column: pd.Series) -> bool:
    """Whether the column has a few labels or whole numbers."""
    is_discrete = column.dtype.kind not in "iuf" or not (column % 1 > 0).any()
    return is_discrete and column.nunique() <= MAX_RESPONSE_CATEGORIES


def _merit(rows: pd.DataFrame, name: str, names: list[str]) -> tuple[bool, ...]:
    """A response has a few values. Its name, labels and a place at either end all count for it."""
    distinct = rows[name].nunique()
    return (
        not COUNT_NAME.fullmatch(str(name)),
        could_respond(rows[name]),
        distinct <= 12 and distinct < len(rows),
        distinct > 1 or name == names[-1],
        bool(_RESPONSE_NAME.fullmatch(str(name))),
        not _PREDICTOR_NAME.fullmatch(str(name)),
        rows[name].dtype.kind not in "iuf",
        name in (names[0], names[-1]),
        distinct > 2,
    )
