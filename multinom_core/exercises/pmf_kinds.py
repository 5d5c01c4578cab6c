"""Exercises on single trials, the pmf and its shape."""

import math

import numpy as np

from multinom_core.distribution import Multinomial
from multinom_core.errors import counted
from multinom_core.events.answer import probability
from multinom_core.events.outcomes import outcome_text
from multinom_core.exercises.exercise import Exercise, coefficient, listed, pmf_line, power, shown
from multinom_core.exercises.stories import STORIES, Dice

NO_COEFFICIENT = "The coefficient is missing: that is the chance of just one ordering."


def factors(model: Multinomial, counts: list[int]) -> tuple[int, float]:
    """The number of orderings, and the chance of each."""
    log_orderings, log_each = model.log_factors(np.array(counts))
    return round(math.exp(log_orderings)), math.exp(log_each)


def one_trial(dice: Dice) -> Exercise:
    story, total, j = dice.pick(STORIES), dice.pick(range(7, 17)), dice.pick(range(3))
    parts, y = dice.split(total), [int(i == j) for i in range(3)]
    model = Multinomial(1, np.array(parts) / total, story.labels)
    answer, powers = model.pmf(y), map(power, [f"({part}/{total})" for part in parts], y)
    return Exercise(
        f"{story.opening}, with chances in the ratio {' : '.join(map(str, parts))}. One "
        f"{story.trial} is recorded as a vector y of three counts, in that order. What is the "
        f"chance that y = {outcome_text(y)}?",
        answer,
        "Turn the ratio into probabilities that add up to 1. Which category does the 1 mark?",
        [
            f"The parts add up to {total}, so θ is each part over {total}.",
            f"y marks a {story.names[j]}. The Multinoulli pmf picks out that θ, since θ⁰ = 1.",
            f"{' × '.join(powers)} = {parts[j]}/{total} = {shown(answer)}",
        ],
        {
            "The categories are not equally likely: use the ratio.": 1 / 3,
            "Those are the odds: one part over the other parts.": answer / (1 - answer),
            "That is the chance of the other two categories.": 1 - answer,
            "A θ to the power 0 is 1, not 0.": 0,
        },
        model,
        outcome_text(y),
    )


def sequence(dice: Dice) -> Exercise:
    story, model = dice.model([4, 5])
    order = [dice.pick(range(3)) for _ in range(model.n)]
    y = [order.count(j) for j in range(3)]
    answer = factors(model, y)[1]
    return Exercise(
        f"{story.told(model)} What is the chance that the next {model.n} are "
        f"{listed(f'a {story.names[j]}' for j in order)}, in just that order?",
        answer,
        "Each trial is a Multinoulli, and the chances of independent trials multiply.",
        [
            "The order is fixed, so there is one θ for each trial and no coefficient.",
            f"{' × '.join(shown(model.theta[j]) for j in order)} = {shown(answer)}",
        ],
        {
            "That allows any order. One fixed order has no coefficient.": model.pmf(y),
            "Those chances multiply; they do not add.": float(model.theta @ y),
            "The sequences are not equally likely: use θ.": 3.0**-model.n,
        },
        model,
        outcome_text(y),
    )


def orderings(dice: Dice) -> Exercise:
    story, model = dice.model(range(5, 9))
    y = dice.split(model.n)
    answer, every = factors(model, y)[0], math.factorial(model.n)
    return Exercise(
        f"{story.opening}. One morning's tally is {story.counted(y)}. How many different "
        "sequences of categories give this tally?",
        answer,
        "Count the ways to order n things, then undo the swaps within each category.",
        [
            f"{model.n} different things have {model.n}! = {every:,} orders.",
            "Swapping two of one category leaves the sequence as it is, so divide by each y!.",
            f"{coefficient(y)} = {every:,}/{every // answer} = {answer:,}",
        ],
        {
            "That is n!, which tells apart two of the same category.": every,
            "That counts every sequence, whatever its tally.": 3**model.n,
            "That places only the first category. Place the others too.": math.comb(model.n, y[0]),
        },
        model,
        outcome_text(y),
    )


def outcome(dice: Dice) -> Exercise:
    story, model = dice.model(range(5, 8))
    y = dice.split(model.n)
    number, each = factors(model, y)
    apart = math.prod(model.marginal(j).pmf([y[j], model.n - y[j]]) for j in range(3))
    return Exercise(
        f"{story.told(model)} What is the chance that the next {model.n} are "
        f"{story.counted(y)}, in any order?",
        model.pmf(y),
        "Multiply the chance of one ordering by the number of orderings.",
        [f"There are {number} orderings, each with probability {shown(each)}.", pmf_line(model, y)],
        {
            NO_COEFFICIENT: each,
            "That multiplies three binomials, but the counts are not independent.": apart,
            "The coefficient is n! divided by each y!, not n!.": each * math.factorial(model.n),
        },
        model,
        outcome_text(y),
    )


