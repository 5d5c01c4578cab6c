"""`multinom fit`."""

import json
import math
from dataclasses import asdict
from typing import Any

import click
import pandas as pd

from multinom_core import LogitModel, fit_logit, propose_model, read_table
from multinom_core.logit.effects import marginal_effects
from multinom_core.logit.fit import METHODS
from multinom_core.logit.proposal import unused_counts
from multinom_ui.commands._reading import reading_options
from multinom_ui.regression import wording
from multinom_ui.terminal import aligned, one_line

_SUMMARY = "method", "reference", "observations", "log_likelihood", "deviance", "df_residual"


@click.command()
@click.argument("file")
@click.option("--response", multiple=True, help="The column of categories, or each count column.")
@click.option("--predictor", multiple=True, help="A predictor. Repeat it for more.")
@click.option("--weights", help="The column of counts, if each row is a cell of a table.")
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
    reference: str | None,
    categorical: tuple[str, ...],
    baseline: tuple[tuple[str, str], ...],
    interaction: tuple[tuple[str, str], ...],
    method: str,
    tests: bool,
    effects: bool,
    as_json: bool,
    **how_to_read: Any,
) -> None:
    """Fit a nominal logistic regression to a data file. Without --response, propose the model."""
    table = read_table(file, **how_to_read)
    notes = list(table.notes)
    if not response:
        guess = propose_model(table.frame)
        response, predictor, weights = (
            guess.response,
            predictor or guess.predictors,
            weights or guess.weights,
        )
        notes.append(f"Proposed response: {', '.join(response)}; counts: {weights or 'no column'}.")
    result = fit_logit(
        table.frame,
        response,
        predictor,
        weights,
        reference,
        dict(baseline),
        categorical,
        interaction,
        method,
    )
    notes += result.notes
    values = {name: getattr(result, name) for name in _SUMMARY}
    withheld = result.coefficients.columns.difference(result.valid(result.coefficients).columns)
    values["coefficients"] = result.coefficients.assign(**dict.fromkeys(withheld))
    parts: list[str | wording.Shown] = [
        f"{wording.headline(result)}\nReference category: {one_line(result.reference)}",
        wording.coefficients(result),
    ]
    if doubt := unused_counts(table.frame, LogitModel(response, weights=weights)):
        notes.insert(0, f"{doubt} Name counts with --weights, or each with --response.")
        click.echo(f"Warning: {notes[0]}", err=True)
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
