"""The What if page's views."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from markupsafe import Markup

from multinom_core import Expectation, InputError, Urn
from multinom_core.events.answer import Answer, answer, simulate
from multinom_core.events.expectation import moments
from multinom_core.events.grammar import parse_any, parse_question
from multinom_core.events.needed import first_reaching
from multinom_core.events.tree import MAX, MIN, QuantityQuestion
from multinom_core.events.waiting import mean_wait
from multinom_core.events.wording import QUANTITY_WORDS
from multinom_core.numerics.budget import FULL_BUDGET, SECOND
from multinom_core.urn import Distribution, with_trials
from multinom_ui import chances, markup, text
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.plotting.windows import whole_window
from multinom_ui.state import model_query
from multinom_ui.state.store import remembered
from multinom_ui.what_if import scripts
from multinom_ui.what_if.charts import curve_chart, shaded_bars, shaded_outcomes
from multinom_ui.what_if.curves import against_n, against_theta
from multinom_ui.what_if.link import WhatIfLink
from multinom_ui.what_if.profile import membership, profile

_LARGEST_TRIANGLE = 30
_CHECK_DRAWS = 100_000
_WAIT_TOLERANCE = 1e-6  # enough for the four digits that are shown


@remembered
def _solved(distribution: Distribution, typed: str, seed: int) -> Answer | Expectation:
    question = parse_any(typed, distribution)
    if isinstance(question, QuantityQuestion):
        return moments(distribution, question, seed)
    return answer(distribution, question, seed)


def _answer(link: WhatIfLink) -> Answer | Expectation:
    return _solved(link.distribution, link.text, link.model.seed)


def _answers(link: WhatIfLink) -> list[Headline]:
    """The answer, under its assumption. An urn's has that for independent trials beside it."""

    def headline(distribution: Distribution) -> Headline:
        found = _solved(distribution, link.text, link.model.seed)
        label = f"{chances.method(found)}, {chances.assumption(distribution)}"
        label += f" from {distribution.size:,}" if isinstance(distribution, Urn) else ""
        if isinstance(found, Answer):
            return Headline(label, chances.decimal(found), chances.in_words(found))
        return Headline(label, f"mean {chances.mean(found)}", f"SD {text.number(found.sd)}")

    return [headline(each) for each in chances.both_ways(link.distribution)]


def _read_as(link: WhatIfLink, more: str = "") -> Markup:
    found = _answer(link)
    words = found.event if isinstance(found, Answer) else found.quantity
    is_impossible = isinstance(found, Answer) and found.log_value == -math.inf
    if is_impossible and any(QUANTITY_WORDS[what] in words for what in (MAX, MIN)):
        more += " For the trials’ own values, such as dice rolls, write highest or lowest."
    return markup.paragraph(f"Read as: {text.short(words, 300)}. {more}")


def shaded(link: WhatIfLink) -> Picture:
    """The event on the pmf, or the quantity's distribution."""
    distribution, question, found = link.distribution, link.question, _answer(link)
    fits_triangle = len(distribution.theta) == 3 and distribution.n <= _LARGEST_TRIANGLE
    if fits_triangle and not isinstance(question, QuantityQuestion):
        window = whole_window(link.model.distribution)
        if isinstance(distribution, Urn):
            window = replace(window, pmf=distribution.pmf(window.outcomes))
        shading = membership(distribution, question, window.outcomes)
        chart = shaded_outcomes(link.model.distribution, window, *shading)
    else:
        bars = profile(distribution, question, link.model.seed)
        mean = found.mean if isinstance(found, Expectation) else None
        chart = shaded_bars(bars, question.condition is not None, mean)
    return Picture(_answers(link), _read_as(link), chart)


@remembered
def _needed(distribution: Distribution, typed: str, target: float, steps: float) -> tuple[int, str]:
    question = parse_question(typed, distribution)
    try:
        found = first_reaching(distribution, question, target, steps)
    except InputError as error:
        return 0, str(error)
    return found.n, "" if found.only_rises else "The chance need not rise steadily."


@remembered
def _wait(distribution: Distribution, typed: str, steps: float) -> str:
    with suppress(InputError):
        question = parse_question(typed, distribution)
        return f"{text.number(mean_wait(distribution, question, steps, _WAIT_TOLERANCE))} trials"
    return ""


