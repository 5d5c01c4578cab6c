"""`multinom fit`."""

import json
import math
from dataclasses import asdict, replace
from typing import Any

import click
import pandas as pd

from multinom_core import LogitModel, read_table
from multinom_core.logit.effects import marginal_effects
from multinom_core.logit.fit import METHODS
from multinom_core.proposal.doubts import check_model
from multinom_core.proposal.predictors import propose
from multinom_ui.commands._reading import questions_with_options, reading_options, with_undoing
from multinom_ui.regression import wording
from multinom_ui.regression.fitted import what_was_fitted
from multinom_ui.terminal import aligned, one_line

_SUMMARY = "method", "reference", "observations", "log_likelihood", "deviance", "df_residual"


@click.command()
@click.argument("file")
@click.option("--response", multiple=True, help="The column of categories, or each count column.")
@click.option("--predictor", multiple=True, help="A predictor. Repeat it for more.")
@click.option("--weights", help="The column of counts, if each row is a cell of a table.")
@click.option("--trials", help="The column of each row's number of cases, beside count columns.")
@click.option("--reference", help="The reference category.  [default: the first]")
@click.option("--categorical", multiple=True, help="A predictor to treat as categories.")
@click.option("--baseline", nargs=2, multiple=True, metavar="PREDICTOR LEVEL", help="A baseline.")
@click.option(
    "--interaction", nargs=2, multiple=True, metavar="A B", help="Two predictors to cross."
)
@click.option(
    "--method", type=click.Choice(METHODS), default="auto", help="Auto is Firth's if separated."
)
@click.option("--tests", is_flag=True, help="Add the model comparison and a test of each term.")
@click.option("--effects", is_flag=True, help="Add the average marginal effects.")
@reading_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def fit(
    file: str,
    response: tuple[str, ...],
    predictor: tuple[str, ...],
    weights: str | None,
    trials: str | None,
    reference: str | None,
    categorical: tuple[str, ...],
    baseline: tuple[tuple[str, str], ...],
    interaction: tuple[tuple[str, str], ...],
    method: str,
    tests: bool,
    effects: bool,
    as_json: bool,
    only: tuple[tuple[str, str], ...],
    correct: tuple[tuple[int, str, str], ...],
    **how_to_read: Any,
) -> None:
    """Fit a nominal logistic regression to a data file. Without --response, propose the model."""
    kept = {name: [value for each, value in only if each == name] for name, _ in only}
    corrections = {(row, column): text for row, column, text in correct}
    with questions_with_options():
        table = read_table(
            file, categorical=categorical, only=kept, corrections=corrections, **how_to_read
        )
        table.check()
        model, notes = LogitModel(response, predictor, weights), []
        if not response:
            proposal = propose(table.frame, weights=weights, trials=trials)
            model = replace(proposal.model, predictors=predictor or proposal.model.predictors)
            notes.append(f"Proposed response: {', '.join(model.response)}. Or give --response.")
            notes += [proposal.reasons()] if proposal.passed_over and not predictor else []
        model = replace(
            model.out_of(trials) if trials and not weights else replace(model, trials=trials),
            reference=reference,
            # The reader has made these categories already, so one may well be the response.
            categorical=tuple(name for name in categorical if name not in table.frame),
            baselines=baseline,
            interactions=interaction,
        )
        check_model(table, model, is_proposed=not response)
    result = replace(model, method=method).fit_nominal(table.frame)
    notes += with_undoing(table.notes, table.reading)
    notes += result.notes
    values = {name: getattr(result, name) for name in _SUMMARY}
    values["fitted"] = what_was_fitted(result, model)
    withheld = result.coefficients.columns.difference(result.valid(result.coefficients).columns)
    values["coefficients"] = result.coefficients.assign(**dict.fromkeys(withheld))
    parts: list[str | wording.Shown] = [
        one_line(values["fitted"]),
        f"{wording.headline(result)}\nReference category: {one_line(result.reference)}",
        wording.coefficients(result),
    ]
    if tests:
        from multinom_core.logit.comparison import (
            compare_models,
            term_tests,
        )  # SciPy is slow to load

        comparison, terms = compare_models(result), term_tests(result)
        models = comparison.models.reset_index(names="model")
        values |= {"comparison": asdict(comparison) | {"models": models}, "term_tests": terms}
        parts += [wording.models(comparison), wording.r_squared(comparison)]
        parts += [wording.model_tests(comparison), wording.term_tests(terms)]
    if effects:
        values["marginal_effects"] = marginal_effects(result)
        parts.append(wording.effects(values["marginal_effects"]))
    if as_json:
        click.echo(json.dumps(values | {"notes": notes}, indent=2, default=_records))
    else:
        click.echo("\n\n".join([*map(_printed, parts), "\n".join(map(one_line, notes))]).rstrip())


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    # JSON has no infinity, which is what an odds ratio beyond 1e308 is.
    return [
        {key: None if value == math.inf else value for key, value in row.items()}
        for row in table.to_dict("records")
    ]


def _printed(part: str | wording.Shown) -> str:
    if isinstance(part, str):
        return part
    return f"{part.name}\n{aligned([part.header, *part.rows], part.words)}"
