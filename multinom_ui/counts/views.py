"""The answer on the Test counts page, and its tabs."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import streamlit as st

from multinom_core import InputError
from multinom_core.inference.goodness import GoodnessOfFit, compare_statistics, goodness_of_fit
from multinom_core.inference.intervals import difference_interval
from multinom_core.inference.power import Power, Study
from multinom_core.inference.problem import Problem
from multinom_core.inference.sampling import null_distribution
from multinom_ui import text
from multinom_ui.counts import charts as figures
from multinom_ui.counts import verdict
from multinom_ui.counts.controls import Options
from multinom_ui.counts.curve_charts import null_chart, power_chart
from multinom_ui.counts.likelihood_chart import likelihood_chart
from multinom_ui.counts.state import against
from multinom_ui.state import session, settings
from multinom_ui.state.memory import remembered_call
from multinom_ui.widgets import frame
from multinom_ui.widgets.chart import live_chart
from multinom_ui.widgets.table import text_table

_MOST_ROWS = 200
_WHAT_IS_EXTREME = {
    "pearson": "Σ (y − nθ)²/nθ",
    "likelihood_ratio": "2 Σ y log(y/nθ)",
    "probability": "being no likelier than y",
}


@dataclass(frozen=True)
class Answer:
    """A question, and its test."""

    problem: Problem
    options: Options
    test: GoodnessOfFit

    @property
    def seed(self) -> int:
        return session.current().model.seed


def _progress(problem: Problem) -> Any:
    """A spinner, except for questions too small to need one: it costs as much as they do."""
    counts = problem.tally.counts
    return st.spinner("Working…") if len(counts) > 6 or counts.sum() > 1000 else nullcontext()


def _test(problem: Problem, statistic: str, fitted: int, seed: int) -> GoodnessOfFit:
    tally = problem.tally
    return goodness_of_fit(tally.counts, problem.theta, statistic, fitted, tally.labels, seed)


def answer(problem: Problem, options: Options) -> Answer:
    """Run the test, and show its p-value and conclusion."""
    seed = session.current().model.seed
    with st.container(key="test-messages"), _progress(problem):
        test = remembered_call(_test, problem, options.statistic, options.fitted, seed)
    with st.container(key="verdict", horizontal=True, vertical_alignment="center", gap="medium"):
        st.metric(
            f"p-value, {verdict.METHODS[test.method]}", verdict.p_value(test), width="content"
        )
        sentence = text.markdown(verdict.conclusion(test, against(), options.alpha))
        st.markdown(f"**{sentence}**  \n{text.markdown(' · '.join(verdict.details(test)))}")
    return Answer(problem, options, test)


def observed(given: Answer) -> None:
    live_chart(figures.observed_chart(given.test, given.options.alpha), "counts_chart")


def table(given: Answer) -> None:
    header, rows = verdict.category_table(given.test, given.options.alpha, _MOST_ROWS)
    text_table(header, rows, "The categories", of=len(given.test.counts))
    st.caption(
        "Goodman's intervals cover every θ at once. A residual is (y − nθ)/√(nθ). The effect size "
        "is Cohen's w = √(X²/n): 0.1 is called small, 0.3 medium and 0.5 large."
    )


def null(given: Answer) -> None:
    test, alpha = given.test, given.options.alpha
    arguments = test.null, test.statistic_name, test.statistic, alpha, given.seed
    chart = null_chart(test, remembered_call(null_distribution, *arguments), alpha)
    live_chart(chart, "null_distribution")


def _all_tests(problem: Problem, fitted: int, seed: int) -> dict[str, GoodnessOfFit]:
    return compare_statistics(
        problem.tally.counts, problem.theta, fitted_parameters=fitted, rng=seed
    )


def statistics(given: Answer) -> None:
    with st.container(key="tests-messages"), _progress(given.problem):
        tests = remembered_call(_all_tests, given.problem, given.options.fitted, given.seed)
    rows = [
        [
            *(verdict.STATISTIC_NAMES[name], _WHAT_IS_EXTREME[name], text.number(test.statistic)),
            f"{verdict.p_value(test)} ({verdict.METHODS[test.method]})",
            "0" if test.impossible else verdict.p_text(test.chi_square_p_value),
        ]
        for name, test in tests.items()
    ]
    header = ["Statistic", "Orders outcomes by", "Value", "p-value", "χ² approximation"]
    text_table(header, rows, "The three statistics", words=2)
    st.markdown(
        "They differ in which outcomes count as further from θ than y, so choose one before you "
        "see the counts. The third's value is −2\xa0log[p(y)/p(mode)].\n\n"
        r"$G^2 = 2\,[\log L(y/n) - \log L(\theta)]$ compares θ with the **saturated model**, in "
        "which each category has its observed share. Added up over groups, it is the regression's "
        "**deviance**."
    )


def _pair(test: GoodnessOfFit, *names: str) -> list[int]:
    """Two different categories: at first, the two largest."""
    labels = test.null.labels[:1000]
    largest = (-test.counts[:1000]).argsort(kind="stable")[:2].tolist()
    looks: dict[str, Any] = {"label_visibility": "visible", "width": 200}
    is_taken = session.current().settings.get("second") == str(largest[0] + 1)
    first = settings.category(names[0], "first", labels, largest[is_taken], **looks)
    usual = largest[first == largest[0]]
    return [first, settings.category(names[1], "second", labels, usual, first, **looks)]


def lead(given: Answer) -> None:
    test, alpha = given.test, given.options.alpha
    with frame.option_row():
        first, second = _pair(test, "The lead of", "over")
    difference = difference_interval(test.counts, first, second, 1 - alpha)
    names = test.null.labels[first], test.null.labels[second]
    live_chart(figures.lead_chart(difference, names, alpha), "lead")


def likelihood(given: Answer) -> None:
    test, pair = given.test, [0, 1]
    if len(test.counts) < 3:
        raise InputError("The triangle needs three categories. With two, see the Lead tab.")
    with st.container(key="pair-messages", horizontal=True):
        if len(test.counts) > 3:
            pair = _pair(test, "Left corner", "Right corner")
    live_chart(likelihood_chart(test, pair, given.options.alpha), "likelihood")


def _study(theta: list[float], truth: list[float], options: Options, seed: int) -> Study:
    return Study(theta, truth, options.alpha, options.statistic, options.fitted, seed)


def power(given: Answer) -> None:
    with frame.option_row():
        typed = settings.text(
            "Suppose that the true θ is",
            "truth",
            given.problem.some_alternative,
            placeholder="the observed shares",
        )
        targets = [0.5, 0.8, 0.9, 0.95, 0.99]
        target = settings.choice("Target power", "target", targets, 0.8, width=110)
    theta, truth = given.problem.alternative(typed)
    study = remembered_call(_study, theta.tolist(), truth.tolist(), given.options, given.seed)
    with st.container(key="power-messages"), _progress(given.problem):
        now: Power = remembered_call(Study.power, study, given.test.null.n)
        needed = remembered_call(Study.trials, study, target)
    live_chart(power_chart(study, now, needed, target), "power")
