"""The views of the table itself."""

import pandas as pd
from markupsafe import Markup

from multinom_core.errors import InputError, counted
from multinom_core.levels import cell_text
from multinom_core.logit.crosstab import CrossTable
from multinom_core.proposal.layout import column_kind
from multinom_ui import markup, text
from multinom_ui.plotting.picture import Picture
from multinom_ui.regression import wording
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.results import table

_MOST_COLUMNS = 40
_MOST_TABLES = 12


def data(link: RegressionLink) -> Picture:
    """The table's first rows."""
    read = link.dataset.table
    return Picture(notes=preview(link.dataset.frame, read.rows if read else None))


def cross_tables(link: RegressionLink) -> Picture:
    """The response's counts and row percentages, for each predictor by itself."""
    if not (counts := _counts(link)):
        raise InputError("Add a predictor to see the response's counts at each of its values.")
    tables = map(wording.cross_table, counts)
    lead = "The model's cases and each row's percentages, for one predictor at a time."
    if len(link.predictors) > len(counts):
        lead += f" These are the first {len(counts)} predictors."
    return Picture(lead=markup.paragraph(lead), notes=Markup().join(map(table, tables)))


def can_be_counted(link: RegressionLink) -> bool:
    """Whether the model's cases can be read from the table, though it may have no fit."""
    try:
        _counts(link)
    except InputError:
        return False
    return True


def _counts(link: RegressionLink) -> tuple[CrossTable, ...]:
    link.check_layout()
    return link.analyse(link.dataset, link.model).cross_tables(*link.predictors[:_MOST_TABLES])


def preview(
    frame: pd.DataFrame,
    numbers: pd.Index | None = None,
    most: int = 50,
    around: tuple[int, str] | None = None,
) -> Markup:
    """What the fit will see. `numbers` are the rows', and `around` is a cell to show."""
    numbers = frame.index + 1 if numbers is None else numbers
    rows, columns = frame.shape
    names, start = list(frame.columns[:_MOST_COLUMNS]), 0
    if around:
        start = max(0, min(int(numbers.searchsorted(around[0])) - 3, rows - most))
        if around[1] in frame.columns[6:]:  # or it would be out of sight
            names = list(dict.fromkeys([around[1], *names]))
    shown = frame[names].iloc[start : start + most]
    body = [
        [str(number), *(text.short(cell_text(cell), 40) for cell in row)]
        for number, row in zip(numbers[start:], shown.itertuples(index=False), strict=False)
    ]
    size = f"{counted(rows, 'row')} and {counted(columns, 'column')}"
    if len(names) < columns:
        size += f"; {len(names)} columns are shown"
    if len(body) < rows:
        size += f"; {len(body)} rows are shown"
    kinds = [_description(frame[name]) for name in names]
    cells = markup.table(["Row", *names], body, "The data", words=0, under=["", *kinds])
    return Markup('<div class="preview">{}</div>').format(cells) + markup.paragraph(size, "small")


def _description(column: pd.Series) -> str:
    kind, missing = column_kind(column), len(column) - column.count()
    if kind == "categories" and column.dtype == "category":
        kind = counted(len(column.cat.categories), "category", "categories")
    elif column.dtype == "str" and kind != "dates":
        kind = "text"
    return f"{kind}, {missing:,} missing" if missing else kind
