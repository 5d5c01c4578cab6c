"""Users' text made harmless for each place that would interpret it, and numbers made readable."""

import csv
import html
import io
import math
import re
from collections.abc import Iterable
from decimal import Decimal

from multinom_core import Multinomial
from multinom_core.arrays import Floats, Ints
from multinom_core.theta import exact_text

Columns = Iterable[tuple[object, Iterable[object]]]

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def markdown(text: str) -> str:
    """Text that Streamlit's Markdown shows as it is.

    Links, emoji and arrows are found after backslashes are gone, so a word joiner breaks them up.
    """
    joined = re.sub(r"(?i)(www|@|:(?=\S)|[-<>~](?=[-=>]))", "\\1\u2060", " ".join(text.split()))
    return re.sub(r"([!#$&*<>\[\\\]_`|~]|^[-+]|(?<=\d)[.)](?= ))", r"\\\1", joined)


def short(text: str, most: int) -> str:
    """The text, cut to at most this length."""
    return text if len(text) <= most else text[: most - 1] + "…"


def plotly(text: str, most: int = 28) -> str:
    """Text that Plotly shows as it is, cut to a length that a chart has room for."""
    return html.escape(short(text, most), quote=False).replace("%{", "%&#123;")


def csv_text(columns: Columns) -> str:
    """Named columns as CSV, in which no text becomes a formula when a spreadsheet opens it."""

    def inert(cell: object) -> object:
        is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if is_formula else cell

    output = io.StringIO()
    rows = zip(*([name, *values] for name, values in columns), strict=True)
    csv.writer(output).writerows(map(inert, row) for row in rows)
    return "\ufeff" + output.getvalue()  # the mark makes Excel read UTF-8


def from_log(log_value: float, digits: int = 7) -> str:
    """The number with this log, even where a float could not hold it.

    >>> from_log(math.log(7920)), from_log(-6931.471805599454)
    ('7920', '5.012373 × 10⁻³⁰¹¹')
    """
    if log_value == -math.inf:
        return "0"
    exponent, fraction = divmod(log_value / math.log(10), 1)
    if -4 <= exponent < 7:
        return format(Decimal(f"{math.exp(log_value):.{digits}g}"), "f")
    # A long exponent uses up the log's digits, and leaves fewer for the mantissa.
    reliable = max(min(digits, 14 - len(str(int(abs(exponent))))), 1)
    mantissa = f"{10**fraction:.{reliable}g}"
    if float(mantissa) == 10:
        mantissa, exponent = "1", exponent + 1
    return f"{mantissa} × 10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def significant(value: float, digits: int = 7) -> str:
    """A number that is not negative, in the form of `from_log`."""
    return from_log(math.log(value), digits) if value else "0"


def probability(log_value: float, is_certain: bool = False, digits: int = 7) -> str:
    """A probability from its log. One that only rounds to 1 is not shown as 1."""
    text = from_log(log_value, digits)
    return f"over 0.{'9' * digits}" if text == "1" and not is_certain else text


def p_value(value: float) -> str:
    """Three digits, and never a 0 or a 1 that is only rounding.

    >>> p_value(0.020344), p_value(0.99999), p_value(0.0)
    ('0.0203', '> 0.999', '< 10⁻³⁰⁰')
    """
    if value < 1e-300:
        return "< 10⁻³⁰⁰"
    return "> 0.999" if 0.9995 <= value < 1 else significant(value, 3)


def percent(level: float) -> str:
    """A level, such as α or 1 − α, with all of its digits."""
    return f"{100 * level:g}%"


def pmf(distribution: Multinomial, counts: Ints) -> str:
    """The probability of one outcome."""
    return probability(distribution.logpmf(counts), distribution.is_certain)


def number(value: float) -> str:
    """Four digits, or all those before the point."""
    digits = f"{value:,.0f}" if 9999.5 <= abs(value) < math.inf else f"{value:.4g}"
    return digits.replace("inf", "∞").replace("-", "−")


def share(value: float) -> str:
    """One θ: exact if that is short, and otherwise to four digits."""
    exact = exact_text(value)
    if len(exact) <= 7:
        return exact
    return "≈1" if value >= 0.99995 else f"{value:.4g}"


def shares(theta: Floats, most: int = 8) -> str:
    """The whole of θ, in brackets."""
    return outcome(map(share, theta.tolist()), most)


def parameters(distribution: Multinomial, most: int = 8) -> str:
    """n and θ in a phrase."""
    return f"n = {distribution.n:,} and θ = {shares(distribution.theta, most)}"


def outcome(counts: Iterable[object], most: int = 8) -> str:
    """An outcome for display, with the middle of a long one left out."""
    words = [str(count) for count in counts]
    return f"({', '.join(words if len(words) <= most else [*words[:3], '…', words[-1]])})"
