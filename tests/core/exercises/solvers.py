"""Every kind of exercise, solved from the words of its question alone and without the core."""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import optimize, special, stats

from tests.helpers import DATA


def solve(exercise):
    """The answer, and the values of the kind's slips in their order."""
    question = exercise.question.replace("\xa0", "").replace("−", "-")
    numbers = re.findall(r"-?\d+(?:,\d{3})*(?:\.\d+)?", question)
    opening = re.search(r"is a (\w+), a (\w+) or a (\w+)", question)
    names = opening and list(opening.groups())
    named = [names.index(name) for name in re.findall("|".join(names), question)] if names else []
    exact = [Fraction(number.replace(",", "")) for number in numbers]
    values = [int(value) if value.denominator == 1 else value for value in exact]
    return globals()[exercise.kind](values, named[3:] if names else question)


@cache
def tallies(n, categories=3):
    """How many sequences give each outcome, by walking through them all."""
    every = product(range(categories), repeat=n)
    return Counter(tuple(map(order.count, range(categories))) for order in every)


def each(theta, y):
    return math.prod(Fraction(p) ** count for p, count in zip(theta, y, strict=True))


def chance(n, theta, happens):
    return sum(ways * each(theta, y) for y, ways in tallies(n, len(theta)).items() if happens(y))


def pmf(theta, y):
    return tallies(sum(y), len(y))[tuple(y)] * each(theta, y)


def binomial(k, n, p):
    return stats.binom.pmf(k, n, float(p))


def poisson(k, rate):
    return stats.poisson.pmf(k, np.array(rate, dtype=float))


def one_trial(numbers, _):
    parts, y = numbers[:3], numbers[3:]
    part, total = parts[y.index(1)], sum(parts)
    return Fraction(part, total), [1 / 3, part / (total - part), (total - part) / total, 0]


def sequence(numbers, order):
    *theta, n = numbers
    chances, y = [theta[j] for j in order], [order.count(j) for j in range(3)]
    return math.prod(chances), [pmf(theta, y), sum(chances), 1 / tallies(n).total()]


def orderings(y, _):
    n = sum(y)
    first_only = tallies(n, 2)[y[0], n - y[0]]
    return tallies(n)[tuple(y)], [math.factorial(n), tallies(n).total(), first_only]


def outcome(numbers, _):
    theta, n, y = numbers[:3], numbers[3], numbers[4:]
    apart = math.prod(binomial(count, n, p) for count, p in zip(y, theta, strict=True))
    return pmf(theta, y), [each(theta, y), apart, math.factorial(n) * each(theta, y)]


def merged(numbers, named):
    (*theta, k, n), (i, j) = numbers, named
    answer = chance(n, theta, lambda y: y[i] + y[j] == k)
    apart = binomial(k, n, theta[i]) + binomial(k, n, theta[j])
    return answer, [answer / math.comb(n, k), apart, binomial(k, n, theta[3 - i - j])]


def conditional(numbers, named):
    (*theta, n, known, asked), (k, j) = numbers, named
    joint = chance(n, theta, lambda y: y[k] == known and y[j] == asked)
    answer, left = joint / chance(n, theta, lambda y: y[k] == known), n - known
    unscaled = pmf([theta[j], theta[3 - j - k]], [asked, left - asked])
    marginal, fewer = binomial(asked, [n, left], theta[j])
    return answer, [marginal, joint, fewer, unscaled, answer / math.comb(left, asked)]


def covariance(numbers, named):
    (*theta, n), (i, j) = map(float, numbers), named
    many, one = (stats.multinomial.cov(int(size), theta) for size in (n, 1))
    correlation = many[i, j] / math.sqrt(many[i, i] * many[j, j])
    return many[i, j], [0, -many[i, j], correlation, one[i, j]]


@cache
def _some_face(faces, n, k):
    rolls = np.indices([faces] * n, dtype=np.int8).reshape(n, -1)
    return np.any([(rolls == face).sum(axis=0) == k for face in range(faces)], axis=0).mean()


