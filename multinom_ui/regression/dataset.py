"""A table to model: an example, one that a link holds, or the user's own."""

import io
from dataclasses import dataclass, field
from functools import cache

import pandas as pd

from multinom_core import InputError, LogitModel, Table
from multinom_core.examples import EXAMPLES, Example
from multinom_core.levels import cell_text, label_order
from multinom_ui.state import store

MOST_SHARED_CHARACTERS = 200_000


@dataclass(frozen=True, eq=False)
class Dataset:
    """`model` is the one that it opens with. Only the user's own has a `table`."""

    name: str
    frame: pd.DataFrame = field(repr=False)
    model: LogitModel
    story: str
    table: Table | None = field(default=None, repr=False)
    example: Example | None = None

    def has_numbers(self, column: str) -> bool:
        """Whether this column was read as numbers."""
        return self.frame[column].dtype.kind in "iuf"


@cache
def example(name: str) -> Dataset:
    """One of the examples."""
    found = EXAMPLES[name]
    return Dataset(name, found.frame(), found.model, found.story, example=found)


@store.remembered
def shared(text: str, labelled: tuple[str, ...]) -> Dataset:
    """A link's CSV. It is taken literally, so that no change to the reader changes a kept link.

    A column is numbers if all its cells are, unless it is `labelled`.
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
        if (
            name not in labelled
            and pd.to_numeric(column, errors="coerce").count() == column.count()
        ):
            frame[name] = column.astype(float)
        else:
            frame[name] = pd.Categorical(column, sorted(column.dropna().unique(), key=label_order))
    story = (
        "This table is in the link. Anyone who has that can read it: use Copy link to pass it on."
    )
    model = LogitModel((names[-1],), tuple(names[:-1]))
    return Dataset("A shared table", frame, model, story)


def shared_text(frame: pd.DataFrame) -> str:
    """The CSV that `shared` reads back as this frame."""
    return frame.astype(object).map(cell_text).to_csv(index=False, lineterminator="\n")
