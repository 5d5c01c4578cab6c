"""`multinom prob`."""

import dataclasses
import json
import math

import click

from multinom_core import InputError, Multinomial, parse_theta, probability, trials_needed
from multinom_ui import chances
from multinom_ui.state.links import parse_labels
from multinom_ui.terminal import one_line


@click.command(context_settings={"ignore_unknown_options": True})  # an event may begin with −
@click.argument("event")
@click.option("-n", help="The number of trials.")
@click.option("--theta", required=True, help="θ, such as 0.4,0.35,0.25 or 9:3:3:1.")
@click.option("--labels", help="The categories' names.  [default: y1,y2,…]")
@click.option("--target", type=float, help="In place of -n: find the first n with this chance.")
@click.option("--seed", default=999, show_default=True, help="For an answer that is simulated.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def prob(
    event: str,
    n: int | None,
    theta: str,
    labels: str | None,
    target: float | None,
    seed: int,
    as_json: bool,
) -> None:
    """Give the probability of an event, such as "A > B" or "max >= 3"."""
    shares, names = parse_theta(theta), parse_labels(labels) if labels else None
    if n is not None and target is None:
        answer = probability(Multinomial(n, shares, names), event, seed)
        fields = dataclasses.asdict(answer)
        lines = [
            f"P({one_line(answer.event)}) = {chances.decimal(answer)}",
            f"{chances.in_words(answer)} · {chances.method(answer)}",
        ]
    elif n is None and target is not None:
        needed = trials_needed(shares, event, target, names)
        fields = dataclasses.asdict(needed)
        lines = [
            f"The chance first reaches {target:g} at n = {needed.n:,}: {needed.probability:.9g}"
        ]
    else:
        raise InputError("Give either -n for a probability, or --target for the trials needed.")
    # JSON has no −∞, which is the log of 0.
    fields = {name: None if value == -math.inf else value for name, value in fields.items()}
    click.echo(json.dumps(fields, indent=2) if as_json else "\n".join(lines))