def some_face(numbers, _):
    faces, n, k = numbers
    named = binomial(k, n, 1 / faces)
    return _some_face(faces, n, k), [named, faces * named / math.comb(n, k)]


def _stated_chance(numbers):
    """p, which must be just what some θ in tenths gives the outcome."""
    assert numbers[4] in _chances_in_tenths(tuple(numbers[1:4]))
    return float(numbers[4])


@cache
def _chances_in_tenths(y):
    tenths = {each for each in permutations([*range(1, 9)] * 2, 3) if sum(each) == 10}
    return {pmf([Fraction(part, 10) for part in parts], y) for parts in tenths}


def standard_error(numbers, _):
    p, (few, stated, many) = _stated_chance(numbers), numbers[5:]
    before, hits = stats.binom.std([few, many], p) / [few, 1]
    assert math.isclose(stated, before, rel_tol=5e-5)
    return hits / many, [before * few / many, (hits / many) ** 2, hits]


def draws_needed(numbers, _):
    p, (percent, _, z) = _stated_chance(numbers), map(float, numbers[5:])

    def draws(error, z):
        return optimize.brentq(lambda m: z * math.sqrt(p * (1 - p) / m) - error, 0.01, 1e9)

    error = percent / 100 * p
    slips = [draws(error / p, z), draws(error, 1), draws(error, z**0.5), draws(error, z) ** 0.5]
    return draws(error, z), slips


def poisson_sum(numbers, named):
    *rates, k = numbers
    first, second, third = (poisson(range(k + 1), rates[j]) for j in (*named, 3 - sum(named)))
    both, average = np.convolve(first, second), poisson(k, sum(rates[j] for j in named) / 2)
    whole = np.convolve(both, third)[k]
    return both[k], [first[k] + second[k], first[k] * second[k], average, whole]


def poisson_given_total(numbers, _):
    rates, n, y = numbers[:3], numbers[3], numbers[4:]
    joint, ways = poisson(y, rates).prod(), tallies(n)[tuple(y)]
    answer = joint / poisson(list(tallies(n)), rates).prod(axis=1).sum()
    return answer, [joint, answer / ways, ways / 3**n]


@cache
def _saturated(question):
    """The size of statsmodels' fit with a column for each group, on the data itself."""
    file, response, words = {
        "D": ("cars", "rating", {"age band": "age", "sex": "sex"}),
        "B": ("alligators", "food", {"lake": "lake", "size": "size"}),
        "C": ("housing", "Sat", {"influence": "Infl", "type of home": "Type", "contact": "Cont"}),
    }[question[0]]
    cells = pd.read_csv(DATA / f"{file}.csv")
    cells = cells.melt(["sex", "age"], var_name=response) if file == "cars" else cells
    stated = {
        words[word]: int(n) for word, n in re.findall(rf"({'|'.join(words)}) \((\d)", question)
    }
    assert cells[list(stated)].nunique().to_dict() == stated
    groups = pd.get_dummies(cells.groupby(list(stated)).ngroup(), dtype=float)
    return sm.MNLogit(cells[response], groups).fit(disp=0).params.shape


def saturated_parameters(numbers, question):
    groups, logits = _saturated(question)
    assert numbers[0] == logits + 1
    return groups * logits, [groups * numbers[0], groups, 0]


def saturated_likelihood(numbers, _):
    days = numbers[:3], numbers[3:]
    own = [[Fraction(count, sum(y)) for count in y] for y in days]
    pooled = [Fraction(a + b, sum(numbers)) for a, b in zip(*days, strict=True)]
    first, second = map(pmf, own, days)
    null, kernel = math.prod(pmf(pooled, y) for y in days), math.prod(map(each, own, days))
    return first * second, [null, first + second, kernel, math.log(first * second), 1]


def deviance(numbers, _):
    y = np.array(numbers[3:])
    expected = np.array(numbers[:3], dtype=float) * y.sum()
    g = sm.families.Poisson().deviance(y, expected)
    return g, [stats.chisquare(y, expected).statistic, g / 2, 2 * y @ np.log10(y / expected), -g]


