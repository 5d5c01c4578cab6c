"""The record of one reading: what was tidied, what is asked, and the user's answers.

An answer is a short text, such as "total" or "numeric=age", so it fits a link and a command line.
A tidying is a question that has its answer already, and the other answer undoes it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from multinom_core.errors import InputError, quote, quote_all


@dataclass(frozen=True)
class Question:
    """`options` maps each answer to its wording. `answer` is None while the question is open.

    It bears on `columns`, or with None on everything. `cell` is a row and a column to correct,
    with the row 0 if any may be at fault.
    """

    text: str
    options: Mapping[str, str]
    answer: str | None = None
    columns: tuple[str, ...] | None = None
    cell: tuple[int, str] | None = None

    def bears_on(self, columns: Collection[str]) -> bool:
        """Whether the answer could change a result that uses these columns."""
        return self.columns is None or not set(self.columns).isdisjoint(columns)


class QuestionError(InputError):
    """An open question that the result depends on."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.question,)


@dataclass
class Reading:
    """Each option is filled in from the answers, or when it is worked out."""

    answers: Sequence[str] = ()
    name: str = "The text"
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    sheet: str | None = None
    merge_case: bool | None = None
    percentages: bool | None = None
    kind: str = "text"
    sheets: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list, repr=False)

    def given(self, kind: str) -> list[str]:
        """The values of the answers that have the form kind=value."""
        return [a.removeprefix(f"{kind}=") for a in self.answers if a.startswith(f"{kind}=")]

    def chosen(self, kind: str, marks: Mapping[str, str] | None = None) -> str | None:
        """The last such value. One of the `marks` may be given as itself or by its name."""
        value = next(reversed(self.given(kind)), None)
        if value is None or marks is None or value in marks.values():
            return value
        if value not in marks:
            raise InputError(f"{quote(value)} is not a {kind}. Choose from {quote_all(marks)}.")
        return marks[value]

    def ask(
        self,
        text: str,
        options: Mapping[str, str],
        certain: str | None = None,
        columns: Collection[str] | None = None,
        cell: tuple[int, str] | None = None,
    ) -> str | None:
        """The user's last answer, or else the certain one. With None, the question stays open."""
        answer = next((a for a in reversed(self.answers) if a in options), certain)
        touched = None if columns is None else tuple(columns)
        self.questions.append(Question(text, options, answer, touched, cell))
        if answer is not None and answer == certain:
            self.notes.append(text)
        return answer

    def require(self, text: str, options: Mapping[str, str], usual: str | None = None) -> str:
        """The same, where the reading cannot go on without an answer."""
        answer = next((a for a in reversed(self.answers) if a in options), usual)
        self.questions.append(Question(text, options, answer))
        if answer is None:
            raise QuestionError(self.questions[-1])
        return answer

    def tidies(self, note: str, what: str, columns: Collection[str] | None = None) -> bool:
        """Whether to do a certain thing, as the note says. The answer keep=`what` undoes it."""
        options = {f"tidy={what}": "Do so", f"keep={what}": "Leave as written"}
        return self.ask(note, options, f"tidy={what}", columns) == f"tidy={what}"