def merged(dice: Dice) -> Exercise:
    story, model = dice.model(range(5, 9))
    k, (a, b, _) = dice.pick(range(2, model.n)), model.labels
    pair, y, event = model.merge([0, 1]).keep([1]), [k, model.n - k], f"{a} + {b} = {k}"
    apart = sum(model.marginal(j).pmf(y) for j in (0, 1))
    return Exercise(
        f"{story.told(model)} What is the chance that exactly {k} of the next {model.n} are "
        f"either {story.names[0]}s or {story.names[1]}s?",
        probability(model, event).value,
        "Merge the two categories. One count against all the rest is binomial.",
        [
            f"Merged, they have θ = {shown(model.theta[0])} + {shown(model.theta[1])} = "
            f"{shown(pair.theta[0])}, and their count is binomial.",
            pmf_line(pair, y),
        ],
        {
            NO_COEFFICIENT: factors(pair, y)[1],
            "That adds two binomial probabilities. Add the θs, then use one binomial.": apart,
            "That is for the third category's count.": pair.pmf(y[::-1]),
        },
        model,
        event,
    )


def conditional(dice: Dice) -> Exercise:
    story, model = dice.model(range(5, 9))
    a, b, c = y = dice.split(model.n)
    rest, first = model.given({2: c}), model.marginal(0)
    fewer, left = Multinomial(rest.n, first.theta), 1 - model.theta[2]
    return Exercise(
        f"{story.told(model)} You know that {model.n} of them include exactly "
        f"{counted(c, story.names[2])}. Given that, what is the chance of exactly "
        f"{counted(a, story.names[0])}?",
        rest.pmf([a, b]),
        "How many trials are left for the other two categories, and with what probabilities?",
        [
            f"{model.n} − {c} = {rest.n} trials are left for the other two categories.",
            f"Their θs are divided by their sum, {shown(left)}, giving {listed(rest.theta)}.",
            pmf_line(rest, [a, b]),
        ],
        {
            "That is the marginal chance, which ignores what you know.": first.pmf([a, b + c]),
            "That is the joint chance. Divide it by the chance of what you know.": model.pmf(y),
            "The first θ grows once the third is ruled out.": fewer.pmf([a, b]),
            "The two θs were not rescaled to add up to 1.": rest.pmf([a, b]) * left**rest.n,
            NO_COEFFICIENT: factors(rest, [a, b])[1],
        },
        model,
        outcome_text(y),
    )


def covariance(dice: Dice) -> Exercise:
    story, model = dice.model(range(15, 65, 5))
    answer, (a, b, _) = float(model.cov()[0, 1]), map(shown, model.theta)
    return Exercise(
        f"{story.told(model)} Among {model.n} of them, what is the covariance of the number of "
        f"{story.names[0]}s and the number of {story.names[1]}s?",
        answer,
        "The covariance matrix is n(diag θ − θθᵀ). What sign do you expect?",
        [
            "The counts share the same n trials, so more of one leaves fewer for the other.",
            f"−nθ₁θ₂ = −{model.n} × {a} × {b} = {shown(answer)}",
        ],
        {
            "The trials are independent, but the counts are not: they add up to n.": 0,
            "The sign is lost: when one count is high, the other tends to be low.": -answer,
            "That is the correlation, not the covariance.": model.corr()[0, 1],
            "That is for one trial. Multiply by n.": answer / model.n,
        },
        model,
    )


def some_face(dice: Dice) -> Exercise:
    faces, n = dice.pick([4, 6, 8, 10, 12]), dice.pick(range(3, 7))
    k, model = dice.pick(range(n // 2 + 1, n)), Multinomial(n, [1 / faces] * faces)
    y, answer = [k, n - k], probability(model, f"max = {k}").value
    this, one_order = model.marginal(0).pmf(y), answer / math.comb(n, k)
    return Exercise(
        f"A board game has a fair die with {faces} faces. You roll it {n} times. What is the "
        f"chance that some face, no matter which, comes up exactly {k} times?",
        answer,
        "Start with one named face. Could two faces both do it?",
        [
            f"One named face is binomial: {coefficient(y)} × {power(f'(1/{faces})', k)} × "
            f"{power(f'({faces - 1}/{faces})', n - k)} = {shown(this)}",
            f"Two faces would need {2 * k} rolls, so the faces' chances add up with no overlap.",
            f"{faces} × {shown(this)} = {shown(answer)}",
        ],
        {
            "That is for one named face. Any of the faces may do it.": this,
            "The coefficient is missing: any of the rolls may show that face.": one_order,
        },
        model,
        f"max = {k}",
    )