def _theta(numbers, named, x):
    log_odds = np.zeros(3)
    log_odds[named[1:3]] = np.array(numbers[:4], dtype=float).reshape(2, 2) @ [1, x]
    return special.softmax(log_odds)


def logit_probability(numbers, named):
    theta, reference, j = _theta(numbers, named, numbers[4]), named[0], named[3]
    rest = [theta[j] + theta[reference], 1 - theta[reference], theta[reference]]
    return theta[j], theta[j] / rest


def odds_ratio(numbers, named):
    (start, end), (j, base) = numbers[4:], named[3:]
    one, ratios = (_theta(numbers, named, x) / _theta(numbers, named, start) for x in (1, end))
    answer = ratios[j] / ratios[base]
    slips = [ratios[j], math.log(answer), one[j] / one[base], ratios[j] / ratios[named[0]]]
    return answer, slips[: 3 if base == named[0] else 4]


def _tested(numbers):
    y = np.array(numbers[3:6])
    return y, np.array(numbers[:3], dtype=float) * y.sum()


def pearson_statistic(numbers, _):
    y, expected = _tested(numbers)
    by_observed = stats.chisquare(expected, y).statistic
    of_shares = stats.chisquare(y / y.sum(), expected / y.sum()).statistic
    slips = [by_observed, math.dist(y, expected) ** 2, of_shares]
    return stats.chisquare(y, expected).statistic, slips


def pearson_residual(numbers, named):
    y, expected = (each[named[-1]] for each in _tested(numbers))
    answer = (y - expected) / stats.poisson.std(expected)
    return answer, [-answer, y / expected - 1, y - expected]


def chi_square_p_value(numbers, _):
    statistic, p_value = stats.chisquare(*_tested(numbers))
    return p_value, [stats.chi2.cdf(statistic, 2), statistic, stats.chi2.sf(2 * statistic, 2)]


@cache
def _cars(reference):
    """statsmodels' estimate and standard error, for each rating and term."""
    cells = pd.read_csv(DATA / "cars.csv").melt(["sex", "age"], var_name="rating")
    cases = cells.loc[cells.index.repeat(cells["value"])]
    ratings = sorted(set(cases["rating"]), key=lambda each: each != reference)
    terms = {
        "intercept": cases["value"] > 0,
        "those aged 24 to 40": cases["age"] == "24-40",
        "those over 40": cases["age"] == "over 40",
        "men": cases["sex"] == "men",
    }
    x = np.column_stack(list(terms.values())).astype(float)
    fit = sm.MNLogit(cases["rating"].map(ratings.index).to_numpy(), x).fit(disp=0)
    return {
        (rating, term): (round(fit.params[i, j], 3), round(fit.bse[i, j], 3))
        for j, rating in enumerate(ratings[1:])
        for i, term in enumerate(terms)
    }


def _stated(question):
    """The fit that the question names, its ratings and its term."""
    reference, *ratings = re.findall("“(.*?)”", question)
    return _cars(reference), ratings, re.search("coefficient of (.*?) (?:is|are) ", question)[1]


def _one_term(question):
    fit, (rating,), term = _stated(question)
    beta, se = fit[rating, term]
    assert f"is {beta:g}, with the standard error {se:g}." in question
    return beta, se


def wald_z(_, question):
    beta, se = _one_term(question)
    return beta / se, [se / beta, math.exp(beta) / se]


def odds_ratio_interval(_, question):
    beta, se = _one_term(question)
    reach = 1.96 * se if "upper end" in question else -1.96 * se
    ratio = math.exp(beta)
    return math.exp(beta + reach), [beta + reach, ratio, ratio + reach, math.exp(beta - reach)]


def fitted_probability(_, question):
    fit, ratings, term = _stated(question)
    beta = np.array([[fit[rating, each][0] for each in ("intercept", term)] for rating in ratings])
    for (intercept, slope), rating in zip(beta, ratings, strict=True):
        assert f"{intercept:g} and {slope:g} for “{rating}”" in question
    baseline, theta = (special.softmax([0, *beta[:2] @ [1, x]]) for x in (0, 1))
    return theta[1], [baseline[1], theta[1] / theta[:2].sum(), theta[1] / theta[0]]
