"""`multinom fit`."""

import csv
import json
import math
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import click
import pandas as pd

from multinom_core import InputError, LogitFit, LogitModel, OrdinalFit, Table, read_table
from multinom_core.errors import quote
from multinom_core.logit.crosstab import cross_tabulate
from multinom_core.logit.design import TRANSFORMS
from multinom_core.logit.effects import marginal_effects
from multinom_core.logit.fit import METHODS
from multinom_core.logit.new_cases import predict_cases
from multinom_core.logit.ordinal import SIGN_CONVENTION
from multinom_core.logit.recoding import RESPONSE, LevelLists, rows_with
from multinom_core.proposal.doubts import check_model
from multinom_core.proposal.predictors import propose
from multinom_ui.commands._reading import questions_with_options, reading_options, with_undoing
from multinom_ui.regression import scripts, wording
from multinom_ui.regression.fitted import what_was_fitted
from multinom_ui.terminal import aligned, one_line

_SUMMARY = "method", "observations", "log_likelihood", "deviance", "df_residual"
_READING = (
    "sheet",
    "separator",
    "decimal",
    "encoding",
    "header_row",
    "merge_case",
    "percentages",
    "missing",
    "categorical",
    "answers",
)
_LEVELS: dict[str, Any] = {"nargs": 2, "multiple": True, "metavar": "COLUMN A,B,…"}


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
@click.option("--log", multiple=True, help="A predictor to take the log of.")
@click.option("--quadratic", multiple=True, help="A predictor to add the square of.")
@click.option("--score", multiple=True, help="A predictor whose levels count as 0, 1, 2, …")
@click.option("--merge", **_LEVELS, help="Levels to make one, which is named “A + B”.")
@click.option("--order", **_LEVELS, help="A column's levels, from first to last.")
@click.option("--ordinal", is_flag=True, help="Fit proportional odds, for an ordered response.")
@click.option("--drop", multiple=True, metavar="TERM", help="Test these terms together.")
@click.option("--crosstab", multiple=True, help="A predictor to tabulate the response by.")
@click.option("--predict", metavar="FILE", help="Predict for this table of new cases.")
@click.option("--report", metavar="FILE.html", help="Write the analysis as one page.")
@click.option("--scripts", metavar="FOLDER", help="Write R and Python scripts, with their data.")
@click.option("--tests", is_flag=True, help="Add the model comparison and a test of each term.")
@click.option("--effects", is_flag=True, help="Add the average marginal effects.")
@reading_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def fit(file: str, **options: Any) -> None:
    """Fit a logistic regression to a data file. Without --response, propose the model."""
    with questions_with_options():
        table = _read(file, options)
        model, notes = _model(table, options)
    result = model.fit(table.frame)
    notes += [*with_undoing(table.notes, table.reading), *result.notes]
    output = _Output({name: getattr(result, name) for name in _SUMMARY}, notes)
    output.add(one_line(fitted := what_was_fitted(result)), fitted=fitted)
    if isinstance(result, OrdinalFit):
        _add_ordinal(output, result)
    else:
        _add_nominal(output, result)
    _add_extras(output, result, options)
    _write_files(file, table, result, options)
    if options["as_json"]:
        click.echo(json.dumps(output.values | {"notes": output.notes}, indent=2, default=_records))
    else:
        ending = "\n".join(map(one_line, output.notes))
        click.echo("\n\n".join([*map(_printed, output.parts), ending]).rstrip())


@dataclass
class _Output:
    """The same results twice: as JSON's `values`, and as the `parts` of the text."""

    values: dict[str, Any]
    notes: list[str]
    parts: list[str | wording.Shown] = field(default_factory=list)

    def add(self, *parts: str | wording.Shown, **values: Any) -> None:
        self.parts += parts
        self.values |= values


def _read(file: str, options: dict[str, Any]) -> Table:
    corrections = {(row, column): text for row, column, text in options["correct"]}
    table = read_table(file, corrections=corrections, **{name: options[name] for name in _READING})
    table.check(dict(options["only"]))
    return table


def _model(table: Table, options: dict[str, Any]) -> tuple[LogitModel, list[str]]:
    """The model that the options describe, and notes on what was proposed."""
    response, predictors, weights, trials, pairs = (
        options[name] for name in ("response", "predictor", "weights", "trials", "only")
    )
    if options["ordinal"] and (options["method"] == "firth" or options["effects"]):
        raise InputError(
            "Firth's fit and --effects are for the nominal model. Leave out --ordinal."
        )
    only = {name: tuple(value for each, value in pairs if each == name) for name, _ in pairs}
    model, notes = LogitModel(response, predictors, weights), []
    if not response:
        kept = table.frame[rows_with(table.frame, only)[0]] if only else table.frame
        proposal = propose(kept, weights=weights, trials=trials)
        model = replace(proposal.model, predictors=predictors or proposal.model.predictors)
        notes.append(f"Proposed response: {', '.join(model.response)}. Or give --response.")
        notes += [proposal.reasons()] if proposal.passed_over and not predictors else []
    model = replace(
        model.out_of(trials) if trials and not weights else replace(model, trials=trials),
        reference=options["reference"],
        # The reader has made these categories already, so one may well be the response.
        categorical=tuple(name for name in options["categorical"] if name not in table.frame),
        baselines=options["baseline"],
        interactions=options["interaction"],
        transforms=tuple((name, kind) for kind in TRANSFORMS for name in options[kind]),
        only=tuple(only.items()),
        merges=_level_lists(options["merge"], table),
        orders=_level_lists(options["order"], table),
        method=options["method"],
        ordinal=options["ordinal"],
    )
    check_model(table, model, is_proposed=not response)
    return model, notes


