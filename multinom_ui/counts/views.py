"""What each tab of Test counts shows. The headline answers that tab's question."""

import numpy as np
from markupsafe import Markup

from multinom_core import InputError, Multinomial
from multinom_core.errors import quote
from multinom_core.inference.goodness import GoodnessOfFit
from multinom_core.inference.homogeneity import Homogeneity
from multinom_core.inference.intervals import difference_interval
from multinom_core.inference.statistics import STATISTICS, rejects
from multinom_core.tables.groups import GroupCounts
from multinom_ui import markup, text
from multinom_ui.counts import tables, verdict
from multinom_ui.counts.groups_chart import groups_chart
from multinom_ui.counts.lead_chart import lead_chart
from multinom_ui.counts.likelihood_chart import likelihood_chart, relative_likelihood
from multinom_ui.counts.link import CountsLink
from multinom_ui.counts.null_charts import heterozygote_chart, statistic_chart
from multinom_ui.counts.null_histogram import null_histogram
from multinom_ui.counts.observed_chart import observed_chart
from multinom_ui.counts.power_chart import power_chart
from multinom_ui.counts.question import CountsQuestion
from multinom_ui.plotting.chart import Chart
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.state.model_query import write_labels
from multinom_ui.state.page import MAX_ADDRESS_LENGTH
from multinom_ui.state.store import remembered

_MOST_ROWS = 200
_NO_NOTES = Markup()
_WHAT_IS_EXTREME = {
    "pearson": "Σ (y − e)²/e",
    "likelihood_ratio": "2 Σ y log(y/e)",
    "probability": "being no likelier than y",
}
_test = remembered(CountsQuestion.test)


def _judged(
    link: CountsLink, test: GoodnessOfFit, chart: Chart | None = None, notes: Markup = _NO_NOTES
) -> Picture:
    """A picture under the p-value and what it means."""
    label = f"p-value, {verdict.METHODS[test.method]}"
    headline = Headline(label, verdict.p_value(test), verdict.statistic(test))
    sentence = verdict.conclusion(test, link.hypothesis, link.alpha)
    return Picture([headline], markup.paragraph(sentence, "verdict"), chart, notes)


def _small_print(test: GoodnessOfFit) -> Markup:
    return markup.paragraph(" · ".join(verdict.details(test)), "small")


def _in_regression(test: Homogeneity) -> Markup:
    """A link to the regression on the group, whose null deviance is this table's G²."""
    labels = test.null.labels
    group = next(name for k in range(len(labels) + 1) if (name := "Group" + "_" * k) not in labels)
    query = {
        "table": GroupCounts(test.counts, test.groups, labels).csv(group),
        "response": write_labels(labels),
        "predictors": group,
        "labelled": group,
        "tab": "Groups",
    }
    link = markup.anchor(
        "Regression", "Open this table in Regression, where G² is the null deviance", query
    )
    if len(link) > MAX_ADDRESS_LENGTH:
        return markup.paragraph(
            "This table is too long for a link. To model it, paste it into Regression.", "small"
        )
    return link


def observed(link: CountsLink) -> Picture:
    """The counts beside what the hypothesis expects."""
    if isinstance(test := _test(link.question), Homogeneity):
        return _judged(link, test, groups_chart(test), _in_regression(test))
    return _judged(link, test, observed_chart(test, link.alpha))


def table(link: CountsLink) -> Picture:
    """The same in numbers."""
    test = _test(link.question)
    note = (
        "A residual is (observed − expected)/√expected. The effect size is Cohen's w = √(X²/n): "
        "0.1 is called small, 0.3 medium and 0.5 large."
    )
    header, rows, words = tables.numbers(test, link.alpha, _MOST_ROWS)
    name = "The cells" if isinstance(test, Homogeneity) else "The categories"
    shown = markup.table(header, rows, name, words, test.counts.size)
    if isinstance(test, Homogeneity):
        shown += _in_regression(test)
    else:
        note = f"Goodman's intervals hold for every θ at once. {note}"
    return _judged(link, test, notes=shown + _small_print(test) + markup.paragraph(note, "small"))


def null(link: CountsLink) -> Picture:
    """What would be seen if the hypothesis were right."""
    test, mixed = _test(link.question), getattr(link.question.problem, "heterozygote", None)
    if mixed is not None and test.method == "exact":
        chart = heterozygote_chart(test, mixed, link.alpha)
    else:
        chart = statistic_chart(test, null_histogram(test, link.alpha, link.model.seed), link.alpha)
    return _judged(link, test, chart, _small_print(test))


