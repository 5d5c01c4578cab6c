"""A fit in words and as a table for reading, for the page and the command alike."""

from multinom_core import LogitFit

HEADER = "Category", "Term", "Estimate", "SE", "z", "p", "Odds ratio", "95% interval"


def headline(fit: LogitFit) -> str:
    """How the model was fitted, and how well."""
    method = "Firth's penalised fit" if fit.method == "firth" else "Maximum likelihood"
    line = f"{method} on {fit.observations:,} cases: log-likelihood {fit.log_likelihood:,.3f}"
    if fit.method == "firth":
        return line + "."
    return f"{line}, deviance {fit.deviance:,.3f} on {fit.df_residual:,} df."


def coefficient_rows(fit: LogitFit) -> list[list[str]]:
    """The coefficients as text under HEADER, to the digits that a reader uses."""
    rows = []
    for row in fit.coefficients.to_dict("records"):
        odds, lower, upper = (_ratio(row[f"odds_ratio{end}"]) for end in ("", "_lower", "_upper"))
        rows.append(
            [
                *(
                    row["category"],
                    row["term"],
                    _number(row["estimate"] if abs(row["z"]) > 1e-8 else 0),
                    _number(row["se"]),
                ),
                f"{row['z']:z.2f}",
                "< 0.001" if row["p_value"] < 0.001 else f"{row['p_value']:.3f}",
                *(["", ""] if row["term"] == "Intercept" else [odds, f"{lower} to {upper}"]),
            ]
        )
    return rows


def _number(value: float) -> str:
    return f"{value:.4f}" if 0.001 <= abs(value) < 1e6 or value == 0 else f"{value:.3g}"


def _ratio(value: float) -> str:
    if not 1e-99 < value < 1e99:
        return "over 1e+99" if value > 1 else "under 1e-99"
    return f"{value:.3f}" if 0.01 <= value < 1000 else f"{value:.3g}"
