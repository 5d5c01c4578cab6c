"""The pmf's formula with the numbers filled in."""

import re
from collections.abc import Callable

from markupsafe import Markup

from multinom_core import Multinomial
from multinom_core.arrays import Ints
from multinom_ui import markup, text

_MOST_FACTORS = 6
_ORDINARY_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def pmf_working(distribution: Multinomial, counts: Ints, with_result: bool = False) -> Markup:
    """The formula in parts, which wrap on a narrow screen. It holds no labels."""
    parts = list(pmf_latex(distribution, counts))
    if with_result:
        parts.append(rf"\mathbf{{{latex(text.from_log(distribution.logpmf(counts)))}}}")
    steps = (markup.formula(f"{{}}= {part}" if place else part) for place, part in enumerate(parts))
    return Markup("<p>{}</p>").format(Markup(" ").join(steps))


def pmf_latex(distribution: Multinomial, counts: Ints) -> tuple[str, str]:
    """The formula with the counts and θ in it, and then its two factors worked out."""
    factorials = product(lambda j: f"{counts[j]}!", len(counts), r"\,")
    theta = distribution.theta
    powers = product(lambda j: f"{_base(theta[j])}^{{{counts[j]}}}", len(counts), r" \cdot ")
    log_orderings, log_each = distribution.log_factors(counts)
    formula = rf"\dfrac{{{distribution.n}!}}{{{factorials}}} \cdot {powers}"
    numbers = (
        rf"\underbrace{{{latex(text.from_log(log_orderings))}}}_{{\text{{orderings}}}} \cdot "
        rf"\underbrace{{{latex(text.from_log(log_each))}}}_{{\text{{chance of each}}}}"
    )
    return formula, numbers


def product(factor: Callable[[int], str], size: int, between: str) -> str:
    """A factor for each category, with the middle of a long product left out."""
    if size <= _MOST_FACTORS:
        return between.join(map(factor, range(size)))
    return between.join([*map(factor, range(3)), r"\cdots", factor(size - 1)])


def _base(theta: float) -> str:
    shown = text.share(theta).replace("≈", r"\approx ")
    if "/" in shown:
        return r"\left(\tfrac{{{}}}{{{}}}\right)".format(*shown.split("/"))
    plain = re.fullmatch(r"[\d.]+", shown)
    return shown if plain else "({})".format(re.sub(r"e-0?(\d+)", r" \\times 10^{-\1}", shown))


def latex(number: str) -> str:
    """A number from `text.from_log`, for a formula."""
    return re.sub(r"× 10(.+)", r"\\times 10^{\1}", number.translate(_ORDINARY_DIGITS))
