"""The pmf's formula with the numbers filled in."""

import re
from collections.abc import Sequence

from multinom_core import Multinomial
from multinom_core.arrays import Ints
from multinom_ui import text

_MOST_FACTORS = 6
_ORDINARY_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def pmf_working(distribution: Multinomial, counts: Ints) -> str:
    """Markdown with inline mathematics, which wraps on a narrow screen. It holds no labels."""
    shown = range(len(counts)) if len(counts) <= _MOST_FACTORS else (0, 1, 2, len(counts) - 1)
    factorials = _elided([f"{counts[j]}!" for j in shown], len(counts), r"\,")
    powers = [f"{_base(distribution.theta[j])}^{{{counts[j]}}}" for j in shown]
    log_orderings, log_each = distribution.log_factors(counts)
    product = _elided(powers, len(counts), r" \cdot ")
    formula = rf"\dfrac{{{distribution.n}!}}{{{factorials}}} \cdot {product}"
    numbers = (
        rf"\underbrace{{{_latex(text.from_log(log_orderings))}}}_{{\text{{orderings}}}} \cdot "
        rf"\underbrace{{{_latex(text.from_log(log_each))}}}_{{\text{{chance of each}}}}"
    )
    return f"${formula}$ ${{}}= {numbers}$"


def _elided(factors: Sequence[str], total: int, between: str) -> str:
    return between.join(
        factors if len(factors) == total else [*factors[:-1], r"\cdots", factors[-1]]
    )


def _base(theta: float) -> str:
    shown = text.share(theta).replace("≈", r"\approx ")
    if "/" in shown:
        return r"\left(\tfrac{{{}}}{{{}}}\right)".format(*shown.split("/"))
    plain = re.fullmatch(r"[\d.]+", shown)
    return shown if plain else "({})".format(re.sub(r"e-0?(\d+)", r" \\times 10^{-\1}", shown))


def _latex(number: str) -> str:
    return re.sub(r"× 10(.+)", r"\\times 10^{\1}", number.translate(_ORDINARY_DIGITS))
