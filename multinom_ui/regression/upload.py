"""The user's own table and all that they have said about it: what cannot go in an address."""

from dataclasses import dataclass, field, replace

from multinom_core import Table
from multinom_core.tables.questions import Reading
from multinom_core.tables.reading import read_source
from multinom_ui.regression.choices import Choices

# After one of these answers, rows and columns are no longer where they were.
_RESHAPING = "header-row=", "separator=", "encoding=", "tidy=headings", "keep=headings"


@dataclass(frozen=True)
class Upload:
    """Plain values only. A change makes a new one, and the table is read again from `content`.

    `corrections` are a data row, a column and its text, and `only` a column and a value to keep.
    `explained` is the response, once it is chosen. Until the user changes the model, `choices` is
    None and the proposal is followed. `previous` is the last table that had a model.
    """

    name: str
    content: bytes = field(repr=False)
    answers: tuple[str, ...] = ()
    corrections: tuple[tuple[int, str, str], ...] = ()
    only: tuple[tuple[str, str], ...] = ()
    explained: tuple[str, ...] = ()
    choices: Choices | None = None
    previous: "Upload | None" = None

    def read(self, reading: Reading) -> Table:
        """The table, with these corrections and rows."""
        only = {name: [value for n, value in self.only if n == name] for name, _ in self.only}
        corrections = {(row, column): text for row, column, text in self.corrections}
        return read_source(self.content, reading, corrections, only)

    def answered(self, *answers: str, instead_of: tuple[str, ...] = ()) -> "Upload":
        """With these answers in place of those. An answer lasts only as long as its data."""
        kept = tuple(a for a in self.answers if a not in (*answers, *instead_of))
        changed = set(answers).symmetric_difference(self.answers).difference(kept)
        if any(answer.startswith("sheet=") for answer in changed):
            return Upload(self.name, self.content, answers).after(self)
        if any(answer.startswith(_RESHAPING) for answer in changed):
            kept = tuple(answer for answer in kept if not answer.startswith("skip-row="))
            return replace(self, answers=(*kept, *answers), corrections=(), only=())
        return replace(self, answers=(*kept, *answers))

    def corrected(self, row: int, column: str, text: str) -> "Upload":
        """With this text in that cell."""
        others = (each for each in self.corrections if each[:2] != (row, column))
        return replace(self, corrections=(*others, (row, column, text)))

    def after(self, last: "Upload | None") -> "Upload":
        """As the successor of `last`, which it keeps if that had come as far as a model."""
        kept = last if last is None or last.explained else last.previous
        return replace(self, previous=kept and replace(kept, previous=None))
