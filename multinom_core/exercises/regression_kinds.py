"""Exercises on grouped data, and on nominal logistic regression."""

import math

import numpy as np

from multinom_core.distribution import Multinomial
from multinom_core.exercises.exercise import Exercise, listed, pmf_line, shown
from multinom_core.exercises.pmf_kinds import factors
from multinom_core.exercises.stories import STORIES, Dice, Story
from multinom_core.logit.sandbox import logit_lines

# Three of the regression's examples: the response, its categories, and each predictor's levels.
_STUDIES = (
    ("Cars", "Drivers rated the importance of two car features", 3),
    ("Alligators", "Biologists sorted alligators by their main food", 5),
    ("Housing", "Copenhagen residents rated their satisfaction with their homes", 3),
)
_PREDICTORS = {
    "Cars": [("age", "age band", 3), ("sex", "sex", 2)],
    "Alligators": [("lake", "lake", 4), ("size", "size", 2)],
    "Housing": [("Infl", "influence", 3), ("Type", "type of home", 4), ("Cont", "contact", 2)],
}


def saturated_parameters(dice: Dice) -> Exercise:
    name, told, categories = dice.pick(_STUDIES)
    chosen = [each for each in _PREDICTORS[name] if dice.pick([True, True, False])]
    columns, words, levels = zip(*(chosen or _PREDICTORS[name]), strict=True)
    groups, by = math.prod(levels), listed(map("{} ({} levels)".format, words, levels))
    answer = (categories - 1) * groups
    working = f"{' × '.join(map(str, levels))} = " if len(levels) > 1 else ""
    return Exercise(
        f"{told}, in {categories} categories. They are grouped by {by}, and no group is empty. How "
        "many free parameters has the saturated model?",
        answer,
        "The saturated model gives each group a θ of its own. How much of one θ is free?",
        [
            f"There are N = {working}{groups} groups.",
            "Each group's θ adds up to 1, which leaves J − 1 of its probabilities free.",
            f"(J − 1)N = {categories - 1} × {groups} = {answer}",
        ],
        {
            "Each θ adds up to 1, so its last probability is not free.": categories * groups,
            "That is the number of groups. Each has several free probabilities.": groups,
            "That is its residual degrees of freedom, not its parameters.": 0,
        },
        numbers={"data": name, "predictors": columns},
    )


def saturated_likelihood(dice: Dice) -> Exercise:
    story, days = dice.pick(STORIES), [dice.split(dice.pick([4, 5, 8])) for _ in range(2)]
    pooled = np.sum(days, axis=0)
    own = [Multinomial(sum(y), np.array(y) / sum(y), story.labels) for y in days]
    first, second = map(Multinomial.pmf, own, days)
    null = math.prod(Multinomial(sum(y), pooled / pooled.sum()).pmf(y) for y in days)
    kernel = math.prod(each for _, each in map(factors, own, days))
    return Exercise(
        f"{story.opening}. Monday's group is {story.counted(days[0])}; Tuesday's is "
        f"{story.counted(days[1])}. What is the saturated model's greatest likelihood, with the "
        "multinomial coefficients?",
        first * second,
        "Each group gets its own θ, and the best one is y/n. The groups are independent.",
        [
            f"Monday, with θ = y/n: {pmf_line(own[0], days[0])}",
            f"Tuesday, likewise: {pmf_line(own[1], days[1])}",
            f"The groups are independent: {shown(first)} × {shown(second)} = "
            f"{shown(first * second)}",
        ],
        {
            "That gives both groups one θ, which is the null model.": null,
            "The groups' probabilities were added. It is their logs that add.": first + second,
            "That leaves out the multinomial coefficients.": kernel,
            "That is the log-likelihood.": math.log(first * second),
            "A perfect fit has deviance 0, but the counts are still not certain.": 1,
        },
        numbers={"Monday": (own[0], days[0]), "Tuesday": (own[1], days[1])},
    )