def statistics(link: CountsLink) -> Picture:
    """The test by each statistic."""
    tests = link.question.tests(*STATISTICS)
    rows = [
        [
            *(verdict.STATISTIC_NAMES[name], _WHAT_IS_EXTREME[name], text.number(test.statistic)),
            f"{verdict.p_value(test)} ({verdict.METHODS[test.method]})",
            "0" if test.impossible else text.p_value(test.chi_square_p_value),
        ]
        for name, test in tests.items()
    ]
    header = ["Statistic", "Orders outcomes by", "Value", "p-value", "χ² approximation"]
    note = (
        "They differ in which outcomes count as further out than y, so choose one before you "
        "see the counts."
    )
    if isinstance(tests[link.stat], Homogeneity):
        note += (
            " The third is Fisher's exact test, and its value takes each cell at its own mode."
            "\n\n$G^2$ compares one θ for all the groups with "
            "the **saturated model**, in which each has its own. It is the regression's "
            "**null deviance**."
        )
    else:
        if link.hypothesis == "hardy-weinberg":
            note = (
                "Hardy–Weinberg has one exact test, which orders outcomes by their chance given "
                "the alleles, so the statistic changes only the χ² approximation."
            )
        note += (
            " The third's value is −2\xa0log[p(y)/p(mode)].\n\n"
            r"$G^2 = 2\,[\log L(y/n) - \log L(\theta)]$ compares θ with the **saturated model**, "
            "in which each category has its observed share. Added up over groups, it is the "
            "regression's **deviance**."
        )
    shown = markup.table(header, rows, "The three statistics", 2)
    shown += markup.prose(f"Here e is an expected count. {note}")
    return _judged(link, tests[link.stat], notes=shown)


def likelihood(link: CountsLink) -> Picture:
    """Two categories and the rest, which together make the triangle's three corners."""
    problem, size = link.question.one_set, len(link.labels)
    if size < 3:
        raise InputError("The triangle needs three categories. With two, see Lead.")
    three = Multinomial(int(problem.tally.counts.sum()), problem.theta, link.labels).keep(link.pair)
    kept = problem.tally.counts[list(link.pair)]
    counts = np.append(kept, three.n - kept.sum())
    is_possible = three.theta[counts > 0].all()
    ratio = text.p_value(float(relative_likelihood(counts, three.theta))) if is_possible else "0"
    peak = text.outcome(f"{share:.3g}" for share in counts / three.n)
    sentence = f"The counts are likeliest at y/n = {peak}. At θ, their chance is {ratio} of that."
    note = "The ratio is exp(−G²/2): neither a p-value nor the chance that θ is right."
    if size > 3:
        note += " The other categories count as one."
    return Picture(
        [Headline("L(θ)/L(y/n)", ratio)],
        markup.paragraph(sentence, "verdict"),
        likelihood_chart(counts, three, link.pair, size, link.alpha),
        markup.paragraph(note, "small"),
    )


def lead(link: CountsLink) -> Picture:
    """Whether one category is really ahead of another."""
    counts, alpha, (first, second) = link.question.one_set.tally.counts, link.alpha, link.pair
    difference = difference_interval(counts, first, second, 1 - alpha)
    names = link.labels[first], link.labels[second]
    a, b = map(quote, names)
    points = text.number(100 * abs(difference.estimate))
    is_clear = rejects(difference.exact_p_value, alpha)
    meaning = "a tie would seldom give so wide a gap" if is_clear else "either may really be ahead"
    gap = f"{'leads' if difference.estimate > 0 else 'trails'} {b} by {points} points"
    sentence = f"{a} {gap if difference.estimate else f'is level with {b}'}."
    method = f"sign test of {counts[first]:,} against {counts[second]:,}"
    return Picture(
        [Headline("p-value of a tie, exact", text.p_value(difference.exact_p_value), method)],
        markup.paragraph(f"{sentence} At the {text.percent(alpha)} level, {meaning}.", "verdict"),
        lead_chart(difference, names, alpha, is_clear),
    )


def power(link: CountsLink) -> Picture:
    """How often the test would find a supposed truth, and how many trials that takes."""
    study, target = link.question.study(link.supposed_truth), link.target
    needed, now = study.trials(target), study.power(int(link.question.one_set.tally.counts.sum()))
    label = f"Power at n = {now.n:,}, {verdict.METHODS[now.method]}"
    sentence = (
        "Power is the chance of rejecting the hypothesis if this is the true θ. To reach "
        f"{target:.0%} takes {verdict.trials_text(needed)}."
    )
    effect = f"effect size w = {text.number(study.effect_size)}"
    return Picture(
        [Headline(label, verdict.power_value(now), effect)],
        markup.paragraph(sentence, "verdict"),
        power_chart(study, now, needed, target),
    )
