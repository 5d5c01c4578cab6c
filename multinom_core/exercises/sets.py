"""A set of exercises from a seed. Links keep sets, so what these arguments give never changes."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from multinom_core.checks import MAX_SEED
from multinom_core.errors import InputError, quote, quote_all, whole_number
from multinom_core.exercises import (
    pmf_kinds,
    reading_kinds,
    regression_kinds,
    sampling_kinds,
    testing_kinds,
)
from multinom_core.exercises.exercise import Exercise
from multinom_core.exercises.stories import Dice

MAX_SIZE = 21
_GAP = 0.0703  # wider than rounding to two digits, and no ratio of round numbers lies on it

# A kind's id seeds its numbers, so an id never changes. Its function may have any name.
KINDS: dict[str, Callable[[Dice], Exercise]] = {
    "one_trial": pmf_kinds.one_trial,
    "sequence": pmf_kinds.sequence,
    "outcome": pmf_kinds.outcome,
    "orderings": pmf_kinds.orderings,
    "conditional": pmf_kinds.conditional,
    "merged": pmf_kinds.merged,
    "covariance": pmf_kinds.covariance,
    "some_face": pmf_kinds.some_face,
    "standard_error": sampling_kinds.standard_error,
    "draws_needed": sampling_kinds.draws_needed,
    "poisson_given_total": sampling_kinds.poisson_given_total,
    "poisson_sum": sampling_kinds.poisson_sum,
    "saturated_parameters": regression_kinds.saturated_parameters,
    "saturated_likelihood": regression_kinds.saturated_likelihood,
    "deviance": regression_kinds.deviance,
    "logit_probability": regression_kinds.logit_probability,
    "odds_ratio": regression_kinds.odds_ratio,
    "pearson_statistic": testing_kinds.pearson_statistic,
    "pearson_residual": testing_kinds.pearson_residual,
    "chi_square_p_value": testing_kinds.chi_square_p_value,
    "wald_z": reading_kinds.wald_z,
    "odds_ratio_interval": reading_kinds.odds_ratio_interval,
    "fitted_probability": reading_kinds.fitted_probability,
}

# A new kind needs a new topic, since these lists are in links.
_POINTS = {
    "trials": ["one_trial", "sequence"],
    "pmf": ["outcome", "orderings"],
    "shape": ["conditional", "merged", "covariance", "some_face"],
    "simulation": ["standard_error", "draws_needed"],
    "poisson": ["poisson_given_total", "poisson_sum"],
    "groups": ["saturated_parameters", "saturated_likelihood", "deviance"],
    "regression": ["logit_probability", "odds_ratio"],
}
_FURTHER = {
    "testing": ["pearson_statistic", "pearson_residual", "chi_square_p_value"],
    "reading": ["wald_z", "odds_ratio_interval", "fitted_probability"],
}
TOPICS = {"all": list(_POINTS.values())}
TOPICS |= {name: [kinds] for name, kinds in (_POINTS | _FURTHER).items()}


def practice_set(seed: int, topic: str = "all", size: int = 7) -> list[Exercise]:
    """Exercises that take the topic's points in turn. A larger set begins with a smaller one."""
    if topic not in TOPICS:
        raise InputError(f"{quote(topic)} is not a topic. Choose from {quote_all(TOPICS)}.")
    seed, points = whole_number(seed, "The seed", 0, MAX_SEED), TOPICS[topic]
    dice = {kind: Dice(seed, kind) for kinds in points for kind in kinds}
    found: dict[str, Exercise] = {}
    for place in range(whole_number(size, "The number of exercises", 1, MAX_SIZE)):
        turn, kinds = place // len(points), points[place % len(points)]
        start = Dice(seed, f"start {kinds[0]}").pick(range(len(kinds)))
        kind = kinds[(start + turn) % len(kinds)]
        exercise = KINDS[kind](dice[kind])
        while exercise.question in found or not _is_clear(exercise):
            exercise = KINDS[kind](dice[kind])
        found[exercise.question] = replace(exercise, kind=kind)
    return list(found.values())


def _is_clear(exercise: Exercise) -> bool:
    """Whether the answer and the slips can all be told apart, even when they are rounded."""
    answer, slips = exercise.answer, exercise.slips.values()
    pairs = list(combinations([answer, *slips], 2))
    if not isinstance(answer, int):
        # To one digit, and a half goes both ways, so that the answer's last bit decides nothing.
        coarse = [float(f"{answer * nudge:.0e}") for nudge in (1 - 1e-9, 1 + 1e-9)]
        pairs += [(rounded, slip) for rounded in coarse for slip in slips]
    is_apart = all(abs(a - b) > _GAP * max(abs(a), abs(b)) + 1e-12 for a, b in pairs)
    return is_apart and abs(answer) > 0.00099  # a likely case, and few zeros to type
