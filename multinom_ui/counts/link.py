"""The Test counts page's parameters, and what their text is understood to mean."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from multinom_core import InputError, Multinomial
from multinom_core.checks import default_labels
from multinom_core.inference.statistics import check_observed
from multinom_core.tables.counts import Tally, read_counts
from multinom_core.tables.groups import GroupCounts, read_typed
from multinom_core.tables.problem import Hypothesis, HypothesisError, Problem
from multinom_core.tables.questions import QuestionError, Reading
from multinom_ui.counts.examples import DIE, EXAMPLES, CountsExample
from multinom_ui.counts.question import CountsQuestion
from multinom_ui.counts.verdict import STATISTIC_NAMES
from multinom_ui.state.link import (
    ModelLink,
    choice,
    free_text,
    one_of,
    parameter,
    read_category,
    read_second,
    whole,
    write_position,
)
from multinom_ui.state.store import remembered

HYPOTHESES = {
    "equal": "Equal shares",
    "typed": "Typed below",
    "pasted": "Pasted with the counts",
    "current": "The other pages' θ",
    "benford": "Benford's law",
    "hardy-weinberg": "Hardy–Weinberg",
}
ALPHAS = 0.1, 0.05, 0.01, 0.001
TARGETS = 0.5, 0.8, 0.9, 0.95, 0.99
MOST_FITTED = 9999
_OF_AN_EXAMPLE = "counts", "against", "ratios", "fitted", "read_", "truth", "first", "second"


@dataclass(frozen=True)
class Understood:
    """The problem or why there is none. `counts` are there even if only the hypothesis failed."""

    problem: Problem | GroupCounts | InputError
    counts: Tally | GroupCounts | None
    reading: Reading


@remembered
def _understand(text: str, theta: str | Multinomial | None, answers: tuple[str, ...]) -> Understood:
    given = Hypothesis(theta.theta, theta.labels, True) if isinstance(theta, Multinomial) else theta
    try:
        problem = read_typed(text, given, reading := Reading(answers))
        counts = problem.tally if isinstance(problem, Problem) else problem
        check_observed(counts.counts.ravel())  # observations may all be of one category
    except InputError as error:
        if isinstance(error, HypothesisError):
            with suppress(InputError):
                check_observed((tally := read_counts(text, Reading(answers))).counts)
                return Understood(error.with_traceback(None), tally, reading)
        return Understood(error.with_traceback(None), None, reading)
    return Understood(problem, counts, reading)


@dataclass(frozen=True)
class CountsLink(ModelLink):
    """`read_` has the answers to questions about the text. What is None has not been chosen."""

    counts: str = free_text(DIE)
    ratios: str | None = free_text(None)
    against: str | None = parameter(lambda text, _: one_of(text, HYPOTHESES))
    read_: tuple[str, ...] = parameter(
        lambda text, _: tuple(filter(None, text.split(","))), (), ",".join
    )
    stat: str = choice(STATISTIC_NAMES)
    alpha: float = choice(ALPHAS, 0.05)
    fitted: int = whole(0, MOST_FITTED, 0)
    first: int | None = parameter(read_category, write=write_position)
    second: int | None = parameter(read_second, write=write_position)
    truth: str | None = free_text(None)
    target: float = choice(TARGETS, 0.8)

    @cached_property
    def understood(self) -> Understood:
        """The text, read against the hypothesis."""
        theta: str | Multinomial | None = self.against or self.ratios
        if self.against in ("typed", "pasted"):
            theta = self.ratios or ""
        elif self.against == "current":
            theta = self.model.distribution
        return _understand(self.counts, theta, self.read_)

    @property
    def pasted(self) -> str:
        """The hypothesis that is still a column of the text, if there is one."""
        return getattr(self.understood.problem, "pasted", "")

    @property
    def hypothesis(self) -> str:
        """Its kind, whether or not that was chosen."""
        usual = "equal" if self.ratios is None else "typed"
        return self.against or ("pasted" if self.pasted else usual)

    @property
    def labels(self) -> tuple[str, ...]:
        """The categories' names, if the counts can be read."""
        counts = self.understood.counts
        return (counts.labels or default_labels(len(counts.counts))) if counts else ()

    @property
    def question(self) -> CountsQuestion:
        """What is to be tested. Raises the reason if the text cannot be read."""
        if isinstance(problem := self.understood.problem, InputError):
            is_asked = isinstance(problem, QuestionError)
            raise InputError("The test waits for your answer." if is_asked else str(problem))
        return CountsQuestion(
            problem, self.hypothesis, self.stat, self.alpha, self.fitted, self.model.seed
        )

    @property
    def pair(self) -> tuple[int, int]:
        """Two different categories: those that were chosen, or else the largest."""
        largest = np.argsort(-self.question.one_set.tally.counts, kind="stable").tolist()
        free = (j for j in largest if j not in (self.first, self.second))
        first = next(free) if self.first is None else self.first
        return first, next(free) if self.second is None else self.second

    @property
    def open_example(self) -> CountsExample | None:
        """The example whose counts and hypothesis these are."""
        mine = self.counts, self.ratios, self.hypothesis
        matches = (e for e in EXAMPLES.values() if (e.counts, e.ratios, e.hypothesis) == mine)
        return next(matches, None)

    @property
    def story(self) -> str:
        """What the counts on show are about."""
        if self.open_example:
            return self.open_example.story
        if isinstance(self.understood.problem, GroupCounts):
            return "Each row is a group. Could the groups all share one θ?"
        return "Could chance alone put these counts so far from what θ expects?"

    @property
    def supposed_truth(self) -> str:
        """The alternative that Power is worked out for."""
        return self.question.one_set.some_alternative if self.truth is None else self.truth

    def opened(self, name: str) -> Self:
        """With an example. The statistic and the level stay."""
        return self.changed(**dict.fromkeys(_OF_AN_EXAMPLE) | EXAMPLES[name].parameters)

    def tidied(self) -> Self:
        """With nothing of the text but the names and counts, and the answers that those need."""
        if not (counts := self.understood.counts):
            return self
        pasted = {"against": "pasted", "ratios": self.pasted} if self.pasted else {}
        link = replace(self, counts=counts.text(), **pasted)  # type: ignore[arg-type]
        # An answer about the old text could change how the new one is read.
        return link.changed(read_=tuple(a for a in self.read_ if a.startswith(("scale", "hetero"))))

    def with_truth(self, typed: str) -> Self:
        """With another alternative. One that does not fit the counts is refused."""
        self.question.one_set.alternative(typed)
        return self.changed(truth=typed)

    def with_hypothesis(self, against: str, ratios: str | None = None) -> Self:
        """Tested against another θ. Ratios stay until others are typed, to come back to."""
        link = self.tidied()
        if ratios is not None:
            link = link.changed(ratios=ratios, read_=tuple(a for a in link.read_ if a != "scale"))
        return link.changed(against=against)
