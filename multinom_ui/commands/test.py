"""`multinom test`."""

import json
import math
import sys
from dataclasses import asdict
from typing import Any

import click

from multinom_core import InputError
from multinom_core.checks import check_share
from multinom_core.inference.goodness import SEED, GoodnessOfFit
from multinom_core.inference.homogeneity import Homogeneity
from multinom_core.inference.intervals import goodman_bounds
from multinom_core.inference.statistics import STATISTICS
from multinom_core.tables.files import decoded
from multinom_core.tables.groups import GroupCounts, read_typed
from multinom_core.tables.problem import NAMED
from multinom_core.tables.questions import QuestionError, Reading
from multinom_core.tables.typed import MAX_CHARACTERS
from multinom_ui.commands._reading import questions_with_options, with_undoing
from multinom_ui.counts import tables, verdict
from multinom_ui.counts.question import CountsQuestion
from multinom_ui.terminal import aligned

_ATTRIBUTES = (
    *("statistic_name", "statistic", "df", "fitted_parameters", "p_value", "method", "interval"),
    *("draws", "chi_square_p_value", "effect_size", "impossible", "counts", "expected"),
    *("residuals", "shares"),
)


@click.command()
@click.argument("counts", nargs=-1, required=True)
@click.option("--theta", help=f"θ in any typed form, or: {', '.join(NAMED)}.")
@click.option("--statistic", type=click.Choice(STATISTICS), default=STATISTICS[0])
@click.option("--fitted-parameters", default=0, help="How many were fitted to these counts.")
@click.option("--alpha", default=0.05, show_default=True, help="The significance level.")
@click.option("--alternative", help="A true θ, for the power and the n that the target needs.")
@click.option("--target", default=0.8, show_default=True, help="The target power.")
@click.option("--read", multiple=True, help="The answer to a question about ambiguous counts.")
@click.option("--seed", default=SEED, show_default=True, help="For a simulated result.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def test(
    counts: tuple[str, ...],
    theta: str | None,
    statistic: str,
    fitted_parameters: int,
    alpha: float,
    alternative: str | None,
    target: float,
    read: tuple[str, ...],
    seed: int,
    as_json: bool,
) -> None:
    """Test counts, such as 315,108,101,32 or "Heads: 7, Tails: 3", against θ.

    Without --theta, θ is a table's column of expected values, or else equal shares.
    A table with a row for each group is tested for whether the groups share one θ.
    With - in place of the counts, read them or raw observations from standard input.
    """
    with questions_with_options(own=()):
        typed = _standard_input(read) if counts == ("-",) else " ".join(counts)
        problem = read_typed(typed, theta, reading := Reading(read))
    check_share(alpha, "--alpha")
    if isinstance(problem, GroupCounts) and (theta or fitted_parameters or alternative):
        raise InputError(
            "A table of groups is tested against one θ for them all, which is fitted to it. Leave "
            "out --theta, --fitted-parameters and --alternative, or add --read one-set."
        )
    hypothesis = theta or getattr(problem, "pasted", "") or "equal"
    question = CountsQuestion(problem, hypothesis, statistic, alpha, fitted_parameters, seed)
    result, powers = question.test(), {}
    if alternative:
        study = question.study(alternative)
        powers = {"power": study.power(result.null.n), "trials_for_power": study.trials(target)}
    notes = with_undoing(reading.notes, reading)
    if as_json:
        extra = {name: asdict(power) for name, power in powers.items()}
        click.echo(json.dumps({**_as_json(result, alpha), **extra, "notes": notes}, indent=2))
        return
    click.echo(f"p-value: {verdict.p_value(result)} ({verdict.METHODS[result.method]})")
    click.echo(verdict.conclusion(result, question.hypothesis, alpha))
    click.echo(f"{'; '.join([verdict.statistic(result), *verdict.details(result)])}\n")
    header, rows, words = tables.numbers(result, alpha, result.counts.size)
    click.echo(aligned([header, *rows], words))
    for each in powers.values():
        value = f"{verdict.power_value(each)} ({verdict.METHODS[each.method]})"
        notes.append(f"Power at {verdict.trials_text(each)}: {value}")
    if notes:
        click.echo("\n".join(["", *notes]))


def _standard_input(answers: tuple[str, ...]) -> str:
    reading = Reading(answers, "The input")
    text = decoded(sys.stdin.buffer.read(4 * MAX_CHARACTERS + 4), reading)
    if reading.questions:
        raise QuestionError(reading.questions[0])
    return text.decode(errors="replace")


def _as_json(result: GoodnessOfFit, alpha: float) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        if hasattr(value, "tolist"):
            return [plain(item) for item in value.tolist()]
        return None if value == math.inf else value  # JSON has no infinity

    values = {name: getattr(result, name) for name in _ATTRIBUTES}
    values |= {"labels": result.null.labels, "theta": result.null.theta}
    if isinstance(result, Homogeneity):
        values |= {"groups": result.groups, "row_shares": result.row_shares}
    else:
        _, values["lower"], values["upper"] = goodman_bounds(result.counts, 1 - alpha)
    return {name: plain(value) for name, value in values.items()}
