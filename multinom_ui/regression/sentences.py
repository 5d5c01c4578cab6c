"""A fit in words: its equations, and what each coefficient says."""

import math
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from multinom_core import LogitFit
from multinom_core.errors import quote
from multinom_core.logit.design import Design, Factor, Term
from multinom_core.logit.fit import odds_ratios
from multinom_ui import markup, text
from multinom_ui.regression import wording
from multinom_ui.regression.profile import steps

_MOST_TERMS = 24
_MOST_SYMBOLS = 4


def in_symbols(fit: LogitFit) -> Markup:
    """The model by name, and as one equation for any category j."""
    terms = [
        Markup("+ β<sub>{}j</sub> <i>{}</i>").format(place, text.short(name, 30))
        for place, name in enumerate(fit.design.names[1:], start=1)
    ]
    what = f"Nominal logistic regression: for each category j but {quote(fit.reference)},"
    equation = _equation("j", fit.reference, [Markup("β<sub>0j</sub>"), *terms], _MOST_SYMBOLS)
    return markup.paragraph(what, "small") + equation


def equations(fit: LogitFit) -> Markup:
    """A line for each category but the reference."""
    lines = Markup()
    for category, table in fit.coefficients.groupby("category", sort=False):
        intercept, *rows = table.head(_MOST_TERMS + 1).itertuples()
        terms = [
            Markup("{} {} <i>{}</i>").format(
                "−" if value[0] == "-" else "+", value.lstrip("-"), term
            )
            for value, term in ((wording.estimate(row), row.term) for row in rows)
        ]
        first = wording.estimate(intercept).replace("-", "−")
        lines += _equation(str(category), fit.reference, [first, *terms], _MOST_TERMS)
    return Markup('<div class="equations" tabindex="0">{}</div>').format(lines)


def _equation(category: str, reference: str, terms: list[str], most: int) -> Markup:
    odds = Markup("log(θ<sub>{}</sub> / θ<sub>{}</sub>) =").format(category, reference)
    parts = [odds, *terms[:most], *(["+ …"] if terms[most:] else [])]
    spans = Markup(" ").join(map(Markup("<span>{}</span>").format, parts))
    return Markup('<p class="equation">{}</p>').format(spans)


def odds_ratios_by_step(fit: LogitFit) -> pd.DataFrame:
    """Odds ratios for each number's step in place of one unit. `label` names such a step."""
    design, table, step = fit.design, fit.coefficients, steps(fit)
    sizes = [[step[name] for name, _ in term if step[name] != 1] for term in design.terms]
    labels = [
        f"{name} (per {' × '.join(f'{size:,g}' for size in each)})" if each else name
        for name, each in zip(design.names, sizes, strict=True)
    ]
    scale = np.tile([math.prod(each) for each in sizes], len(fit.others))
    ratios = odds_ratios(*(table[["estimate", "se"]].to_numpy().T * scale))
    return fit.valid(table[["category", "term"]].assign(label=labels * len(fit.others), **ratios))


def meaning(fit: LogitFit, term: Term, row: Any) -> str:
    """A plain sentence for one row of `odds_ratios_by_step`."""
    design = fit.design
    odds = f"the odds of {quote(row.category)} against {quote(fit.reference)}"
    size = wording.ratio(row.odds_ratio)
    if fit.method == "ml":
        size += f" (95% interval {wording.odds_interval(row)})"
    if not term:
        where = _at_baseline(design, list(design.levels))
        return f"{f'Where {where}' if where else 'Over all cases'}, {odds} are {size}."
    names = {name for name, _ in term}
    partners = [
        n for effect in design.effects if names < set(effect) for n in effect if n not in names
    ]
    first, *rest = (_change(fit, factor) for factor in term)
    if rest:
        claim = f"{first} multiplies {odds} by some factor. "
        claim += f"With {' and with '.join(rest)}, that factor is multiplied by {size}"
    else:
        claim = f"{first} multiplies {odds} by {size}"
    claim += f", where {_at_baseline(design, partners)}" * bool(partners)
    claim += ", with the other predictors held fixed" * bool(
        set(design.levels) - names - set(partners)
    )
    claim = claim[0].upper() + claim[1:]
    if fit.method == "firth":
        return f"{claim}. This is Firth's estimate. {wording.NO_WALD}"
    if row.odds_ratio_lower <= 1 <= row.odds_ratio_upper:
        return f"{claim}. The interval includes 1, so the data also fit no association at all."
    return (
        f"{claim}. The interval leaves out 1: if the true factor were 1, under 5% of samples would "
        "give an estimate this far from it."
    )


def _change(fit: LogitFit, factor: Factor) -> str:
    name, level = factor
    if level is None:
        return f"a rise of {steps(fit)[name]:,g} in {name}"
    return f"a change of {name} from {quote(fit.design.baselines[name])} to {quote(level)}"


def _at_baseline(design: Design, names: list[str]) -> str:
    values = {name: quote(level) for name, level in design.baselines.items()}
    return " and ".join(f"{name} is {values.get(name, 0)}" for name in dict.fromkeys(names))