def trials(link: WhatIfLink) -> Picture:
    """The probability against n, the n that reaches the target, and the mean wait."""
    distribution, target = link.distribution, link.target
    question = parse_question(link.text, distribution)
    if question.fixes_n:
        advice = "One outcome fixes n. Ask about an event, such as a count being large."
        return Picture(_answers(link), notes=markup.paragraph(advice, "error"))
    steps = SECOND / 10 if link.is_hurried else FULL_BUDGET / 2
    # At one n, so that what does not depend on it is remembered while n is dragged.
    start = with_trials(distribution, 1)

    def headline(label: str, of: Distribution, value: Callable[[Distribution], str]) -> Headline:
        own, *others = map(value, chances.both_ways(of))
        return Headline(label, own, "".join(f"if put back, {other}" for other in others if other))

    def first_n(each: Distribution) -> str:
        n = _needed(each, link.text, target, steps)[0]
        return f"n = {n:,}" if n else "…" if link.is_hurried else "no n found"

    def chance(each: Distribution) -> str:
        return chances.decimal(answer(each, question, link.model.seed))

    how = chances.assumption(distribution).capitalize()
    headlines = [
        headline(f"{how}, the chance first reaches {target:g} at", start, first_n),
        headline("The mean wait is", start, lambda each: _wait(each, link.text, steps)),
        headline(f"At n = {distribution.n:,} the chance is", distribution, chance),
    ]
    needed, remark = _needed(start, link.text, target, steps)
    curve = against_n(distribution, question, needed, link.model.seed)
    marks = {float(distribution.n): f"now: {distribution.n:,}", float(needed): f"needs {needed:,}"}
    summary = "Each point is the same question with another number of trials."
    return Picture(
        [each for each in headlines if each.value],
        _read_as(link, "" if link.is_hurried and not needed else remark),
        curve_chart(curve, "trials n", target, marks, summary, "trials n"),
    )


def one_theta(link: WhatIfLink) -> Picture:
    """The probability against one θ."""
    distribution = link.distribution
    now, name = float(distribution.theta[link.vary]), distribution.labels[link.vary]
    question = parse_question(link.text, distribution)
    curve = against_theta(distribution, question, link.vary, link.model.seed)
    summary = f"As θ of {name} moves, the other categories keep their proportions."
    if isinstance(distribution, Urn):
        summary = f"The share of {name} moves, and the urn keeps its size."
    marks = {now: f"now: {text.share(now)}"}
    chart = curve_chart(
        curve, f"θ of {text.plotly(name)}", link.target, marks, summary, f"θ of {name}"
    )
    return Picture(_answers(link), _read_as(link), chart)


def check(link: WhatIfLink) -> Picture:
    """The answer beside the same figure from random outcomes."""
    distribution, question, solved = link.distribution, link.question, _answer(link)
    seed = link.model.seed ^ 1  # not the model's own, whose draws a simulated answer has used
    found: Answer | Expectation
    try:
        if isinstance(question, QuantityQuestion):
            found = moments(distribution, question, seed, _CHECK_DRAWS)
            figures = chances.mean(found), f"from {found.draws:,}"
        else:
            found = simulate(distribution, question, _CHECK_DRAWS, seed)
            figures = chances.decimal(found), f"{found.hits:,} of {found.draws:,}"
    except InputError as error:
        return Picture(_answers(link), notes=markup.paragraph(str(error), "error"))
    kind = "Share" if isinstance(found, Answer) else "Mean"
    shown = Headline(f"{kind} of simulated outcomes", *figures)
    assert found.interval
    value = solved.value if isinstance(solved, Answer) else solved.mean
    agrees = found.interval[0] <= value <= found.interval[1]
    verdict = "holds the answer" if agrees else "misses the answer, as it will for 1 seed in 20"
    notes = _read_as(link) + markup.prose(f"{chances.method(found)}, which **{verdict}**.")
    if isinstance(solved, Answer) and not isinstance(distribution, Urn):  # all that page takes
        notes += markup.anchor("Simulation", "Watch it converge", model_query.to_query(link.model))
    return Picture([shown, *_answers(link)], notes=notes)


def python(link: WhatIfLink) -> Picture:
    """Plain NumPy that simulates the answer, beside this library's call."""
    library = scripts.library(link, _answer(link).method == "simulated")
    listings = markup.side_by_side(
        markup.paragraph("NumPy alone, by simulation") + markup.code(scripts.numpy(link)),
        markup.paragraph("This library, as above") + markup.code(library),
    )
    return Picture(_answers(link), _read_as(link), notes=listings)


def r(link: WhatIfLink) -> Picture:
    """Plain R that simulates the answer."""
    try:
        listing = markup.paragraph("R alone, by simulation") + markup.code(scripts.r(link))
    except InputError as error:
        listing = markup.paragraph(str(error), "error")
    return Picture(_answers(link), _read_as(link), notes=listing)
