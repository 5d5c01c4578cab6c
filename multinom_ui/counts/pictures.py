"""What each tab of Test counts shows. The headline answers that tab's question."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from multinom_core import InputError, Multinomial
from multinom_core.errors import quote
from multinom_core.inference.goodness import GoodnessOfFit
from multinom_core.inference.intervals import difference_interval
from multinom_core.inference.statistics import STATISTICS
from multinom_ui import text
from multinom_ui.counts import verdict
from multinom_ui.counts.charts import lead_chart, observed_chart
from multinom_ui.counts.likelihood_chart import likelihood_chart, relative_likelihood
from multinom_ui.counts.null_charts import heterozygote_chart, statistic_chart
from multinom_ui.counts.null_histogram import null_histogram
from multinom_ui.counts.power_chart import power_chart
from multinom_ui.counts.question import CountsQuestion
from multinom_ui.plotting.chart import Chart

_MOST_ROWS = 200
_WHAT_IS_EXTREME = {
    "pearson": "Σ (y − nθ)²/nθ",
    "likelihood_ratio": "2 Σ y log(y/nθ)",
    "probability": "being no likelier than y",
}


@dataclass(frozen=True)
class Headline:
    """The largest number, its label, what it means, and the small print. All are plain text."""

    label: str
    value: str
    sentence: str
    details: Sequence[str]


@dataclass(frozen=True)
class CountsTable:
    """The arguments of `text_table`, and a note in Markdown to go below it."""

    header: list[str]
    rows: list[list[str]]
    name: str
    words: int
    of: int
    note: str


Shown = tuple[Headline, Chart | CountsTable]


def _p_value(question: CountsQuestion, test: GoodnessOfFit) -> Headline:
    return Headline(
        f"p-value, {verdict.METHODS[test.method]}",
        verdict.p_value(test),
        verdict.conclusion(test, question.hypothesis, question.alpha),
        verdict.details(test),
    )


def observed(question: CountsQuestion, test: GoodnessOfFit) -> Shown:
    return _p_value(question, test), observed_chart(test, question.alpha)


def table(question: CountsQuestion, test: GoodnessOfFit) -> Shown:
    header, rows = verdict.category_table(test, question.alpha, _MOST_ROWS)
    note = (
        "Goodman's intervals hold for every θ at once. A residual is (y − nθ)/√(nθ). The effect "
        "size is Cohen's w = √(X²/n): 0.1 is called small, 0.3 medium and 0.5 large."
    )
    shown = CountsTable(header, rows, "The categories", 1, len(test.counts), note)
    return _p_value(question, test), shown


def null(question: CountsQuestion, test: GoodnessOfFit) -> Shown:
    alpha = question.alpha
    if question.heterozygote is not None and test.method == "exact":
        return _p_value(question, test), heterozygote_chart(test, question.heterozygote, alpha)
    histogram = null_histogram(test.null, test.statistic_name, test.statistic, alpha, question.seed)
    return _p_value(question, test), statistic_chart(test, histogram, alpha)


def statistics(question: CountsQuestion) -> Shown:
    tests = question.tests(*STATISTICS)
    rows = [
        [
            *(verdict.STATISTIC_NAMES[name], _WHAT_IS_EXTREME[name], text.number(test.statistic)),
            f"{verdict.p_value(test)} ({verdict.METHODS[test.method]})",
            "0" if test.impossible else verdict.p_text(test.chi_square_p_value),
        ]
        for name, test in tests.items()
    ]
    header = ["Statistic", "Orders outcomes by", "Value", "p-value", "χ² approximation"]
    note = (
        "They differ in which outcomes count as further from θ than y, so choose one before you "
        "see the counts."
        if question.heterozygote is None
        else "Hardy–Weinberg has one exact test, which orders outcomes by their chance given the "
        "alleles, so the statistic changes only the χ² approximation."
    )
    note += (
        " The third's value is −2\xa0log[p(y)/p(mode)].\n\n"
        r"$G^2 = 2\,[\log L(y/n) - \log L(\theta)]$ compares θ with the **saturated model**, in "
        "which each category has its observed share. Added up over groups, it is the regression's "
        "**deviance**."
    )
    shown = CountsTable(header, rows, "The three statistics", 2, len(rows), note)
    return _p_value(question, tests[question.statistic]), shown


def likelihood(question: CountsQuestion, pair: Sequence[int]) -> Shown:
    """Two categories and the rest, which together make the triangle's three corners."""
    if len(question.counts) < 3:
        raise InputError("The triangle needs three categories. With two, see the Lead tab.")
    three = Multinomial(sum(question.counts), question.theta, question.labels).keep(pair)
    kept = [question.counts[j] for j in pair]
    counts = np.array([*kept, three.n - sum(kept)])
    is_possible = three.theta[counts > 0].all()
    ratio = verdict.p_text(float(relative_likelihood(counts, three.theta))) if is_possible else "0"
    peak = text.outcome(f"{share:.3g}" for share in counts / three.n)
    details = ["The ratio is exp(−G²/2): neither a p-value nor the chance that θ is right"]
    if len(question.counts) > 3:
        details.append("the other categories count as one")
    sentence = f"The counts are likeliest at y/n = {peak}. At θ, their chance is {ratio} of that."
    chart = likelihood_chart(counts, three, pair, len(question.counts), question.alpha)
    return Headline("L(θ)/L(y/n)", ratio, sentence, details), chart


def lead(question: CountsQuestion, pair: Sequence[int]) -> Shown:
    alpha, (first, second) = question.alpha, pair
    difference = difference_interval(question.counts, first, second, 1 - alpha)
    names = question.labels[first], question.labels[second]
    a, b = map(quote, names)
    points = text.number(100 * abs(difference.estimate))
    is_clear = difference.exact_p_value <= alpha * (1 + 1e-12)
    meaning = "a tie would seldom give so wide a gap" if is_clear else "either may really be ahead"
    gap = f"{'leads' if difference.estimate > 0 else 'trails'} {b} by {points} points"
    sentence = f"{a} {gap if difference.estimate else f'is level with {b}'}."
    headline = Headline(
        "p-value of a tie, exact",
        verdict.p_text(difference.exact_p_value),
        f"{sentence} At the {100 * alpha:g}% level, {meaning}.",
        [f"The sign test of {question.counts[first]:,} against {question.counts[second]:,}"],
    )
    return headline, lead_chart(difference, names, alpha, is_clear)


def power(question: CountsQuestion, truth: Sequence[float], target: float) -> Shown:
    study = question.study(np.array(truth))
    needed, now = study.trials(target), study.power(sum(question.counts))
    details = [
        "Power is the chance of rejecting θ if this truth holds",
        f"effect size w = {text.number(study.effect_size)}",
    ]
    headline = Headline(
        f"Power at n = {now.n:,}, {verdict.METHODS[now.method]}",
        verdict.power_value(now),
        f"To find this truth {target:.0%} of the time takes {verdict.trials_text(needed)}.",
        details,
    )
    return headline, power_chart(study, now, needed, target)
