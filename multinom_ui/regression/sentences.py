"""A fit in words: its equations, and what each coefficient says."""

import math
from typing import Any

import pandas as pd
from markupsafe import Markup

from multinom_core import LogitFit, OrdinalFit
from multinom_core.errors import quote
from multinom_core.logit.design import Design, Factor, Term
from multinom_core.logit.fit import Fit, odds_ratios
from multinom_ui import markup
from multinom_ui.regression import wording
from multinom_ui.regression.labels import told_apart
from multinom_ui.regression.profile import steps

_MOST_TERMS = 24
_MOST_SYMBOLS = 4


def in_symbols(fit: LogitFit | OrdinalFit) -> Markup:
    """The model by name, and as one equation for any category j."""
    if isinstance(fit, OrdinalFit):
        what = "Proportional odds: a positive β moves cases up the scale. For each j but the last,"
        left, first, slope = "logit P(Y ≤ j)", "α<sub>j</sub>", "− β<sub>{}</sub> <i>{}</i>"
    else:
        what = f"Nominal logistic regression: for each category j but {quote(fit.reference)},"
        left, first = _logit("j", fit.reference), "β<sub>0j</sub>"
        slope = "+ β<sub>{}j</sub> <i>{}</i>"
    terms = [
        Markup(slope).format(place, name)
        for place, name in enumerate(told_apart(fit.design.names[1:], 30).values(), start=1)
    ]
    return markup.paragraph(what, "small") + _equation(left, [Markup(first), *terms], _MOST_SYMBOLS)


def equations(fit: LogitFit | OrdinalFit) -> Markup:
    """A line for each category but the reference, or for each cut point."""
    lines = Markup()
    if isinstance(fit, OrdinalFit):
        terms = _signed(fit.coefficients.assign(estimate=-fit.coefficients["estimate"]))
        for category, cut in zip(fit.categories, fit.cut_points, strict=False):
            left = Markup("logit P(Y ≤ {})").format(category)
            lines += _equation(left, [wording.number(cut).replace("-", "−"), *terms], _MOST_TERMS)
    else:
        for name, table in fit.coefficients.groupby("category", sort=False):
            terms = [wording.estimate(table.iloc[0]).replace("-", "−"), *_signed(table.iloc[1:])]
            lines += _equation(_logit(str(name), fit.reference), terms, _MOST_TERMS)
    return Markup('<div class="equations" tabindex="0">{}</div>').format(lines)


def _signed(slopes: pd.DataFrame) -> list[str]:
    values = ((wording.estimate(row), row.term) for row in slopes.head(_MOST_TERMS).itertuples())
    return [
        Markup("{} {} <i>{}</i>").format("−" if value[0] == "-" else "+", value.lstrip("-"), term)
        for value, term in values
    ]


def _logit(category: str, reference: str) -> Markup:
    return Markup("log(θ<sub>{}</sub> / θ<sub>{}</sub>)").format(category, reference)


def _equation(left: str, terms: list[str], most: int) -> Markup:
    parts = [left + " =", *terms[:most], *(["+ …"] if terms[most:] else [])]
    spans = Markup(" ").join(map(Markup("<span>{}</span>").format, parts))
    return Markup('<p class="equation">{}</p>').format(spans)


def odds_ratios_by_step(fit: LogitFit | OrdinalFit) -> pd.DataFrame:
    """Odds ratios for each number's step in place of one unit, or for its doubling if it is logged.

    `label` names such a step.
    """
    design, table, step = fit.design, fit.coefficients, steps(fit)
    step |= {name: math.log(2) for name, kind in design.transforms.items() if kind == "log"}
    labels, scales = {}, {}
    for label, term in zip(design.names, design.terms, strict=True):
        plain = term[0][0] if len(term) == 1 and step[term[0][0]] == math.log(2) else label
        sizes = [step[name] for name, _ in term if step[name] != 1]
        words = " × ".join("doubling" if size == math.log(2) else f"{size:,g}" for size in sizes)
        labels[label], scales[label] = (
            f"{plain} (per {words})" if sizes else label,
            math.prod(sizes),
        )
    scale = table["term"].map(scales).to_numpy(float)
    ratios = odds_ratios(*(table[["estimate", "se"]].to_numpy().T * scale))
    named = table.filter(["category", "term"]).assign(label=table["term"].map(labels))
    return fit.valid(named.assign(**ratios))


def meanings(fit: LogitFit | OrdinalFit, most: int) -> list[str]:
    """A sentence for each of the first slopes."""
    terms = dict(zip(fit.design.names, fit.design.terms, strict=True))
    rows = odds_ratios_by_step(fit).query("term != 'Intercept'").head(most)
    return [meaning(fit, terms[str(row.term)], row) for row in rows.itertuples()]


def meaning(fit: LogitFit | OrdinalFit, term: Term, row: Any) -> str:
    """A plain sentence for one row of `odds_ratios_by_step`."""
    design, odds = fit.design, "the odds of a higher category, at every cut,"
    if isinstance(fit, LogitFit):
        odds = f"the odds of {quote(row.category)} against {quote(fit.reference)}"
    size = wording.ratio(row.odds_ratio)
    if fit.method == "ml":
        size += f" (95% interval {wording.odds_interval(row)})"
    if not term:
        where = _at_baseline(design, list(design.levels))
        return f"{f'Where {where}' if where else 'Over all cases'}, {odds} are {size}."
    names = {name for name, _ in term}
    for name in (name for name, _ in term if design.transforms.get(name) == "quadratic"):
        return (
            f"As a quadratic, {name} has no one odds ratio: what a rise does depends on where it "
            f"starts, as the curves show. The term {row.label} alone multiplies {odds} by {size}."
        )
    partners = [
        n for effect in design.effects if names < set(effect) for n in effect if n not in names
    ]
    first, *rest = (_change(fit, factor) for factor in term)
    if rest:
        claim = f"{first} multiplies {odds} by some factor. "
        claim += f"With {' and with '.join(rest)}, that factor is multiplied by {size}"
    else:
        claim = f"{first} multiplies {odds} by {size}"
    if partners:
        claim += f", where {_at_baseline(design, partners)}"
    if set(design.levels) - names - set(partners):
        claim += ", with the other predictors held fixed"
    claim = claim[0].upper() + claim[1:]
    if fit.method == "firth":
        return f"{claim}. This is Firth's estimate. {wording.NO_WALD}"
    if row.odds_ratio_lower <= 1 <= row.odds_ratio_upper:
        return f"{claim}. The interval includes 1, so the data also fit no association at all."
    return (
        f"{claim}. The interval leaves out 1: if the true factor were 1, under 5% of samples would "
        "give an estimate this far from it."
    )


def _change(fit: Fit, factor: Factor) -> str:
    name, level = factor
    if fit.design.transforms.get(name) == "log":
        return f"a doubling of {name}"
    if fit.design.transforms.get(name) == "score":
        return f"a step of {name} up to its next level"
    if level is None:
        return f"a rise of {steps(fit)[name]:,g} in {name}"
    return f"a change of {name} from {quote(fit.design.baselines[name])} to {quote(level)}"


def _at_baseline(design: Design, names: list[str]) -> str:
    values = {name: quote(level) for name, level in design.baselines.items()}
    values |= {name: "1" for name, kind in design.transforms.items() if kind == "log"}
    return " and ".join(f"{name} is {values.get(name, 0)}" for name in dict.fromkeys(names))
