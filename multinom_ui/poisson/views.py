"""The two steps of the Poisson page that simulate: sums, and keep or discard."""

from multinom_core import InputError, filter_on_total
from multinom_core.poisson.rates import check_rates
from multinom_core.poisson.sums import poisson_sum
from multinom_ui import markup, text
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.poisson.filter_chart import keep_or_discard
from multinom_ui.poisson.link import PoissonLink
from multinom_ui.poisson.sum_chart import sum_chart

CHALLENGE = r"""
**Try it first.** Show that $y_1 + y_2$ is Poisson with rate $\lambda_1 + \lambda_2$. Start by
listing the ways in which two counts can add up to $s$.
"""
PROOF = r"""
The sum is $s$ when $y_1 = k$ and $y_2 = s - k$, for some $k$ from 0 to $s$. The counts are
independent, so their probabilities multiply. This is the convolution:

$\displaystyle P(y_1 + y_2 = s)$
$\displaystyle{}= \sum_{k=0}^{s} \frac{e^{-\lambda_1} \lambda_1^k}{k!} \cdot
\frac{e^{-\lambda_2} \lambda_2^{s-k}}{(s-k)!}$

Take out what does not depend on $k$, and multiply and divide by $s!$. The binomial theorem does the
rest:

$\displaystyle{}= \frac{e^{-(\lambda_1 + \lambda_2)}}{s!}
\sum_{k=0}^{s} \binom{s}{k} \lambda_1^k \lambda_2^{s-k}$
$\displaystyle{}= \frac{e^{-(\lambda_1 + \lambda_2)} (\lambda_1 + \lambda_2)^s}{s!}$

That is the Poisson pmf. Add one count at a time, and the total of all $J$ is Poisson with rate
$\Lambda = \lambda_1 + \dots + \lambda_J$.
"""


def sums(link: PoissonLink) -> Picture:
    """Step 1: a sum of Poisson counts is Poisson."""
    rates, model = check_rates(link.means)[list(link.pair)], link.given_total
    if not rates.any():
        raise InputError("Both of these rates are 0, so the sum is always 0. Raise one.")
    return Picture(
        lead=markup.paragraph("Add two independent Poisson counts. What is the pmf of the sum?"),
        chart=sum_chart(poisson_sum(rates, rng=model.seed), model.distribution.labels, link.pair),
        notes=markup.prose(CHALLENGE) + markup.folded("Show the proof", markup.prose(PROOF)),
    )


def keep(link: PoissonLink) -> Picture:
    """Step 2: the draws that hit the total pile up into the multinomial."""
    distribution = link.given_total.distribution
    n = distribution.n
    draws = filter_on_total(link.means, n, distribution.labels, rng=link.model.seed)
    lead = markup.prose(
        f"Independent Poisson counts, **kept only if they add up to {n:,}**, are multinomial with "
        f"θ = λ/Σλ = {text.shares(distribution.theta, most=4)}."
    )
    if not draws.has_enough:
        lead = markup.paragraph(
            f"At these rates a total of {n:,} is too unlikely to build the pmf: "
            f"{len(draws.kept) or 'none'} of {len(draws.counts):,} samples had it. "
            "Press “Scale to n”.",
            "warning",
        )
    if link.statistics:
        return Picture(lead=lead, chart=keep_or_discard(draws, link.pair))
    chance = text.probability(draws.log_keep_probability, digits=3)
    return Picture([Headline(f"Chance of a total of {n:,}", chance)], lead, keep_or_discard(draws))
