"""A test's result in words, for the page and the command alike."""

from multinom_core.errors import counted, quote_all
from multinom_core.inference.goodness import GoodnessOfFit
from multinom_core.inference.homogeneity import Homogeneity
from multinom_core.inference.power import Power
from multinom_core.inference.statistics import rejects
from multinom_ui import text

STATISTIC_NAMES = {"pearson": "X²", "likelihood_ratio": "G²", "probability": "Probability"}
SYMBOLS = {**STATISTIC_NAMES, "probability": "−2 log[p(y)/p(mode)]"}
METHODS = {
    "exact": "exact",
    "simulated": "simulated",
    "conservative": "conservative",
    "numerical": "numerical",
    "chi-square": "from χ²",
}
SUBJECTS = {
    "equal": "equal shares",
    "benford": "Benford's law",
    "hardy-weinberg": "Hardy–Weinberg equilibrium",
}


def p_value(test: GoodnessOfFit) -> str:
    """The test's p-value, or a bound where its method cannot give the digits."""
    if test.impossible:
        return "0"
    if test.interval and not test.interval[0]:
        return f"< {text.p_value(test.interval[1])}"
    if test.method == "chi-square" and test.p_value < 1e-4:
        return "< 0.001"  # so far out, χ² can be wrong by many powers of ten
    return text.p_value(test.p_value)


def conclusion(test: GoodnessOfFit, hypothesis: str, alpha: float) -> str:
    """One sentence. A test can count against a hypothesis, but never for it."""
    subject, level = SUBJECTS.get(hypothesis, "this θ"), text.percent(alpha)
    if test.impossible:
        return f"The counts rule out {subject}, which gives {quote_all(test.impossible)} no chance."
    if test.interval and test.interval[0] <= alpha < test.interval[1]:
        return f"The simulated p-value is too close to {level} to tell on which side of it p lies."
    if test.method == "conservative" and test.chi_square_p_value <= alpha < test.p_value:
        return f"With a fitted θ, these counts are too small to tell whether p is below {level}."
    is_evidence = rejects(test.p_value, alpha)
    if isinstance(test, Homogeneity):
        if is_evidence:
            return (
                f"At the {level} level, the groups differ: with one θ for all, their shares would "
                "seldom lie this far apart."
            )
        return (
            f"At the {level} level, the counts are consistent with one θ for all the groups, "
            "though the groups may still differ."
        )
    if is_evidence:
        return (
            f"At the {level} level, the counts are evidence against {subject}, under which they "
            "would seldom fall this far from the expected counts."
        )
    return (
        f"At the {level} level, the counts are consistent with {subject}, though other values of θ "
        "may fit them as well."
    )


def statistic(test: GoodnessOfFit) -> str:
    """The statistic's value and its degrees of freedom."""
    degrees = f"{test.df:,} df"
    if test.fitted_parameters and not isinstance(test, Homogeneity):
        degrees += f" after {counted(test.fitted_parameters, 'fitted parameter')}"
    return f"{SYMBOLS[test.statistic_name]} = {text.number(test.statistic)} on {degrees}"


def details(test: GoodnessOfFit) -> list[str]:
    """How p was found, and the effect size."""
    parts = []
    if test.interval:
        lower, upper = (text.p_value(bound) if bound else "0" for bound in test.interval)
        parts.append(
            f"95% interval for p from {test.draws:,} simulated samples: {lower} to {upper}"
        )
    if test.method != "chi-square" and not test.impossible:
        parts.append(f"χ² approximation: {text.p_value(test.chi_square_p_value)}")
    if test.method == "conservative":
        parts.append("an expected count is under 5, so p treats θ as fixed in advance")
    return [*parts, f"effect size w = {test.effect_size:.2g}".replace("inf", "∞")]


def shared_statistic(test: GoodnessOfFit) -> str:
    """The statistic that `test.shares` divides up."""
    return "X²" if test.statistic_name == "pearson" else "G²"


def power_value(result: Power) -> str:
    """A power, to the digits that its method is good for."""
    if result.method == "exact":
        return "over 99.9%" if result.value >= 0.9995 else f"{result.value:.1%}"
    if 0.005 <= result.value < 0.995:
        return f"{result.value:.0%}"
    return "over 99%" if result.value > 0.5 else "under 1%"


def trials_text(needed: Power) -> str:
    """The n for a target power."""
    return f"about {needed.n:,} trials" if needed.about else f"n = {needed.n:,}"
