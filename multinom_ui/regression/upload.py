"""The user's own table and all that they have said about it: what cannot go in an address."""

from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import RLock

from multinom_core import InputError, LogitModel, Table
from multinom_core.proposal.predictors import Proposal, propose
from multinom_core.tables.questions import Reading
from multinom_core.tables.reading import read_source
from multinom_ui.regression.analysis import Analysis
from multinom_ui.regression.dataset import Dataset
from multinom_ui.regression.link import RegressionLink

# After one of these answers, rows and columns are no longer where they were.
_RESHAPING = "header-row=", "separator=", "encoding=", "tidy=headings", "keep=headings"


@dataclass(frozen=True)
class Upload:
    """Plain values only. A change makes a new one, and the table is read again from `content`.

    `corrections` are a data row, a column and its text.
    `explained` is the response, once it is chosen. `choices` are a link's parameters: until the
    user makes one, the proposal is followed. `previous` is the last table that had a model.
    """

    name: str
    content: bytes = field(repr=False)
    answers: tuple[str, ...] = ()
    corrections: tuple[tuple[int, str, str], ...] = ()
    explained: tuple[str, ...] = field(default=(), compare=False)
    choices: dict[str, str] = field(default_factory=dict, compare=False)
    previous: "Upload | None" = field(default=None, compare=False)

    def read(self, reading: Reading) -> Table:
        """The table, with these corrections."""
        corrections = {(row, column): text for row, column, text in self.corrections}
        return read_source(self.content, reading, corrections)

    def answered(self, *answers: str, instead_of: tuple[str, ...] = ()) -> "Upload":
        """With these answers in place of those. An answer lasts only as long as its data."""
        kept = tuple(a for a in self.answers if a not in (*answers, *instead_of))
        changed = set(answers).symmetric_difference(self.answers).difference(kept)
        if any(answer.startswith("sheet=") for answer in changed):
            return Upload(self.name, self.content, answers).after(self)
        if any(answer.startswith(_RESHAPING) for answer in changed):
            kept = tuple(answer for answer in kept if not answer.startswith("skip-row="))
            return replace(self, answers=(*kept, *answers), corrections=())
        return replace(self, answers=(*kept, *answers))

    def corrected(self, row: int, column: str, text: str) -> "Upload":
        """With this text in that cell."""
        others = (each for each in self.corrections if each[:2] != (row, column))
        return replace(self, corrections=(*others, (row, column, text)))

    def after(self, last: "Upload | None") -> "Upload":
        """As the successor of `last`, which it keeps if that had come as far as a model."""
        kept = last if last is None or last.explained else last.previous
        return replace(self, previous=kept and replace(kept, previous=None))


class Workings:
    """All that follows from one reading of an upload, and so can be worked out again.

    Uploads that are equal are read alike. Of the analyses, only the latest is kept.
    """

    def __init__(self, upload: Upload) -> None:
        self.source = replace(upload, previous=None)
        self.story = f"{upload.name}: your table, which only this browser can open."
        self.reading = Reading(upload.answers, upload.name)
        self.table: Table | InputError
        try:
            self.table = upload.read(self.reading)
        except InputError as error:
            self.table = copy(error)
        self._proposals: dict[tuple[str, ...], Proposal] = {}
        self._analysis: Analysis | None = None
        self._turn = RLock()

    def proposal(self, response: tuple[str, ...] = ()) -> Proposal:
        """The first model for this response, or for the likeliest one."""
        assert isinstance(self.table, Table)
        with self._turn:
            if response not in self._proposals:
                found = self._proposals[response] = propose(self.table.frame, response)
                self._proposals.setdefault(found.model.response, found)
        return self._proposals[response]

    def dataset(self, explained: tuple[str, ...]) -> Dataset | None:
        """None while the table is unread, or its response is not chosen."""
        table = self.table
        if not isinstance(table, Table) or any(each.columns is None for each in table.questions):
            return None
        if not explained or not set(explained) <= set(table.frame.columns):
            return None
        model = self.proposal(explained).model
        return Dataset(self.source.name, table.frame, model, self.story, table)

    def notes(self, explained: tuple[str, ...], link: RegressionLink) -> list[str]:
        """What was tidied in the model's columns, and why the proposal left others out."""
        assert isinstance(self.table, Table)
        proposal = self.proposal(explained)
        reasons = proposal.reasons() if link.model == proposal.model else ""
        return [*self.table.notes_on(link.model.columns), *filter(None, [reasons])]

    def analyse(self, dataset: Dataset, model: LogitModel) -> Analysis:
        """This model's analysis."""
        last = self._analysis
        if not last or last.model != model:
            last = self._analysis = Analysis(dataset, model, self._turn)
        return last

    @cached_property
    def _table_size(self) -> int:
        table = self.table
        return int(table.frame.memory_usage(deep=True).sum()) if isinstance(table, Table) else 0

    @property
    def size(self) -> int:
        """The bytes of the table and its results."""
        return self._table_size + (self._analysis.size if self._analysis else 0)


@dataclass
class OwnData:
    """What one browser has brought. `typed` is its grid, and `cases` are to be predicted."""

    upload: Upload | None = None
    typed: list[list[str]] = field(default_factory=lambda: [[""] * 10] * 8)
    cases: Workings | None = None
    _workings: Workings | None = None
    _turn: RLock = field(default_factory=RLock)

    def workings(self) -> Workings:
        """The upload as it is read. A run that overlaps this one waits for its result."""
        with self._turn:
            assert self.upload
            if not self._workings or self._workings.source != self.upload:
                self._workings = None  # so that two large tables are never held together
                self._workings = Workings(self.upload)
            return self._workings

    def link(self, public: RegressionLink) -> RegressionLink | None:
        """The address's link with the user's table and choices, once there is a model."""
        if not (upload := self.upload):
            return None
        workings = self.workings()
        dataset = workings.dataset(upload.explained)
        return public.on(dataset, workings.analyse, upload.choices) if dataset else None

    @property
    def size(self) -> int:
        """The bytes of the files, the table and its results."""
        files = self.upload, self.upload and self.upload.previous, self.cases and self.cases.source
        tables = (each.size for each in (self._workings, self.cases) if each)
        return sum(len(file.content) for file in files if file) + sum(tables)