def _level_lists(given: tuple[tuple[str, str], ...], table: Table) -> LevelLists:
    """Each list is a row of CSV. Count columns have no one name, so “response” stands for them."""
    return tuple(
        (
            RESPONSE if name == "response" and name not in table.frame else name,
            tuple(
                cell.strip()
                for row in csv.reader(levels.splitlines(), skipinitialspace=True)
                for cell in row
            ),
        )
        for name, levels in given
    )


def _add_nominal(output: _Output, result: LogitFit) -> None:
    withheld = result.coefficients.columns.difference(result.valid(result.coefficients).columns)
    output.add(
        f"{wording.headline(result)}\nReference category: {one_line(result.reference)}",
        wording.coefficients(result),
        reference=result.reference,
        coefficients=result.coefficients.assign(**dict.fromkeys(withheld)),
    )


def _add_ordinal(output: _Output, result: OrdinalFit) -> None:
    aics, rival = wording.beside_the_nominal(result)
    output.add(
        f"{wording.headline(result)}\n{one_line(aics)}",
        wording.coefficients(result),
        wording.cut_points(result),
        coefficients=result.coefficients,
        cut_points=result.cut_points.to_dict(),
        cut_point_se=result.cut_point_se.to_dict(),
        aic=result.aic,
        nominal_aic=rival.aic if rival and rival.method == "ml" else None,
    )
    output.notes.insert(0, SIGN_CONVENTION)


def _add_extras(output: _Output, result: LogitFit | OrdinalFit, options: dict[str, Any]) -> None:
    for table in (cross_tabulate(result.cases, name) for name in options["crosstab"]):
        output.add(wording.cross_table(table))
        output.values.setdefault("cross_tables", {})[table.counts.index.name] = {
            "counts": table.counts.to_dict("index"),
            "percentages": table.percentages.to_dict("index"),
        }
    if options["tests"] or options["drop"]:
        from multinom_core.logit import comparison  # SciPy is slow to load
    if options["tests"]:
        found, terms = comparison.compare_models(result), comparison.term_tests(result)
        summary = asdict(found) | {"models": found.models.reset_index(names="model")}
        output.add(*wording.tests(found, terms), comparison=summary, term_tests=terms)
    if dropped := options["drop"]:
        test = comparison.drop_test(result, dropped)
        output.add(wording.dropping(dropped, test), drop_test=asdict(test))
    if options["effects"] and isinstance(result, LogitFit):
        effects = marginal_effects(result)
        output.add(wording.effects(effects), marginal_effects=effects)
    if options["predict"]:
        labelled = [name for name, levels in result.design.levels.items() if levels]
        new = read_table(options["predict"], missing=options["missing"], categorical=labelled)
        new.check(result.design.levels)
        predicted, notes = predict_cases(result, new.frame)
        output.add(wording.predictions(predicted, new.frame.shape[1]), predictions=predicted)
        output.notes += [*new.notes_on(result.design.levels), *notes]


def _write_files(
    file: str, table: Table, result: LogitFit | OrdinalFit, options: dict[str, Any]
) -> None:
    contents = {}
    if options["report"]:
        from multinom_ui.regression.report import report  # the charts are slow to load

        model, drop = result.cases.model, options["drop"]
        page = report(model, table.frame, Path(file).name, table.notes_on(model.columns), drop=drop)
        contents[Path(options["report"])] = page
    if options["scripts"]:
        folder = Path(options["scripts"])
        contents[folder / "fit.R"] = scripts.r_script(result)
        contents[folder / "fit.py"] = scripts.python_script(result)
        contents[folder / scripts.DATA_FILE] = scripts.data_file(result)
    inputs = [Path(name) for name in (file, options["predict"]) if name]
    for path in contents:
        if path.exists() and any(map(path.samefile, inputs)):
            raise InputError(
                f"{quote(path)} is being read, so it is not overwritten. Name another."
            )
    for path, content in contents.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, encoding="utf-8")
        except OSError as error:
            raise InputError(f"{quote(path)} cannot be written: {error.strerror}.") from None


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    # JSON has no NaN, and no infinity, which is what an odds ratio beyond 1e308 is.
    return [
        {key: None if value == math.inf or pd.isna(value) else value for key, value in row.items()}
        for row in table.to_dict("records")
    ]


def _printed(part: str | wording.Shown) -> str:
    if isinstance(part, str):
        return part
    return f"{one_line(part.name)}\n{aligned([part.header, *part.rows], part.words)}"
