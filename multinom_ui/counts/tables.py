"""A test in numbers, for the page and the command alike: a row for each category, or each cell."""

from itertools import islice, product
from typing import Any

from multinom_core.inference.goodness import GoodnessOfFit
from multinom_core.inference.homogeneity import Homogeneity
from multinom_core.inference.intervals import goodman_bounds
from multinom_ui import text
from multinom_ui.counts.verdict import shared_statistic


def numbers(test: GoodnessOfFit, alpha: float, most: int) -> tuple[list[str], list[list[str]], int]:
    """A header, the first rows, and how many of the columns hold words."""
    if isinstance(test, Homogeneity):
        return *_cell_table(test, most), 2
    return *_category_table(test, alpha, most), 1


def _category_table(
    test: GoodnessOfFit, alpha: float, most: int
) -> tuple[list[str], list[list[str]]]:
    header = ["Category", "Observed", "Expected", "θ", "y/n", f"{text.percent(1 - alpha)} interval"]
    header += ["Residual", f"Share of {shared_statistic(test)}"]
    estimates, lower, upper = goodman_bounds(test.counts, 1 - alpha)
    expected, residuals, shares, number = test.expected, test.residuals, test.shares, text.number
    return header, [
        [
            label,
            f"{test.counts[j]:,}",
            number(expected[j]),
            text.share(float(test.null.theta[j])),
            number(estimates[j]),
            f"{number(lower[j])} to {number(upper[j])}",
            _residual(residuals[j]),
            f"{shares[j]:.1%}",
        ]
        for j, label in enumerate(test.null.labels[:most])
    ]


def cell_columns(test: Homogeneity) -> dict[str, Any]:
    """Columns with a row for each cell of the table."""
    groups, labels = zip(*product(test.groups, test.null.labels), strict=True)
    tables = {
        "Observed": test.counts,
        "Expected": test.expected,
        "Share of the group": test.row_shares,
        "Residual": test.residuals,
        f"Share of {shared_statistic(test)}": test.shares,
    }
    flat = {name: each.ravel().tolist() for name, each in tables.items()}
    return {"Group": groups, "Category": labels, **flat}


def _cell_table(test: Homogeneity, most: int) -> tuple[list[str], list[list[str]]]:
    columns = cell_columns(test)
    rows = islice(zip(*columns.values(), strict=True), most)
    return list(columns), [
        [group, label, f"{y:,}", text.number(e), f"{own:.1%}", _residual(residual), f"{share:.1%}"]
        for group, label, y, e, own, residual, share in rows
    ]


def _residual(value: float) -> str:
    return text.number(round(value, 2) + 0.0)  # never −0
