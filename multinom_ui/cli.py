"""The `multinom` command."""

import json
import math
import sys
from pathlib import Path

import click

from multinom_core import InputError


def main() -> None:
    """Run a subcommand, or else start the app with any options passed on to Streamlit."""
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        _start_app(arguments)
    try:
        commands()
    except InputError as error:
        click.echo(str(error), err=True)
        sys.exit(2)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
def commands() -> None:
    """Multinomial Lab. With no command, start the app.

    Streamlit's options pass through, as in: multinom --server.port 8600
    """


@commands.command()
@click.argument("file")
@click.option("--response", multiple=True, help="The column of categories, or each count column.")
@click.option("--predictor", multiple=True, help="A predictor. Repeat it for more.")
@click.option("--weights", help="The column of counts, if each row is a cell of a table.")
@click.option("--reference", help="The reference category.  [default: the first]")
@click.option("--categorical", multiple=True, help="A predictor to treat as categories.")
@click.option("--decimal", help="The decimal mark, if the file leaves it open.")
@click.option("--encoding", help="The file's encoding, if the guess is wrong.")
@click.option("--keep-case", is_flag=True, help="Keep labels such as Bus and bus apart.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def fit(
    file: str,
    response: tuple[str, ...],
    predictor: tuple[str, ...],
    weights: str | None,
    reference: str | None,
    categorical: tuple[str, ...],
    decimal: str | None,
    encoding: str | None,
    keep_case: bool,
    as_json: bool,
) -> None:
    """Fit a nominal logistic regression to a CSV file. Without --response, propose the model."""
    import pandas as pd

    from multinom_core import LogitModel, propose_model, read_table
    from multinom_ui.coefficients import HEADER, coefficient_rows, headline

    table = read_table(file, encoding=encoding, decimal=decimal, merge_case=not keep_case)
    notes = list(table.notes)
    if not response:
        guess = propose_model(table.frame)
        response, predictor, weights = (
            guess.response,
            predictor or guess.predictors,
            weights or guess.weights,
        )
        notes.append(f"Proposed response: {', '.join(response)}; counts: {weights or 'no column'}.")
    result = LogitModel(response, predictor, weights, reference, categorical).fit(table.frame)
    notes += result.notes
    if as_json:
        names = "method", "reference", "observations", "log_likelihood", "deviance", "df_residual"
        # JSON has no infinity, which is what an odds ratio beyond 1e308 is.
        rows = [
            {key: None if value == math.inf else value for key, value in row.items()}
            for row in result.coefficients.to_dict("records")
        ]
        summary = {name: getattr(result, name) for name in names}
        click.echo(json.dumps({**summary, "coefficients": rows, "notes": notes}, indent=2))
    else:
        click.echo(f"{headline(result)}\nReference category: {result.reference}\n")
        shown = pd.DataFrame(coefficient_rows(result), columns=HEADER).to_string(index=False)
        click.echo("\n".join([shown, "", *notes]).rstrip())


def _start_app(options: list[str]) -> None:
    from streamlit.web import cli

    package = Path(__file__).parent
    installed = package / "app" / "app.py"
    script = installed if installed.exists() else package.parent / "app.py"
    cli.main(["run", str(script), *options], prog_name="streamlit")
