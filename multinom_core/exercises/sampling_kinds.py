"""Exercises on simulation, and on Poisson counts."""

import math

import numpy as np

from multinom_core.distribution import Multinomial
from multinom_core.events.answer import probability
from multinom_core.events.outcomes import outcome_text
from multinom_core.exercises.exercise import Exercise, listed, pmf_line, power, shown
from multinom_core.exercises.pmf_kinds import NO_COEFFICIENT, factors
from multinom_core.exercises.stories import STORIES, Dice, Story
from multinom_core.poisson.rates import condition_on_total, divide_by_total, poisson_logpmf
from multinom_core.simulation import Convergence, log_draws_needed


def _simulation(dice: Dice) -> tuple[str, Multinomial, str]:
    story, model = dice.model([4])  # so that the stated p has four decimals, and is exact
    y = dice.split(model.n)
    told = (
        f"{story.opening}. Among {model.n} of them, the chance of {story.counted(y)} is p = "
        f"{shown(model.pmf(y))}. A simulation estimates p as a share of its draws."
    )
    return told, model, outcome_text(y)


def _arrivals(dice: Dice) -> tuple[str, Story, list[float]]:
    story, rates = dice.pick(STORIES), [halves / 2 for halves in dice.split(dice.pick([8, 10, 16]))]
    told = f"Their counts in an hour are independent and Poisson, with rates {listed(rates)}."
    return f"{story.opening}. {told}", story, rates


def standard_error(dice: Dice) -> Exercise:
    told, model, event = _simulation(dice)
    few, times = dice.pick([100, 1000]), dice.pick([10, 100])
    draws, exact = np.array([few, few * times]), probability(model, event)
    before, answer = Convergence(draws, np.zeros((1, 2), int), exact).standard_errors.tolist()
    divided = before / times
    return Exercise(
        f"{told} With {few:,} draws its standard error is {shown(before)}. What is it with "
        f"{few * times:,} draws?",
        answer,
        "A share of m draws has the standard error √(p(1 − p)/m).",
        [
            f"The error is √(p(1 − p)/m), so {times} times the draws divides it by √{times}.",
            f"{shown(before)}/√{times} = {shown(answer)}",
        ],
        {
            "The error falls with the square root of the draws, not with the draws.": divided,
            "That is the variance. Take its square root.": answer**2,
            "That is the error of the number of hits, not of their share.": answer * few * times,
        },
        model,
        event,
        {"draws": few * times},
    )


def draws_needed(dice: Dice) -> Exercise:
    told, model, event = _simulation(dice)
    percent, exact = dice.pick([5, 10]), probability(model, event)
    p, within = exact.value, percent / 100
    answer = math.exp(log_draws_needed(exact, within))
    rounded = float(f"{answer:.4g}")  # 1.96 is good for no more digits
    return Exercise(
        f"{told} About how many draws bring the estimate within {percent}% of p (a relative "
        "error), 95% of the time? Use the normal value 1.96.",
        rounded,
        "Set 1.96 standard errors equal to the error that is allowed, and solve for the draws m.",
        [
            f"The error allowed is {shown(within)} × p, so 1.96 √(p(1 − p)/m) = {shown(within)} p.",
            f"m = (1.96/{shown(within)})² × {shown(1 - p)}/{shown(p)} ≈ {shown(rounded)}",
        ],
        {
            "That allows so many percentage points, not that share of p.": answer * p**2,
            "That is for one standard error. 95% needs 1.96 of them.": answer / 1.96**2,
            "The 1.96 must be squared too.": answer / 1.96,
            "That is √m. Square it.": math.sqrt(answer),
        },
        model,
        event,
        {"within": percent},
    )


def poisson_sum(dice: Dice) -> Exercise:
    told, story, rates = _arrivals(dice)
    a, b, c = rates
    k = math.ceil(a + b) + dice.pick([-1, 0, 1, 2])
    means = np.array([a + b, a, b, (a + b) / 2, a + b + c])
    answer, first, second, average, whole = np.exp(poisson_logpmf(np.full(5, k), means)).tolist()
    return Exercise(
        f"{told} What is the chance that an hour's {story.names[0]}s and {story.names[1]}s "
        f"together number exactly {k}?",
        answer,
        "A sum of independent Poisson counts is Poisson. What is its rate?",
        [
            f"The sum is Poisson with rate {shown(a)} + {shown(b)} = {shown(a + b)}.",
            f"exp(−{shown(a + b)}) × {power(a + b, k)}/{k}! = {shown(answer)}",
        ],
        {
            "That adds two probabilities. It is the rates that add.": first + second,
            "That is the chance that each of the two counts has this value.": first * second,
            "The rates were averaged. They add.": average,
            "That takes in the third category too.": whole,
        },
        condition_on_total(rates, k, story.labels),
        numbers={"rates": rates},
    )


def poisson_given_total(dice: Dice) -> Exercise:
    told, story, rates = _arrivals(dice)
    model = condition_on_total(rates, dice.pick(range(4, 8)), story.labels)
    y = dice.split(model.n)
    joint = math.exp(divide_by_total(rates, np.array(y)).log_joint)
    return Exercise(
        f"{told} One hour has {model.n} in all. Given that total, what is the chance that they "
        f"are {story.counted(y)}?",
        model.pmf(y),
        "Given their total, independent Poisson counts are multinomial. What is θ?",
        [
            f"The rates add up to {shown(sum(rates))}, so θ = λ/Σλ is {listed(model.theta)}.",
            pmf_line(model, y),
        ],
        {
            "That is the joint chance. Divide it by the chance of the total.": joint,
            NO_COEFFICIENT: factors(model, y)[1],
            "The categories are not equally likely.": Multinomial(model.n, [1 / 3] * 3).pmf(y),
        },
        model,
        outcome_text(y),
        {"rates": rates},
    )
