"""Exercises on testing counts against a stated θ."""

import math

from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import Multinomial
from multinom_core.exercises.exercise import Exercise, listed, shown
from multinom_core.exercises.stories import Dice, Story


def _sample(dice: Dice) -> tuple[str, Story, Multinomial, Ints]:
    """n is large enough for every expected count to be at least 5."""
    story, model = dice.model([50, 60, 80, 100])
    y = dice.counts(model)
    told = (
        f"{story.opening}. Someone claims that the probabilities are {listed(model.theta)}. "
        f"You count {story.counted(y.tolist())}."
    )
    return told, story, model, y


def _pearson(y: Ints, expected: Floats) -> tuple[float, list[str]]:
    """X², and the steps to it."""
    value = float(((y - expected) ** 2 / expected).sum())
    terms = (f"({a} − {shown(b)})²/{shown(b)}" for a, b in zip(y, expected, strict=True))
    return value, [
        f"There are n = {y.sum()} trials, so the claim expects nθ = {listed(expected)}.",
        f"X² = {' + '.join(terms)} = {shown(value)}",
    ]


def pearson_statistic(dice: Dice) -> Exercise:
    told, _, model, y = _sample(dice)
    (answer, steps), squares = _pearson(y, model.mean()), (y - model.mean()) ** 2
    return Exercise(
        f"{told} What is Pearson's X²?",
        answer,
        "X² = Σ (y − expected)²/expected, where the expected counts are nθ.",
        steps,
        {
            "Divide each square by the expected count, not the observed.": (squares / y).sum(),
            "Each square must be divided by its expected count.": squares.sum(),
            "That compares shares. Compare counts, since more trials say more.": answer / model.n,
        },
        model,
        numbers={"counts": y.tolist()},
    )


def pearson_residual(dice: Dice) -> Exercise:
    (told, story, model, y), j = _sample(dice), dice.pick(range(3))
    expected = float(model.mean()[j])
    gap = y[j] - expected
    answer = gap / math.sqrt(expected)
    return Exercise(
        f"{told} What is the Pearson residual of the {story.names[j]}s?",
        answer,
        "A residual is (y − expected)/√expected. Its sign says which way the count is off.",
        [
            f"The claim expects nθ = {model.n} × {shown(model.theta[j])} = {shown(expected)}.",
            f"({y[j]} − {shown(expected)})/√{shown(expected)} = {shown(answer)}",
        ],
        {
            "The sign is reversed. Take the expected count from the observed.": -answer,
            "Divide by the square root of the expected count.": gap / expected,
            "That is the plain difference. Divide it by √expected.": gap,
        },
        model,
        numbers={"counts": y.tolist()},
    )


def chi_square_p_value(dice: Dice) -> Exercise:
    told, _, model, y = _sample(dice)
    statistic, steps = _pearson(y, model.mean())
    answer = math.exp(-statistic / 2)
    return Exercise(
        f"{told} What p-value does the χ² approximation give Pearson's X²? With three categories "
        "it has 2 degrees of freedom, for which the chance of a value above x is exp(−x/2).",
        answer,
        "First find X² = Σ (y − nθ)²/(nθ). The p-value is the chance of one at least as large.",
        [*steps, f"exp(−{shown(statistic)}/2) = {shown(answer)}"],
        {
            "That is the chance of a smaller X². The p-value is that of a larger.": 1 - answer,
            "That is X² itself. Now find the chance of a larger one.": statistic,
            "X² must be halved first.": answer**2,
        },
        model,
        numbers={"counts": y.tolist()},
    )
