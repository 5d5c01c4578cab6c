"""`multinom prob`."""

import dataclasses
import json
import math
from contextlib import suppress
from typing import Any

import click

import multinom_core as core
from multinom_core import InputError, Multinomial, Urn
from multinom_core.events.grammar import parse_any
from multinom_core.events.tree import QuantityQuestion
from multinom_core.urn import Distribution
from multinom_ui import chances
from multinom_ui.state.model_query import parse_labels, parse_urn
from multinom_ui.terminal import one_line


@click.command(context_settings={"ignore_unknown_options": True})  # an event may begin with −
@click.argument("event")
@click.option("-n", help="The number of trials.")
@click.option("--theta", help="θ of independent trials, such as 0.4,0.35,0.25 or 9:3:3:1.")
@click.option("--urn", help="In place of --theta: counts to draw without replacement, as 4,48.")
@click.option("--labels", help="The categories' names.  [default: y1,y2,…]")
@click.option("--target", type=float, help="In place of -n: find the first n with this chance.")
@click.option("--wait", is_flag=True, help="In place of -n: find the mean wait for the event.")
@click.option("--seed", default=999, show_default=True, help="For an answer that is simulated.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def prob(
    event: str,
    n: int | None,
    theta: str | None,
    urn: str | None,
    labels: str | None,
    target: float | None,
    wait: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Give the probability of an event, such as "A > B", or the mean of a quantity, as "max"."""
    if [n is not None, target is not None, wait].count(True) != 1:
        raise InputError(
            "Give either -n for a probability, --target for the trials needed, "
            "or --wait for the mean wait."
        )
    names, size = parse_labels(labels) if labels else None, 1 if n is None else n
    if theta is not None and urn is None:
        drawn: Distribution = Multinomial(size, core.parse_theta(theta), names)
    elif theta is None and urn is not None:
        drawn = Urn(parse_urn(urn), size, names)
    else:
        raise InputError("Give either --theta for independent trials, or --urn for an urn.")

    def solve(each: Distribution) -> tuple[Any, str]:
        if n is not None:
            return _at_n(each, event, seed)
        source, how = each if isinstance(each, Urn) else each.theta, chances.assumption(each)
        if target is None:
            waited = core.expected_trials(source, event, names)
            return waited, f"The mean wait is {waited.mean:.9g} trials, {how}"
        needed = core.trials_needed(source, event, target, names)
        reached = f"n = {needed.n:,}: {needed.probability:.9g}"
        return needed, f"The chance first reaches {target:g} at {reached}, {how}"

    found, lines = solve(drawn)
    if as_json:
        # JSON has no −∞, which is the log of 0.
        fields = dataclasses.asdict(found).items()
        lines = json.dumps({k: None if v == -math.inf else v for k, v in fields}, indent=2)
    elif isinstance(drawn, Urn):
        with suppress(InputError):  # the comparison is not what was asked for
            lines += "\n" + solve(drawn.with_replacement)[1]
    click.echo(lines)


def _at_n(drawn: Distribution, event: str, seed: int) -> tuple[Any, str]:
    found: core.Answer | core.Expectation
    if isinstance(parse_any(event, drawn), QuantityQuestion):
        found = core.expectation(drawn, event, seed)
        figures = f"Mean of {one_line(found.quantity)} = {chances.mean(found)}\nSD {found.sd:.7g}"
    else:
        found = core.probability(drawn, event, seed)
        figures = (
            f"P({one_line(found.event)}) = {chances.decimal(found)}\n{chances.in_words(found)}"
        )
    return found, f"{figures} · {chances.method(found)}, {chances.assumption(drawn)}"
