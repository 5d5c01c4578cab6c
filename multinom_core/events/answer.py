"""The probability of any event: exact wherever that is quick, and otherwise simulated."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from multinom_core.arrays import Seed
from multinom_core.errors import InputError
from multinom_core.events.conditions import BoundEvent, bind, join, negation
from multinom_core.events.exact import log_exact
from multinom_core.events.grammar import parse_question
from multinom_core.events.sampling import affordable_draws, draw_cost, judged_draws
from multinom_core.events.tree import EventQuestion
from multinom_core.events.wording import restate
from multinom_core.numerics.budget import FULL_BUDGET, Budget, TooHardError
from multinom_core.numerics.tilting import log_sum
from multinom_core.urn import Distribution

NEVER_MET = (
    "The condition came up in none of {:,} random samples, so simulation cannot answer this. "
    "Choose a likelier condition, or a smaller n."
)


class ImpossibleConditionError(InputError):
    """What is given has probability 0."""

    def __init__(self, n: int) -> None:
        super().__init__(
            f"The condition cannot happen with n = {n:,} and this θ, so nothing follows from it. "
            "Change what is given."
        )


@dataclass(frozen=True)
class Answer:
    """A probability, and the event as it was understood.

    The logs of the value and of its complement keep what rounding to 0 or 1 would lose; the
    second is None where it is not known. A simulated value has a 95% `interval`, from `hits` in
    the `draws` that met the condition.
    """

    value: float
    method: Literal["exact", "simulated"]
    event: str
    log_value: float
    log_complement: float | None
    interval: tuple[float, float] | None = None
    hits: int = 0
    draws: int = 0

    @property
    def is_certain(self) -> bool:
        """Whether the event cannot fail."""
        return self.log_complement == -math.inf


def probability(distribution: Distribution, event: str, rng: Seed = None) -> Answer:
    """The chance of an event. `rng` is used only if it has to be simulated.

    >>> from multinom_core import Multinomial
    >>> chess = Multinomial(12, [0.4, 0.35, 0.25], labels=["A", "B", "Draw"])
    >>> round(probability(chess, "A > B").value, 6)
    0.515005
    """
    return answer(distribution, parse_question(event, distribution), rng)


def answer(
    distribution: Distribution,
    question: EventQuestion,
    rng: Seed = None,
    steps: float = FULL_BUDGET,
) -> Answer:
    """`probability` for a question that has been read, within a budget of steps."""
    words = restate(question, distribution.labels)
    if question.outcome:
        log_value = min(distribution.logpmf(question.outcome.counts), 0.0)
        log_complement = _log_complement(log_value)
        if log_value > -1 and distribution.is_certain:
            log_value, log_complement = 0.0, -math.inf
        return Answer(math.exp(log_value), "exact", words, log_value, log_complement)
    problem = bind(question, distribution)
    try:
        log_value, log_complement = exact_logs(problem, Budget(steps))
    except TooHardError:
        return _simulated(problem, words, rng, steps / 3)
    return Answer(math.exp(log_value), "exact", words, log_value, log_complement)


def simulate(
    distribution: Distribution, question: EventQuestion, draws: int, rng: Seed = None
) -> Answer:
    """The event's share of random outcomes, as a check. A large problem gets fewer draws."""
    problem = bind(question, distribution, merge=False)
    steps = min(draws * draw_cost(problem), FULL_BUDGET / 3)
    return _simulated(problem, restate(question, distribution.labels), rng, steps)


def exact_logs(problem: BoundEvent, budget: Budget) -> tuple[float, float | None]:
    """The logs of the probability and of its complement. Logs let a rare condition divide."""
    event, given = problem.event, problem.given
    log_given = log_condition(problem, budget)
    log_both = log_exact(problem, join(True, [event, given]), budget)
    log_value = min(log_both - log_given, 0.0)
    if log_value < -0.001:
        return log_value, _log_complement(log_value)
    with suppress(TooHardError):
        log_other = log_exact(problem, join(True, [negation(event), given]), budget)
        log_given = log_sum([log_both, log_other])
        return log_both - log_given, log_other - log_given
    return log_value, _log_complement(log_value)


def log_condition(problem: BoundEvent, budget: Budget) -> float:
    """The log probability of what is given, which must be possible."""
    if (log_given := log_exact(problem, problem.given, budget)) == -math.inf:
        raise ImpossibleConditionError(problem.n)
    return log_given


def _log_complement(log_value: float) -> float | None:
    return math.log(-math.expm1(log_value)) if log_value < -1e-6 else None


def _simulated(problem: BoundEvent, words: str, rng: Seed, steps: float) -> Answer:
    from multinom_core.estimates import binomial_interval  # SciPy is slow to import

    planned = affordable_draws(problem, steps)
    draws = hits = 0
    for met, happened in judged_draws(problem, planned, rng):
        draws, hits = draws + int(met.sum()), hits + int(happened.sum())
    if not draws:
        raise InputError(NEVER_MET.format(planned))
    value = min(max(hits, 0.5), draws - 0.5) / draws  # simulation never proves 0 or 1
    logs = math.log(value), math.log1p(-value)
    return Answer(value, "simulated", words, *logs, binomial_interval(hits, draws), hits, draws)
