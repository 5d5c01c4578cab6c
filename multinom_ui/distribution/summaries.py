"""The pmf in numbers: its moments, and its natural parameters."""

import numpy as np
from markupsafe import Markup

from multinom_core import Multinomial
from multinom_core.ranking import modes
from multinom_ui import markup, text
from multinom_ui.distribution.link import DistributionLink
from multinom_ui.plotting.picture import Headline, Picture

_MOST_ROWS = 200
_MOST_IN_A_MATRIX = 10

_CORRELATED = r"""
The counts are **negatively correlated** because they share the same *n* trials: one that falls in a
category is lost to all the others. So $\mathrm{cov}(y_i, y_j) = -n\theta_i\theta_j$, and the
correlation does not fade as *n* grows.
"""
_YES = r"""
**Yes.** For a fixed $n$, put $y_1 = n - y_2 - \dots - y_J$ into the pmf. It takes the exponential
form, with $J - 1$ natural parameters $\eta_j = \log(\theta_j/\theta_1)$:

$p(y) = \dfrac{n!}{y_1! \cdots y_J!}$ $\exp[\sum_{j \ge 2} y_j \eta_j$
${}- n \log(1 + \sum_{j \ge 2} e^{\eta_j})]$
"""
_WHY_SOME_SAY_NO = r"""
**Why some course notes say no.** They define the family for one response and one parameter,
$\exp[y\,b(\theta) + c(\theta) + d(y)]$, the form that their generalised linear models use.
With $J > 2$ the response is a vector, and does not fit that form. So both are right: it is an
exponential family, but with more than one parameter. The $\eta_j$ are the very logits that the
Regression page models.
"""


def moments(link: DistributionLink) -> Picture:
    """Mean, mode, covariance and correlation."""
    distribution = link.model.distribution
    columns = distribution.theta, distribution.mean(), distribution.sd()
    rows = [
        [label, text.share(theta), text.number(mean), text.number(sd)]
        for label, theta, mean, sd in zip(distribution.labels[:_MOST_ROWS], *columns, strict=False)
    ]
    means = markup.table(["Category", "θ", "Mean nθ", "SD"], rows, "Means", of=len(columns[0]))
    return Picture(
        [Headline("Mean nθ", text.outcome(map(text.number, distribution.mean()), 4))],
        _modes(distribution),
        notes=means + markup.prose(_CORRELATED) + _matrices(distribution),
    )


def _modes(distribution: Multinomial) -> Markup:
    tied = modes(distribution, most=4)
    listed = ", ".join(text.outcome(mode) for mode in tied.outcomes)
    top = text.pmf(distribution, tied.outcomes[0])
    if tied.count == 1:
        return markup.prose(f"The **mode** is {listed}, with probability {top}.")
    how_many = f"{tied.count:,}" if tied.count < 10**9 else text.significant(tied.count, 3)
    end = " and others." if tied.count > len(tied.outcomes) else "."
    return markup.prose(f"{how_many} **modes** tie, each with probability {top}: {listed}{end}")


def _matrices(distribution: Multinomial) -> Markup:
    size = min(len(distribution.labels), _MOST_IN_A_MATRIX)
    first = distribution.keep(range(size))
    names, varies = [text.short(label, 16) for label in first.labels[:size]], first.sd() > 0
    tables = []
    correlation = np.where(np.outer(varies, varies), first.corr(), np.nan)
    for name, matrix in ("Covariance", first.cov()), ("Correlation", correlation):
        numbers = [["undefined" if np.isnan(x) else text.number(x) for x in row] for row in matrix]
        cells = [[names[i], *numbers[i][:size]] for i in range(size)]
        tables.append(markup.table([name, *names], cells, name, of=len(distribution.labels)))
    return markup.side_by_side(*tables)


def exponential_family(link: DistributionLink) -> Picture:
    """Why course notes answer both ways."""
    distribution = link.model.distribution
    natural = distribution.natural_parameters().tolist()
    texts = [text.number(value) for value in natural]
    texts[natural.index(0)] = "0 (the reference)"
    shares = map(text.share, distribution.theta.tolist())
    rows = list(zip(distribution.labels[:_MOST_ROWS], shares, texts, strict=False))
    header = ["Category", "θ", "Natural parameter η"]
    notes = markup.prose(_YES) + markup.table(header, rows, "Natural parameters", of=len(natural))
    if not distribution.theta.all():
        edge = "A θ of 0 has no finite η: it lies on the edge of the family, as a limit."
        notes += markup.paragraph(edge)
    return Picture(notes=notes + markup.prose(_WHY_SOME_SAY_NO))
