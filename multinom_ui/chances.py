"""An answer in the three ways that people say it. Only what is impossible or certain is 0 or 1."""

import math

from multinom_core.events.answer import Answer
from multinom_core.events.expectation import Expectation
from multinom_core.urn import Distribution, Urn
from multinom_ui import text


def decimal(answer: Answer) -> str:
    """The probability."""
    if not answer.interval:
        return text.probability(answer.log_value, answer.is_certain)
    low, high = answer.interval
    places = _places(low, high)
    if answer.hits in (0, answer.draws):
        return f"over {low:.{places}f}" if answer.hits else f"below {high:.{places}f}"
    return f"≈ {answer.value:.{places}f}"


def in_words(answer: Answer) -> str:
    """The percentage, and "about 1 in k"."""
    if answer.is_certain or answer.log_value == -math.inf:
        return "100% · certain" if answer.is_certain else "0% · impossible"
    if answer.interval and answer.hits in (0, answer.draws):
        return f"{'failed' if answer.hits else 'happened'} in none of {answer.draws:,} samples"
    percent = text.from_log(answer.log_value + math.log(100), 4 if answer.value > 0.99 else 3)
    percent = "over 99.99" if percent == "100" else percent
    if answer.value <= 0.8:
        return f"{percent}% · about 1 in {rough(-answer.log_value)}"
    if answer.log_complement is None:
        return f"{percent}%"
    return f"{percent}% · fails about 1 in {rough(-answer.log_complement)}"


def mean(found: Expectation) -> str:
    """A quantity's mean, to no more digits than are known."""
    if found.interval:
        return f"≈ {found.mean:.{_places(*found.interval)}f}".replace("-", "−")
    # Terms that cancel leave a rounding error, which is no part of the mean.
    value = 0 if abs(found.mean) < 1e-13 * found.sd else found.mean
    return (f"{value:,.0f}" if abs(value) >= 9_999_999.5 else f"{value:,.7g}").replace("-", "−")


def both_ways(distribution: Distribution) -> list[Distribution]:
    """The distribution, and after an urn the same with replacement: the gap is worth seeing."""
    if isinstance(distribution, Urn):
        return [distribution, distribution.with_replacement]
    return [distribution]


def assumption(distribution: Distribution) -> str:
    """How the trials are taken to be made."""
    return "without replacement" if isinstance(distribution, Urn) else "with independent trials"


def method(answer: Answer | Expectation) -> str:
    """Whether it is exact, and if not, how good it is."""
    if not answer.interval:
        return "Exact"
    low, high = answer.interval
    places = _places(low, high)
    return f"Simulated, 95% interval {low:.{places}f} to {high:.{places}f}"


def rough(log_value: float, digits: int = 2) -> str:
    """A count from its log, to a few digits.

    >>> rough(math.log(60_329.6), 4), rough(math.log(1.94)), rough(100)
    ('60,330', '1.9', '2.7 × 10⁴³')
    """
    if log_value > math.log(1e12):
        return text.from_log(log_value, 2)
    value = float(f"{math.exp(log_value):.{digits}g}")
    return f"{value:.2g}" if value < 10 and digits <= 2 else f"{math.ceil(value):,}"


def _places(low: float, high: float) -> int:
    """The decimal places that show two digits of an interval's half-width."""
    return max(1 - math.floor(math.log10((high - low) / 2 or 1)), 0)
