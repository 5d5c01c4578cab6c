"""The sentence that stands above every fit."""

from multinom_core import LogitModel, OrdinalFit
from multinom_core.errors import counted, quote, quote_all
from multinom_core.logit.design import Design
from multinom_core.logit.fit import Fit


def what_was_fitted(fit: Fit, model: LogitModel) -> str:
    """The cases, the rows, the response with its categories, and how each predictor was taken."""
    cases, rows = counted(fit.observations, "case"), counted(len(fit.cases.rows), "row")
    categories = quote_all(fit.categories, most=12)
    if model.trials:
        response = f"the counts {categories} out of {quote(model.trials)}"
    elif len(model.response) > 1:
        response = f"the counts {categories}"
    else:
        rows += f", counted by {quote(model.weights)}" if model.weights else ""
        response = f"{quote(model.response[0])} ({categories})"
    response += " in that order" if isinstance(fit, OrdinalFit) else ""
    predictors = [_as_taken(fit.design, name) for name in fit.design.levels]
    explained = f"explained by {', '.join(predictors)}" if predictors else "with no predictors"
    return f"Fitted {cases} in {rows}: {response}, {explained}."


def _as_taken(design: Design, name: str) -> str:
    levels = design.levels[name] or ()
    ways = {
        None: f"{len(levels)} categories" if levels else "numbers",
        "log": "its log",
        "quadratic": "a quadratic",
        "score": f"the scores 0 to {len(levels) - 1} for {quote_all(levels, most=12)}",
    }
    return f"{quote(name)} as {ways[design.transforms.get(name)]}"
