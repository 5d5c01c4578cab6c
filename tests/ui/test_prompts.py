"""Every figure that a prompt quotes, worked out without the core."""

import math

import pytest
from scipy import stats

from multinom_ui.course import COURSE, page_at
from tests.helpers import reference

PROMPTS = {path: page_at(path).prompts for path in COURSE}
BY_NAME = {prompt.name: prompt for own in PROMPTS.values() for prompt in own}
EVENTS = {case["why"]: case["probability"] for case in reference("events.json")["events"]}
CORRELATION = -math.sqrt(0.4 * 0.35 / (0.6 * 0.65))
RARE = stats.binom.sf(9, 12, 0.25)
DICE_MODE = stats.multinomial.pmf([2] * 6, 12, [1 / 6] * 6)
COUNTS = [8, 9, 9, 10, 11, 13]


def first_win():
    def wins(n):
        decided = range(n + 1)
        return stats.binom.pmf(decided, n, 0.75) @ stats.binom.sf(
            [d // 2 for d in decided], decided, 8 / 15
        )

    return next(n for n in range(800, 900) if wins(n) >= 0.95)


FIGURES = {
    "Do the counts even out?": [
        f"is {stats.binom.std(10_000, 0.5):.0f} here",
        f"about {50 * math.sqrt(2 / math.pi):.0f}",
    ],
    "One ordering, or all?": [str(0.5**4), f"{math.comb(4, 2)} orderings"],
    "How likely is the mode?": [
        f"{DICE_MODE:.2g}",
        f"1 in {round(1 / DICE_MODE, -2):.0f}",
        f"{math.comb(17, 5):,}",
    ],
    "Are the counts independent?": [f"−{-CORRELATION:.2f}"],
    "Some face, or this face?": [
        f"{stats.binom.sf(5, 12, 1 / 6):.1%}",
        f"{EVENTS['some face six times or more']:.1%}",
    ],
    "A full set": [f"takes {math.ceil(math.log(0.05, 0.99))}", f"{1 - 0.99**100:.0%}"],
    "Does the better player win?": [f"{EVENTS['A wins the match']:.1%}", f"{first_win()} games"],
    "Ten times the samples": [f"{10**0.5:.1f}"],
    "A rare event": [f"{RARE:.6f}", f"{(1 - RARE) ** 1000:.0%}"],
    "Double every rate": [f"{stats.poisson.pmf(12, 12):.0%}", f"{stats.poisson.pmf(12, 24):.2%}"],
    "Independent no more": [f"−{-CORRELATION:.2f}"],
    "The same shares, more rolls": [
        "from {:g} to {:g}".format(*stats.chisquare([COUNTS, [20 * y for y in COUNTS]], axis=1)[0])
    ],
    "Does a large p prove θ?": [f"p = {stats.binomtest(6, 10).pvalue:.2f}"],
}


@pytest.mark.parametrize("name", FIGURES)
def test_the_figures_are_right(name):
    prompt = BY_NAME[name]
    said = f"{prompt.question} {prompt.answer} {prompt.explanation}"
    assert [figure for figure in FIGURES[name] if figure not in said] == []


def test_the_odds_ratio_prompt_follows_the_reference_fit():
    # VGAM's coefficients for women: intercepts, and the effects of being over 40.
    young = [1, math.exp(-0.591), math.exp(-1.039)]
    old = [1, math.exp(-0.591 + 1.588), math.exp(-1.039 + 2.917)]
    prompt = BY_NAME["Odds are not probabilities"]
    assert f"{math.exp(2.917):.0f} times the odds" in prompt.question
    assert f"from {young[2] / sum(young):.2f} to {old[2] / sum(old):.2f}" in prompt.explanation


def test_each_teaching_page_has_two_or_three():
    others = {page for page, own in PROMPTS.items() if len(own) not in (2, 3)}
    assert others <= {"Practice", "Learn"}
