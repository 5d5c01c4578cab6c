"""Estimating a probability by simulation, as a check on the formula."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np
from scipy.special import bdtr

from multinom_core.arrays import Bools, Floats, Ints, Seed
from multinom_core.checks import generator
from multinom_core.errors import InputError, whole_number
from multinom_core.events.answer import Answer, answer
from multinom_core.events.conditions import bind
from multinom_core.events.grammar import parse_question
from multinom_core.events.sampling import draw_cost, judged_draws
from multinom_core.events.tree import EventQuestion
from multinom_core.numerics.budget import SECOND
from multinom_core.numerics.progress import Progress, unwatched
from multinom_core.urn import Distribution

MAX_DRAWS = 10_000_000
MAX_RUNS = 20
MAX_STEPS = 6.5 * SECOND  # ten million draws of ten categories
_CHECKPOINTS = 200
_EXPERIMENTS = 50
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Convergence:
    """Estimates from growing numbers of draws. `all_hits` has a row for each run.

    With a condition, only the draws that meet it count. At each number of draws, at least 95% of
    estimates lie between `lower` and `upper`.
    """

    draws: Ints
    all_hits: Ints
    answer: Answer
    condition: Answer | None = None

    @property
    def exact(self) -> float:
        """The probability that is being estimated."""
        return self.answer.value

    @property
    def hits(self) -> Ints:
        """How often the event has happened in the first run."""
        return self.all_hits[0]

    @property
    def all_estimates(self) -> Floats:
        """Each run's share of draws in which the event happened."""
        return self.all_hits / self.draws

    @property
    def estimates(self) -> Floats:
        """The first run's shares."""
        return self.all_estimates[0]

    @property
    def estimate(self) -> float:
        """The first run's share of all its draws."""
        return float(self.estimates[-1])

    @property
    def errors(self) -> Floats:
        """Each estimate's distance from the probability."""
        return np.abs(self.all_estimates - self.exact)

    @property
    def standard_errors(self) -> Floats:
        """The typical error, √(p(1 − p)/m)."""
        return np.sqrt(self.exact * (1 - self.exact) / self.draws)

    @property
    def expected_hits(self) -> float:
        """How often the event happens in the largest number of draws, on average."""
        return float(self.draws[-1] * self.exact)

    @cached_property
    def lower(self) -> Floats:
        """The band's lower edge."""
        return self._quantile(0.025)

    @cached_property
    def upper(self) -> Floats:
        """The band's upper edge."""
        return self._quantile(0.975)

    @property
    def is_inside(self) -> Bools:
        """Whether each estimate lies in the band."""
        return (self.lower <= self.all_estimates) & (self.all_estimates <= self.upper)

    def log_draws_needed(self, within: float) -> float:
        """As the function of this name, with the draws that a condition would discard."""
        log_met = self.condition.log_value if self.condition else 0
        return log_draws_needed(self.answer, within) - log_met

    def _quantile(self, level: float) -> Floats:
        """A binomial quantile. A normal band would be wrong for rare events and early draws."""
        draws, p, z = self.draws[:, None], self.exact, NormalDist().inv_cdf(level)
        # The normal's quantile, corrected for skew, is within two hits, and the cdf settles it.
        guess = draws * p + z * np.sqrt(draws * p * (1 - p)) + (z * z - 1) * (1 - 2 * p) / 6
        near = (np.floor(guess) + np.arange(-1, 3)).clip(0, draws)
        too_few = np.count_nonzero(bdtr(near[:, :-1], draws, p) < level, axis=1)
        return near[np.arange(len(near)), too_few] / self.draws


def convergence(
    distribution: Distribution,
    event: str | EventQuestion,
    draws: int = 10_000,
    rng: Seed = None,
    runs: int = 1,
    separate: bool = False,
    progress: Progress = unwatched,
) -> Convergence:
    """Draw outcomes at random, and follow the share in which the event happens.

    A longer run from the same seed begins with the draws of a shorter one. With `separate`, each
    estimate has draws of its own: 50 experiments, log-spaced up to `draws` from a hundredth of it.
    """
    question = event if isinstance(event, EventQuestion) else parse_question(event, distribution)
    draws = whole_number(draws, "The number of samples", 1, MAX_DRAWS)
    runs = whole_number(runs, "The number of runs", 1, MAX_RUNS)
    problem = bind(question, distribution, merge=False)
    first, points = (max(draws / 100, 1), _EXPERIMENTS) if separate else (1, _CHECKPOINTS)
    sizes = np.unique(np.geomspace(first, draws, points).round().astype(np.int64))
    each = int(sizes.sum()) if separate else draws
    check_draws(each * runs, draw_cost(problem))
    random = generator(rng)
    streams = [random, *random.spawn(runs)]
    reference = answer(distribution, question, spare := streams.pop())
    given = question.condition
    condition = answer(distribution, EventQuestion(given), spare) if given else None
    # Separate experiments are consecutive stretches of one stream of draws.
    marks = np.cumsum(sizes) if separate else sizes
    hits, counted = np.zeros((runs, len(marks)), dtype=np.int64), np.zeros(runs, dtype=np.int64)
    done = 0
    for run, stream in enumerate(streams):
        for met, happened in judged_draws(problem, each, stream):
            kept = happened[met] if question.condition else happened
            hits[run] += np.searchsorted(np.flatnonzero(kept), marks - counted[run])
            counted[run] += len(kept)
            done += len(met)
            progress(done / (each * runs))
    reached = marks <= counted.min()
    if not reached.any():
        raise InputError(
            f"Only {counted.min():,} of {each:,} samples met the condition, too few to follow. "
            "Take more samples, or a likelier condition."
        )
    hits = np.diff(hits, prepend=0) if separate else hits
    return Convergence(sizes[reached], hits[:, reached], reference, condition)


def check_draws(draws: int, cost: float) -> None:
    """Refuse a simulation that would take more than a few seconds."""
    if draws * cost > MAX_STEPS:
        raise InputError(
            f"That takes {draws:,} samples in all, and the limit for this model and event is about "
            f"{float(f'{MAX_STEPS / cost:.2g}'):,.0f}. Take fewer samples or runs."
        )


def log_draws_needed(answer: Answer, within: float) -> float:
    """The log of the draws that bring 95% of estimates within this share of the probability.

    It solves 1.96·√(p(1 − p)/m) = within·p.
    """
    log_other = answer.log_complement or math.log1p(-min(answer.value, 1 - 1e-9))
    return max(2 * math.log(_Z / within) + log_other - answer.log_value, 0.0)