def deviance(dice: Dice) -> Exercise:
    story, model = dice.model([20, 30, 40])
    y, expected = dice.counts(model), model.mean()
    answer = 2 * (Multinomial(model.n, y / model.n).logpmf(y) - model.logpmf(y))
    terms = (f"{seen} log({seen}/{shown(mean)})" for seen, mean in zip(y, expected, strict=True))
    return Exercise(
        f"{story.opening}. A model gives them probabilities {listed(model.theta)}, and one group "
        f"has {story.counted(y.tolist())}. What is this group's deviance G² against the saturated "
        "model?",
        answer,
        "G² = 2 Σ y log(y/expected), with natural logs.",
        [
            f"The model expects nθ = {listed(expected)}. The saturated model expects y itself.",
            f"2 × ({' + '.join(terms)}) = {shown(answer)}",
        ],
        {
            "That is Pearson's X², not G².": ((y - expected) ** 2 / expected).sum(),
            "The factor 2 is missing.": answer / 2,
            "That uses logs to base 10. Use natural logs.": answer / math.log(10),
            "The sign is lost: a deviance is never negative.": -answer,
        },
        model,
        numbers={"counts": y.tolist()},
    )


def _logits(dice: Dice) -> tuple[str, Story, list[float]]:
    story, tenths = dice.pick(STORIES), [*range(-9, 0), *range(1, 10)]
    beta = [dice.pick(tenths) / 10 for _ in range(4)]
    a, b, c = story.names
    first, second = _lines(beta, "x")
    told = (
        f"{story.opening}. Let x be the {story.x}. With {a} as the reference, the log-odds are "
        f"{first} for a {b} and {second} for a {c}."
    )
    return told, story, beta


def _lines(beta: list[float], x: str) -> list[str]:
    """Each category's log-odds, with spaces that do not break."""
    pairs = beta[:2], beta[2:]
    return [f"{shown(a)}\xa0{'−' if b < 0 else '+'}\xa0{shown(abs(b))}{x}" for a, b in pairs]


def logit_probability(dice: Dice) -> Exercise:
    (told, story, beta), x, j = _logits(dice), dice.pick([1, 2, 3]), dice.pick([1, 2])
    lines, (first, second) = logit_lines(beta, [x]), _lines(beta, f" × {x}")
    eta, odds, answer = lines.log_odds[:, 0], lines.odds[:, 0], float(lines.theta[j, 0])
    return Exercise(
        f"{told} At x = {x}, what is the probability of a {story.names[j]}?",
        answer,
        "Turn each log-odds into odds. The reference has odds 1. Then divide by the sum.",
        [
            f"The log-odds are {first} = {shown(eta[1])} and {second} = {shown(eta[2])}, and 0 "
            "for the reference.",
            f"exp turns them into the odds {listed(odds[1:])}, and 1.",
            f"{shown(odds[j])}/({' + '.join(map(shown, odds))}) = {shown(answer)}",
        ],
        {
            "That is for two categories. The sum needs all three odds.": odds[j] / (1 + odds[j]),
            "The reference's odds of 1 are missing from the sum.": odds[j] / odds[1:].sum(),
            "Those are the odds against the reference, not a probability.": odds[j],
        },
        numbers={"beta": beta, "x": [x]},
    )


def odds_ratio(dice: Dice) -> Exercise:
    (told, story, beta), x, base = _logits(dice), dice.pick([2, 3]), dice.pick([0, 1])
    lines, slopes = logit_lines(beta, [0, x]), [0, *beta[1::2]]
    before, after = (lines.odds[2] / lines.odds[base]).tolist()
    slope, answer, name = slopes[2] - slopes[base], after / before, story.names[base]
    slips = {
        "That is the ratio of probabilities, not of odds.": lines.theta[2, 1] / lines.theta[2, 0],
        "That is the change in the log-odds. Take exp of it.": slope * x,
        "That is for one unit of x. Each unit multiplies the odds again.": math.exp(slope),
    }
    if base:
        slips["That is against the reference. Subtract the slopes."] = math.exp(beta[3] * x)
    return Exercise(
        f"{told} From x = 0 to x = {x}, by what factor are the odds of a {story.names[2]} against "
        f"a {name} multiplied?",
        answer,
        "Find the slope of those log-odds. The intercepts cancel.",
        [
            f"Against a {name}, the slope is the {story.names[2]}'s less the {name}'s: "
            f"{shown(slopes[2])} − ({shown(slopes[base])}) = {shown(slope)}."
            if base
            else f"The {name} is the reference, so the slope is {shown(slope)} as it stands.",
            f"exp({shown(slope)} × {x}) = {shown(answer)}",
        ],
        slips,
        numbers={"beta": beta, "x": [0, x]},
    )
