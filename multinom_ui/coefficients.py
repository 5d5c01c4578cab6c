"""A fit in words and as a table for reading, for the page and the command alike."""

import pandas as pd

from multinom_core import LogitFit


def headline(fit: LogitFit) -> str:
    """How the model was fitted, and how well."""
    method = "Firth's penalised fit" if fit.method == "firth" else "Maximum likelihood"
    line = f"{method} on {fit.observations:,} cases: log-likelihood {fit.log_likelihood:,.3f}"
    if fit.method == "firth":
        return line + "."
    return f"{line}, deviance {fit.deviance:,.3f} on {fit.df_residual:,} df."


def readable_coefficients(fit: LogitFit) -> pd.DataFrame:
    """The coefficients as text, to the digits that a reader uses."""
    rows = [
        {
            "Category": row["category"],
            "Term": row["term"],
            "Estimate": _number(row["estimate"]),
            "SE": _number(row["se"]),
            "z": f"{round(row['z'], 2) + 0.0:.2f}",
            "p": "< 0.001" if row["p_value"] < 0.001 else f"{row['p_value']:.3f}",
            "Odds ratio (95% interval)": ""
            if row["term"] == "Intercept"
            else f"{_ratio(row['odds_ratio'])} ({_ratio(row['odds_ratio_lower'])} to "
            f"{_ratio(row['odds_ratio_upper'])})",
        }
        for row in fit.coefficients.to_dict("records")
    ]
    return pd.DataFrame(rows)


def _number(value: float) -> str:
    return f"{value:.4f}" if 0.001 <= abs(value) < 1e6 else f"{value:.3g}"


def _ratio(value: float) -> str:
    if not 1e-99 < value < 1e99:
        return "over 1e+99" if value > 1 else "under 1e-99"
    return f"{value:.3f}" if 0.01 <= value < 1000 else f"{value:.3g}"
