"""The sentence that stands above every fit."""

from multinom_core import OrdinalFit
from multinom_core.errors import counted, quote
from multinom_core.logit.design import Design
from multinom_core.logit.fit import Fit
from multinom_ui.regression.labels import MOST_QUOTED, quote_apart, told_apart

_MOST_LEVELS = 12


def what_was_fitted(fit: Fit) -> str:
    """The cases, the rows, the response with its categories, and how each predictor was taken."""
    model, design = fit.cases.model, fit.design
    column = {name: quote(cut) for name, cut in told_apart(model.columns, MOST_QUOTED).items()}
    cases, rows = counted(fit.observations, "case"), counted(len(fit.cases.rows), "row")
    categories = quote_apart(fit.categories, _MOST_LEVELS)
    if model.trials:
        response = f"the counts {categories} out of {column[model.trials]}"
    elif len(model.response) > 1:
        response = f"the counts {categories}"
    else:
        rows += f", counted by {column[model.weights]}" if model.weights else ""
        response = f"{column[model.response[0]]} ({categories})"
    response += " in that order" if isinstance(fit, OrdinalFit) else ""
    predictors = [f"{column[name]} as {_as_taken(design, name)}" for name in design.levels]
    explained = f"explained by {', '.join(predictors)}" if predictors else "with no predictors"
    return f"Fitted {cases} in {rows}: {response}, {explained}."


def _as_taken(design: Design, name: str) -> str:
    levels = design.levels[name] or ()
    ways = {
        None: f"{len(levels)} categories" if levels else "numbers",
        "log": "its log",
        "quadratic": "a quadratic",
        "score": f"the scores 0 to {len(levels) - 1} for {quote_apart(levels, _MOST_LEVELS)}",
    }
    return ways[design.transforms.get(name)]
