"""Whether an event happens in outcomes drawn at random."""

from collections.abc import Iterator

import numpy as np

from multinom_core.arrays import Bools, Ints, Seed
from multinom_core.events.conditions import BoundEvent, thresholds
from multinom_core.events.textbook import form_values, holds, number_type
from multinom_core.numerics.sampler import sample_chunks, sample_cost

_MOST_DRAWS = 1_000_000


def draw_cost(problem: BoundEvent) -> float:
    """The steps that it takes to draw one outcome and judge it."""
    tests = [*thresholds(problem.event), *thresholds(problem.given)]
    each = 6 if problem.balls is None else 20
    return max(each * len(problem.theta), sample_cost(problem.n, problem.theta)) + sum(
        len(test.form) * (0.2 if number_type(test.form, problem.n) is np.int64 else 6)
        for test in tests
    )


def affordable_draws(problem: BoundEvent, steps: float) -> int:
    """A round number of draws that takes about this many steps."""
    return min(max(int(float(f"{steps / draw_cost(problem):.1g}")), 100), _MOST_DRAWS)


def judged_draws(problem: BoundEvent, draws: int, rng: Seed) -> Iterator[tuple[Bools, Bools]]:
    """`judge` for random outcomes, a chunk at a time."""
    for sample in sample_chunks(problem.n, problem.theta, draws, rng, balls=problem.balls):
        yield judge(problem, sample)


def judge(problem: BoundEvent, outcomes: Ints) -> tuple[Bools, Bools]:
    """Whether each outcome meets the condition, and whether it meets both that and the event."""
    value_of = form_values(outcomes, problem.n)
    met = holds(problem.given, value_of, len(outcomes))
    return met, met & holds(problem.event, value_of, len(outcomes))
