"""The What if page's views."""

from markupsafe import Markup

from multinom_core import InputError
from multinom_core.events.answer import Answer, answer, simulate
from multinom_core.events.needed import first_reaching
from multinom_core.events.outcomes import outcome_text
from multinom_core.numerics.budget import FULL_BUDGET
from multinom_ui import chances, markup, text
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.plotting.windows import whole_window
from multinom_ui.state import links
from multinom_ui.state.model import Model
from multinom_ui.state.store import remembered
from multinom_ui.what_if.charts import curve_chart, shaded_bars, shaded_outcomes
from multinom_ui.what_if.curves import against_n, against_theta
from multinom_ui.what_if.link import WhatIfLink
from multinom_ui.what_if.profile import membership, profile

_LARGEST_TRIANGLE = 30
_CHECK_DRAWS = 100_000


@remembered
def _answer(model: Model) -> Answer:
    return answer(model.distribution, model.question, model.seed)


def _chance(model: Model) -> Headline:
    found = _answer(model)
    return Headline(chances.method(found), chances.decimal(found), chances.in_words(found))


def _read_as(model: Model, more: str = "") -> Markup:
    return markup.paragraph(f"Read as: {text.short(_answer(model).event, 300)}. {more}")


def shaded(link: WhatIfLink) -> Picture:
    """The event on the pmf."""
    model = link.model
    distribution, question = model.distribution, model.question
    headline = _chance(model)
    if len(distribution.theta) == 3 and distribution.n <= _LARGEST_TRIANGLE:
        window = whole_window(distribution)
        shading = membership(distribution, question, window.outcomes)
        chart = shaded_outcomes(distribution, window, *shading)
    else:
        bars = profile(distribution, question, model.seed)
        chart = shaded_bars(bars, question.condition is not None)
    return Picture([headline], _read_as(model), chart)


@remembered
def _needed(model: Model, target: float) -> tuple[int, str]:
    try:
        found = first_reaching(model.distribution.theta, model.question, target, FULL_BUDGET / 2)
    except InputError as error:
        return 0, str(error)
    return found.n, "" if found.only_rises else "The chance need not rise steadily."


def trials(link: WhatIfLink) -> Picture:
    """The probability against n, and the n that reaches the target."""
    model, target = link.model, link.target
    distribution, question = model.distribution, model.question
    if question.fixes_n:
        raise InputError("One outcome fixes n. Ask about an event, such as a count being large.")
    needed, remark = _needed(model.with_n(1), target)  # the same for every n
    curve = against_n(distribution, question, needed, model.seed)
    marks = {float(distribution.n): f"now: {distribution.n:,}", float(needed): f"needs {needed:,}"}
    summary = "Each point is the same question with another number of trials."
    return Picture(
        [
            Headline(
                f"The chance first reaches {target:g} at",
                f"n = {needed:,}" if needed else "no n found",
            ),
            Headline(f"At n = {distribution.n:,} it is", chances.decimal(_answer(model))),
        ],
        _read_as(model, remark),
        curve_chart(curve, "trials n", target, marks, summary, "trials n"),
    )


def one_theta(link: WhatIfLink) -> Picture:
    """The probability against one θ."""
    model = link.model
    now, name = float(model.distribution.theta[link.vary]), model.distribution.labels[link.vary]
    curve = against_theta(model.distribution, model.question, link.vary, model.seed)
    summary = f"As θ of {name} moves, the other categories keep their proportions."
    marks = {now: f"now: {text.share(now)}"}
    chart = curve_chart(
        curve, f"θ of {text.plotly(name)}", link.target, marks, summary, f"θ of {name}"
    )
    return Picture([_chance(model)], _read_as(model), chart)


def check(link: WhatIfLink) -> Picture:
    """The answer beside the event's share of random outcomes."""
    model = link.model
    try:
        # Not the model's own seed, whose draws a simulated answer has already used.
        found = simulate(model.distribution, model.question, _CHECK_DRAWS, model.seed ^ 1)
    except InputError as error:
        return Picture([_chance(model)], notes=markup.paragraph(str(error), "error"))
    assert found.interval
    agrees = found.interval[0] <= _answer(model).value <= found.interval[1]
    verdict = "holds the answer" if agrees else "misses the answer, as it will for 1 seed in 20"
    share = Headline(
        "Share of simulated outcomes", chances.decimal(found), f"{found.hits:,} of {found.draws:,}"
    )
    return Picture(
        [share, _chance(model)],
        notes=_read_as(model)
        + markup.prose(f"{chances.method(found)}, which **{verdict}**.")
        + markup.anchor("Simulation", "Watch it converge", links.to_query(model)),
    )


def python(link: WhatIfLink) -> Picture:
    """A script that gives the same answer."""
    model = link.model
    return Picture(
        [_chance(model)], _read_as(model), notes=markup.code(script(model, _answer(model)))
    )


def script(model: Model, found: Answer) -> str:
    """Python for the question. Users' text appears only as string literals."""
    distribution, event = model.distribution, model.event or outcome_text(model.outcome)
    theta, parser = f"parse_theta({model.texts['theta']!r})", "parse_theta, "
    if len(set(distribution.theta)) == 1 < len(distribution.theta):
        theta, parser = f"[1 / {len(distribution.theta)}] * {len(distribution.theta)}", ""
    labels = f", labels={list(distribution.labels)!r}" if "labels" in links.to_query(model) else ""
    seed = f", rng={model.seed}" if found.method == "simulated" else ""
    return (
        f"from multinom_core import Multinomial, {parser}probability\n\n"
        f"model = Multinomial({distribution.n}, {theta}{labels})\n"
        f"answer = probability(model, {event!r}{seed})\n"
        "print(answer.value, answer.method)"
    )
