"""A table to model: an example, one that a link holds, or the user's own."""

import io
from dataclasses import dataclass, field
from functools import cache

import pandas as pd

from multinom_core import InputError, LogitModel, Table
from multinom_core.examples import EXAMPLES
from multinom_core.levels import cell_text
from multinom_ui.state import store

MOST_SHARED_CHARACTERS = 200_000


@dataclass(frozen=True, eq=False)
class Dataset:
    """`model` is the one that it opens with. Only the user's own has a `table`, with its questions.

    `serial` tells this table's widgets from those of the one before.
    """

    serial: str
    frame: pd.DataFrame = field(repr=False)
    model: LogitModel
    story: str
    table: Table | None = field(default=None, repr=False)
    credit: str = ""


@cache
def example(name: str) -> Dataset:
    """One of the examples."""
    found = EXAMPLES[name]
    return Dataset(name, found.frame(), found.model, found.story, credit=found.credit)


@store.remembered
def shared(text: str, labelled: tuple[str, ...]) -> Dataset:
    """A link's CSV. It is taken literally, so that no change to the reader changes a kept link.

    A column is numbers if all its cells are, unless it is `labelled`. Labels stand in the order
    in which they first appear.
    """
    if len(text) > MOST_SHARED_CHARACTERS:
        raise InputError(f"A link's table may have {MOST_SHARED_CHARACTERS:,} characters.")
    try:
        cells = pd.read_csv(io.StringIO(text), header=None, dtype=str, keep_default_na=False)
    except ValueError:
        raise InputError("It must be CSV, with as many cells in each row as headings.") from None
    names = [name.strip() for name in cells.iloc[0]]
    if len(cells) < 2 or len({"", *names}) <= len(names):
        raise InputError("It needs a different heading for each column, and rows under them.")
    frame = pd.DataFrame()
    for name, (_, written) in zip(
        names, cells.iloc[1:].reset_index(drop=True).items(), strict=True
    ):
        column = written.str.strip().replace("", None)
        numbers = pd.to_numeric(column, errors="coerce")
        is_numbers = name not in labelled and numbers.count() == column.count()
        frame[name] = numbers if is_numbers else pd.Categorical(column, column.dropna().unique())
    story = "This table is in the link, so anyone who has the link can read it."
    model = LogitModel((names[-1],), tuple(names[:-1]))
    return Dataset(str(hash(text)), frame, model, story)


def shared_text(frame: pd.DataFrame) -> str:
    """The CSV that `shared` reads back as this frame."""
    return frame.astype(object).map(cell_text).to_csv(index=False, lineterminator="\n")
