"""Exercises on reading the coefficients of a real fit: the Cars example's."""

import math
from dataclasses import replace
from functools import cache

import pandas as pd

from multinom_core.examples import EXAMPLES
from multinom_core.exercises.exercise import Exercise, listed, shown
from multinom_core.exercises.stories import Dice

_RATINGS = "no or little", "important", "very important"
# Each term in words, and the group that differs from the baseline in that alone.
_TERMS = {
    "age[24-40]": ("those aged 24 to 40", "women aged 24 to 40"),
    "age[over 40]": ("those over 40", "women over 40"),
    "sex[men]": ("men", "the youngest men"),
}


@cache
def _coefficients(reference: str) -> pd.DataFrame:
    """Rounded as a report would be. Answers are worked from these, as the student's are."""
    cars = EXAMPLES["Cars"]
    fit = replace(cars.model, reference=reference).fit_nominal(cars.frame())
    return fit.coefficients.set_index(["category", "term"])[["estimate", "se"]].round(3)


def _fitted(dice: Dice) -> tuple[str, str, list[str]]:
    """The opening words, the reference, and the other two ratings in either order."""
    reference = dice.pick(_RATINGS)
    others = [each for each in _RATINGS if each != reference]
    told = (
        "Drivers rated the importance of two car features, in three categories. A regression on "
        f"age and sex has “{reference}” as its reference, and the youngest women as its baseline."
    )
    return told, reference, dice.pick([others, others[::-1]])


def _one_term(dice: Dice) -> tuple[str, float, float, dict[str, str]]:
    told, reference, (rating, _) = _fitted(dice)
    term = dice.pick(list(_TERMS))
    beta, se = _coefficients(reference).loc[[(rating, term)]].to_numpy()[0].tolist()
    told += (
        f" For “{rating}”, the coefficient of {_TERMS[term][0]} is {shown(beta)}, with the "
        f"standard error {shown(se)}."
    )
    return told, beta, se, {"data": "Cars", "reference": reference}


def wald_z(dice: Dice) -> Exercise:
    told, beta, se, numbers = _one_term(dice)
    return Exercise(
        f"{told} What is z, for the test that this coefficient is 0?",
        beta / se,
        "z is how many standard errors the coefficient lies from 0.",
        [
            "Beyond ±1.96, z is evidence at the 5% level that the coefficient is not 0.",
            f"{shown(beta)}/{shown(se)} = {shown(beta / se)}",
        ],
        {
            "That is upside down. Divide the coefficient by its standard error.": se / beta,
            "That tests the odds ratio. z is worked out before exp is taken.": math.exp(beta) / se,
        },
        numbers=numbers,
    )


def odds_ratio_interval(dice: Dice) -> Exercise:
    told, beta, se, numbers = _one_term(dice)
    end, sign, reach = dice.pick([("lower", "−", -1.96 * se), ("upper", "+", 1.96 * se)])
    answer = math.exp(beta + reach)
    return Exercise(
        f"{told} What is the {end} end of the 95% interval for its odds ratio? Use 1.96.",
        answer,
        "Find the interval for the coefficient first, and then take exp of its end.",
        [
            f"For the coefficient it is {shown(beta)} {sign} 1.96 × {shown(se)} = "
            f"{shown(beta + reach)}.",
            f"exp({shown(beta + reach)}) = {shown(answer)}",
        ],
        {
            "That is for the coefficient. Take exp of it.": beta + reach,
            "That is the odds ratio itself.": math.exp(beta),
            "The standard error is the coefficient's. Take exp last.": math.exp(beta) + reach,
            "That is the other end.": math.exp(beta - reach),
        },
        numbers=numbers,
    )


def fitted_probability(dice: Dice) -> Exercise:
    told, reference, ratings = _fitted(dice)
    term, estimates = dice.pick(list(_TERMS)), _coefficients(reference)["estimate"]
    pairs = [(estimates[each, "Intercept"], estimates[each, term]) for each in ratings]
    mine, other = (math.exp(a + b) for a, b in pairs)
    starts = [math.exp(a) for a, _ in pairs]
    answer = mine / (1 + mine + other)
    return Exercise(
        f"{told} The intercept and the coefficient of {_TERMS[term][0]} are {listed(pairs[0])} for "
        f"“{ratings[0]}”, and {listed(pairs[1])} for “{ratings[1]}”. What is the fitted "
        f"probability of “{ratings[0]}” for {_TERMS[term][1]}?",
        answer,
        "A group's log-odds are the intercept plus its coefficient. The reference has odds 1.",
        [
            f"Adding gives the log-odds {listed(map(sum, pairs))}.",
            f"exp turns them into the odds {listed([mine, other])}.",
            f"{shown(mine)}/(1 + {shown(mine)} + {shown(other)}) = {shown(answer)}",
        ],
        {
            "That is for the baseline. Add the coefficients.": starts[0] / (1 + sum(starts)),
            "That is for two categories. The sum needs all three odds.": mine / (1 + mine),
            "Those are the odds against the reference, not a probability.": mine,
        },
        numbers={"data": "Cars", "reference": reference},
    )
