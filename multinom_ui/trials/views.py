"""Adding trials one by one, and counting the orders in which they can come."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice

from markupsafe import Markup, escape

from multinom_core.errors import counted
from multinom_core.trials import MAX_SEQUENCE, Trials, draw_trials, orderings
from multinom_ui import markup, text
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.trials.falling_chart import falling_trials
from multinom_ui.trials.link import TrialsLink
from multinom_ui.working import pmf_working

_MOST_CHIPS = 40
_MOST_ORDERINGS = 60
_PALETTE_SIZE = 10


def sequence(link: TrialsLink) -> Picture:
    """The trials, their vector of counts, and observed beside expected shares."""
    distribution = link.model.distribution
    trials = draw_trials(distribution, link.length, rng=link.model.seed)
    latest = _chips(trials.sequence[-_MOST_CHIPS:].tolist(), distribution.labels)
    family = _family_map(link.length, len(distribution.labels))
    label = f"The counts after {counted(link.length, 'trial')}"
    row = Markup('<div class="sequence"><div>{}</div></div>')
    return Picture(
        [Headline(label, f"y = {text.outcome(trials.counts())}")],
        row.format(latest or "No trials yet. Add one."),
        falling_trials(trials, link.falling),
        markup.side_by_side(markup.paragraph(_lesson(trials)), family),
        plays=link.falling > 0,
    )


def _chips(categories: Iterable[int], labels: Sequence[str]) -> Markup:
    """A chip for each trial, with its category's name and colour."""
    chip = '<span class="chip" style="--colour: var(--category-{})">{}</span>'
    chips = (chip.format(j % _PALETTE_SIZE, escape(text.short(labels[j], 16))) for j in categories)
    return Markup("".join(chips))


def _family_map(n: int, categories: int) -> Markup:
    """The four distributions by J and n, with this one's place marked if it has one."""
    places = {
        "Bernoulli": n == 1 and categories == 2,
        "Multinoulli": n == 1 and categories > 2,
        "Binomial": n > 1 and categories == 2,
        "Multinomial": n > 1 and categories > 2,
    }
    cells = [
        f'<td aria-current="true">{name}</td>' if is_here else f"<td>{name}</td>"
        for name, is_here in places.items()
    ]
    table = (
        '<table class="family" aria-label="The family">'
        "<tr><td></td><th>J = 2</th><th>J &gt; 2</th></tr>"
        "<tr><th>n = 1</th>{}{}</tr><tr><th>n &gt; 1</th>{}{}</tr></table>"
    )
    return Markup(table.format(*cells))


def _lesson(trials: Trials) -> str:
    theta, labels = trials.distribution.theta, trials.distribution.labels
    one, many = ("Bernoulli", "binomial") if len(labels) == 2 else ("Multinoulli", "multinomial")
    if len(trials.sequence) == 1:
        j = trials.sequence[0]
        return (
            f"One trial is a {one}: y has a single 1, for {labels[j]} (θ = {text.share(theta[j])})."
        )
    if len(trials.sequence) == MAX_SEQUENCE:
        return f"A sequence stops at {MAX_SEQUENCE:,} trials. Clear it to start again."
    return f"Each trial is a {one}. Forget their order, and the counts are {many}."


def coefficient(link: TrialsLink) -> Picture:
    """Every ordering of a few trials that gives the same counts."""
    few, counts = link.few, link.few_outcomes[link.rank]
    log_number, log_each = few.log_factors(counts)
    number, each = round(math.exp(log_number)), text.probability(log_each, few.is_certain, 4)
    items = [
        _chips(order, few.labels) for order in islice(orderings(counts.tolist()), _MOST_ORDERINGS)
    ]
    if number > len(items):
        items.append(Markup(f"and {number - len(items):,} more"))
    listed = Markup('<ol class="orderings" tabindex="0" aria-label="Orderings">{}</ol>').format(
        Markup().join(map(Markup("<li>{}</li>").format, items))
    )
    return Picture(
        [Headline(f"The counts {text.outcome(counts)} come in", counted(number, "ordering"))],
        markup.prose(
            f"Each multiplies the same θs, so each has probability **{each}**. The coefficient "
            "counts them."
        ),
        notes=listed + pmf_working(few, counts, with_result=True),
    )


def outcome_names(link: TrialsLink) -> list[str]:
    """The outcomes that `rank` picks from, in words."""
    labels = link.labels
    return [
        ", ".join(f"{counts[j]} × {labels[j]}" for j in counts.nonzero()[0])
        for counts in link.few_outcomes
    ]
