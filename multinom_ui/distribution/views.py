"""The Distribution page's pictures of the pmf: whole, in its marginals, sliced and merged."""

from dataclasses import replace

import numpy as np

from multinom_core import InputError, Multinomial
from multinom_core.arrays import Ints
from multinom_core.ranking import most_likely
from multinom_ui import markup, text
from multinom_ui.distribution.likeliest_chart import likeliest_chart
from multinom_ui.distribution.link import DistributionLink, marginal_groups
from multinom_ui.distribution.pmf_chart import Scene, marginals_chart, pmf_chart, slice_chart
from multinom_ui.plotting.joint import LARGEST_TRIANGLE
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.state.model import Model
from multinom_ui.working import pmf_working


def joint(link: DistributionLink) -> Picture:
    """The joint pmf beside its marginals, under one outcome's working."""
    distribution, outcome = link.shown.distribution, link.shown.outcome
    pair = (link.first, link.second) if len(outcome) > 3 else (0, 1)
    chart = pmf_chart(_scene(link), pair, link.relief, with_marginals=True)
    summary = chart.summary
    hint = " Click an outcome for its working." if len(outcome) <= 3 else ""
    if link.relief and distribution.n > LARGEST_TRIANGLE:
        summary += f" 3-D takes n up to {LARGEST_TRIANGLE}."
    return Picture(
        [_chance(distribution, outcome)],
        pmf_working(distribution, outcome),
        replace(chart, summary=summary, click_hint=hint),
    )


def marginals(link: DistributionLink) -> Picture:
    """Every count's own distribution."""
    group, distribution = marginal_groups(link)[link.group], link.shown.distribution
    first = _scene(link).marginal(group[0])
    name = text.short(distribution.labels[group[0]], 30)
    chance = text.probability(first.log_chance, first.binomial.is_certain)
    sentence = (
        f"Count {name} against all the rest, and there are two categories: a binomial with "
        f"n = {distribution.n:,} and θ = {text.share(float(distribution.theta[group[0]]))}."
    )
    return Picture(
        [Headline(f"P({name} = {first.marked:,})", chance)],
        markup.paragraph(sentence),
        marginals_chart(_scene(link), group),
    )


def likeliest(link: DistributionLink) -> Picture:
    """The ten most likely outcomes."""
    distribution = link.shown.distribution
    outcomes = most_likely(distribution, 10)
    return Picture(
        [_chance(distribution, outcomes[0], "The likeliest: ")],
        pmf_working(distribution, outcomes[0]),
        likeliest_chart(distribution, outcomes, link.shown.outcome),
    )


def fix_a_count(link: DistributionLink) -> Picture:
    """One slice of the pmf, and the conditional distribution that it is."""
    model = _with_several_categories(link)
    count, others = int(model.outcome[link.fix]), np.delete(model.outcome, link.fix)
    conditional = model.distribution.given({link.fix: count})
    given = f"{text.short(model.distribution.labels[link.fix], 30)} = {count:,}"
    sentence = (
        f"Given {given}, the other counts are multinomial with {text.parameters(conditional)}."
    )
    return Picture(
        [Headline(f"P{text.outcome(others)}, given {given}", text.pmf(conditional, others))],
        markup.paragraph(sentence),
        slice_chart(Scene(model.distribution, model.outcome), link.fix, conditional),
    )


def merge(link: DistributionLink) -> Picture:
    """The multinomial that is left when categories count as one."""
    model, chosen = _with_several_categories(link), list(link.merge)
    smaller = model.merged(chosen)
    merged, outcome = smaller.distribution, smaller.outcome
    sentence = f"Merging adds the θs and leaves a multinomial, with {text.parameters(merged)}."
    if len(chosen) < 2:
        sentence = "Choose two or more categories, to count them as one."
    palette = [*(j for j in range(len(model.outcome)) if j not in chosen), *chosen[:1]]
    # The merged category stands last, and is the one to look at.
    pair = (0, 1) if len(palette) <= 3 else (0, len(palette) - 1)
    chart = pmf_chart(Scene(merged, outcome, palette=palette), pair)
    chart = replace(chart, locate=None)  # its outcomes are not the model's
    return Picture([_chance(merged, outcome)], markup.paragraph(sentence), chart)


def _chance(distribution: Multinomial, outcome: Ints, before: str = "") -> Headline:
    return Headline(f"{before}P{text.outcome(outcome)}", text.pmf(distribution, outcome))


def _scene(link: DistributionLink) -> Scene:
    return Scene(link.shown.distribution, link.shown.outcome, link.normal, link.pin)


def _with_several_categories(link: DistributionLink) -> Model:
    if len(link.shown.outcome) == 1:
        raise InputError("This needs at least two categories. Add one.")
    return link.shown
