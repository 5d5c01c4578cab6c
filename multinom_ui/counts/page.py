"""The Test counts page: counts tested against a θ, or several groups against each other."""

from multinom_ui.counts import views
from multinom_ui.counts.controls import controls
from multinom_ui.counts.link import CountsLink
from multinom_ui.counts.prompts import PROMPTS
from multinom_ui.state.page import Page

PAGE = Page(
    "Test_counts",
    CountsLink,
    {
        "Observed and expected": views.observed,
        "Table": views.table,
        "Null distribution": views.null,
        "Three statistics": views.statistics,
        "Lead": views.lead,
        "Likelihood": views.likelihood,
        "Power": views.power,
    },
    controls,
    groups={
        "The p-value": ["Null distribution", "Three statistics"],
        "Estimates": ["Lead", "Likelihood"],
    },
    prompts=PROMPTS,
    chapter=6,
    formula=r"""
If $\theta$ is right, the count $y_j$ of category $j$ is expected to be $e_j = n\theta_j$. Two
statistics measure how far the counts lie from that:

$$X^2 = \sum_j \frac{(y_j - e_j)^2}{e_j} \qquad G^2 = 2 \sum_j y_j \log \frac{y_j}{e_j}$$

The p-value is the chance, if $\theta$ is right, of a statistic at least as large as the one seen.

For a table of groups the sums run over its cells, and $e$ is row total × column total / $n$.
""",
)
