"""What must be settled before a model is fitted to a table that was read from a file."""

import pandas as pd

from multinom_core.errors import quote, quote_all
from multinom_core.levels import number_text
from multinom_core.logit.model import LogitModel
from multinom_core.proposal.layout import (
    COUNT_NAME,
    MOST_PRINTED_GROUPS,
    TRIALS_NAME,
    are_percentages,
    find_layout,
    kinds_of,
    may_be_counts,
    may_be_measurements,
    some_rows,
)
from multinom_core.tables.margins import SHARE
from multinom_core.tables.questions import Question, QuestionError, Reading
from multinom_core.tables.reading import Table


def check_model(table: Table, model: LogitModel, is_proposed: bool = False) -> None:
    """Raise a QuestionError for the first open question that bears on this model.

    The answers trials=… and weights=… change the model, and the others the reading.
    """
    table.check(model.columns)
    frame, reading = table.frame, Reading(table.reading.answers)
    if not set(model.columns) <= set(frame.columns):
        return  # the fit names the column
    counts = model.response if len(model.response) > 1 or model.trials else [model.weights]
    if len(model.response) == 1 and not model.trials and len(frame) <= MOST_PRINTED_GROUPS:
        _ask_about_shares(frame, model.response[0], reading)
    if counts == [None]:
        _ask_about_cases(frame, model, reading)
        return
    numbers = frame[[name for name in counts if frame[name].dtype.kind in "iuf"]]
    trials = likely_trials(frame, model)
    # Nobody adds up measurements, and the question about a column such as n will do for both.
    is_tallied = any(asked.answer == "total" for asked in table.reading.questions)
    is_tallied |= bool(model.trials or TRIALS_NAME.fullmatch(trials or ""))
    is_guess = is_proposed and len(model.response) > 1 and not is_tallied
    if is_guess and may_be_measurements(frame, list(model.response)):
        text = (
            f"The {len(frame):,} rows of {quote_all(numbers.columns)} could be counts of cases, or "
            "measurements. If they are measurements, name the response."
        )
        reading.require(text, {"proposal": "They are counts"})
    _ask_about_percentages(numbers.drop(columns=trials or []), frame, reading)
    if trials:
        text = f"Is {quote(trials)} each row's number of cases, or one of the categories?"
        options = {f"trials={trials}": "The number of cases", f"category={trials}": "A category"}
        if numbers.drop(columns=trials).sum(axis="columns").max() <= 100 < numbers[trials].min():
            is_base = "base" in trials.lower() and "percentages" not in reading.answers
            options |= {"percentages": "The base of percentages"} if is_base else {}
        reading.require(text, options)
    _check_cells(table, numbers, model.trials)


def likely_trials(frame: pd.DataFrame, model: LogitModel) -> str | None:
    """The column of the response, if any, that the others may have been counted out of.

    It is at least their sum. And it is named like a total, or is steadier than a category would
    be, or the others come near it and never pass it.
    """
    counts = frame[list(model.response)].select_dtypes("number").dropna()
    if model.trials or counts.shape[1] < 2 or counts.empty:
        return None
    sums = counts.sum(axis="columns")
    for name, column in counts.items():
        covers = 2 * column >= sums
        is_steady = column.std() * sums.mean() < 0.8 * sums.std() * column.mean()
        is_approached = (sums > 1.5 * column).any()
        is_likely = (len(counts) > 2 and (is_steady or is_approached)) or (2 * column == sums).all()
        if (covers.all() and is_likely) or (
            TRIALS_NAME.fullmatch(str(name)) and covers.mean() > 0.5
        ):
            return str(name)
    return None


def _ask_about_cases(frame: pd.DataFrame, model: LogitModel, reading: Reading) -> None:
    """Each row is about to be one case, so no column should seem to count cases."""
    rows = some_rows(frame)
    layout = find_layout(rows, kinds_of(rows))
    named = [n for n in rows.columns if COUNT_NAME.fullmatch(n) and may_be_counts(rows[n])]
    options = {"cases": "Each row is one case"}
    for name in (n for n in (layout.weights, *named) if n and n not in model.columns):
        text = f"Does {quote(name)} say how many cases each row stands for?"
        answers = {f"weights={name}": "Yes, it counts cases"}
        response = rows[model.response[0]]
        if may_be_counts(response) and not (response > rows[name]).any():
            answers[f"trials={name}"] = f"{response.name} is counted out of it"
        reading.require(text, answers | options)
    is_printed = len(layout.response) > 1 and len(rows) <= MOST_PRINTED_GROUPS
    if is_printed and set(layout.response).isdisjoint(model.columns):
        text = f"Are {quote_all(layout.response)} counts? If so, choose them as the response."
        reading.require(text, options)


def _ask_about_shares(frame: pd.DataFrame, response: str, reading: Reading) -> None:
    """Percentages beside a base may stand for counts. Cells' own shares add up to 100s."""
    numbers = frame.select_dtypes("number")
    shares = [name for name in numbers.columns if SHARE.search(name)]
    bases = [name for name in numbers.columns if TRIALS_NAME.fullmatch(name)]
    hundreds = numbers[shares].sum().sum() / 100
    are_of_cells = len(shares) == 1 and round(hundreds) and abs(hundreds - round(hundreds)) < 0.02
    if shares and (bases or frame[response].is_unique) and not are_of_cells:
        base = quote(bases[-1]) if bases else "each row's cases"
        text = f"Are {quote_all(shares)} shares of {base}, to be fitted as counts?"
        reading.require(text, {"percentages": "Yes, turn them into counts", "counts": "No"})


def _ask_about_percentages(parts: pd.DataFrame, frame: pd.DataFrame, reading: Reading) -> None:
    if "percentages" in reading.answers:
        return
    is_stated = frame.drop(columns=parts.columns).select_dtypes("number").eq(100).all().any()
    has_base_row = bool(TRIALS_NAME.fullmatch(str(frame.iloc[-1, 0])))
    down = parts.iloc[: -1 if has_base_row else None].T
    if (are_percentages(parts) and not is_stated) or (len(parts) <= 200 and are_percentages(down)):
        text = (
            f"{quote_all(parts.columns)} add up to 100. Are they counts? Percentages need a row "
            "for each group, with its number of cases in a column “Base”."
        )
        options = {"counts": "Counts"}
        if any(map(TRIALS_NAME.fullmatch, frame.columns)):
            options["percentages"] = "Percentages"
        reading.require(text, options)


def _check_cells(table: Table, counts: pd.DataFrame, trials: str | None) -> None:
    """Offer to correct a count that cannot be one. A column full of them is the fit's to refuse."""
    faults = {
        str(name): ((column < 0) | (column % 1 > 0), "is not a whole number of cases")
        for name, column in counts.items()
    }
    if trials and table.frame[trials].dtype.kind in "iuf":
        short = table.frame[trials] < counts.sum(axis="columns")
        faults[trials] = short, "is fewer cases than that row counts"
    for name, (wrong, fault) in faults.items():
        if 0 < wrong.sum() <= max(2, len(wrong) // 10):
            place = int(wrong.argmax())
            row, value = int(table.rows[place]), number_text(float(table.frame[name].iloc[place]))
            text = f"{quote(value)} in data row {row:,} of {quote(name)} {fault}. Correct it."
            options = {f"skip-row={row}": "Leave out the row"}
            raise QuestionError(Question(text, options, cell=(row, name)))
