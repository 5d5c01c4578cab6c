"""The sentence that stands above every fit."""

from multinom_core import LogitFit, LogitModel
from multinom_core.errors import counted, quote, quote_all


def what_was_fitted(fit: LogitFit, model: LogitModel) -> str:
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
    predictors = [
        f"{quote(name)} as {f'{len(levels)} categories' if levels else 'numbers'}"
        for name, levels in fit.design.levels.items()
    ]
    explained = f"explained by {', '.join(predictors)}" if predictors else "with no predictors"
    return f"Fitted {cases} in {rows}: {response}, {explained}."
